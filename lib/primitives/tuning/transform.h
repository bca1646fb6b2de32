/* Transform, as transform.json tunes it: with an operator that costs next to nothing. */
#define GT_FUNCTION tuned
#define GT_IN T
#define GT_OUT T
#define GT_OPERATOR(x) ((T)(3 * (x) + 1))
#define GT_WIDEST_BYTES sizeof(T)
#define GT_LOAD GT_VECTORISED
#define GT_STORE GT_VECTORISED
#define GT_MOST_ITEMS GT_ITEMS
#include <gridtune/kernel/transform_body.h>

GT_INLINE T expected(const T *in, uint32_t i)
{
    return GT_OPERATOR(in[i]);
}

#include "primitives/tuning/tiles.h"
