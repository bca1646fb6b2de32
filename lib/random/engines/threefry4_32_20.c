#define GT_NAME threefry4_32_20
#define GT_THREEFRY_WIDTH 4U
#define GT_THREEFRY_BITS 32U

#include "random/loops/threefry.h"
