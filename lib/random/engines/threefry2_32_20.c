#define GT_NAME threefry2_32_20
#define GT_THREEFRY_WIDTH 2U
#define GT_THREEFRY_BITS 32U

#include "random/loops/threefry.h"
