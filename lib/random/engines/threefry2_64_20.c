#define GT_NAME threefry2_64_20
#define GT_THREEFRY_WIDTH 2U
#define GT_THREEFRY_BITS 64U

#include "random/loops/threefry.h"
