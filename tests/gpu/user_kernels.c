#include "user_kernels.h"

#define GT_FUNCTION halve
#define GT_IN int32_t
#define GT_OUT float
#define GT_OPERATOR(x) (0.5F * (float)(x))
#include <gridtune/define_transform.h>

#define GT_FUNCTION rises
#define GT_TYPE int32_t
#define GT_OPERATOR(element, neighbour) ((element) - (neighbour))
#include <gridtune/define_adjacent_difference.h>
