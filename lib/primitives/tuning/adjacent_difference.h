/* Adjacent difference, as adjacent_difference.json tunes it: subtracting to the left, copying. */
#define GT_FUNCTION tuned
#define GT_TYPE T
#define GT_OPERATOR(element, neighbour) ((T)((element) - (neighbour)))
#define GT_MOST_ITEMS GT_ITEMS
#include <gridtune/kernel/difference_body.h>

GT_INLINE T expected(const T *in, uint32_t i)
{
    return i > 0 ? GT_OPERATOR(in[i], in[i - 1]) : in[i];
}

#include "primitives/tuning/tiles.h"
