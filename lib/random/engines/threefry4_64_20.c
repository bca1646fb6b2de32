#define GT_NAME threefry4_64_20
#define GT_THREEFRY_WIDTH 4U
#define GT_THREEFRY_BITS 64U

#include "random/loops/threefry.h"
