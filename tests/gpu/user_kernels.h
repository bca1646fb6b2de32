/* A user's own primitives, which CMakeLists.txt compiles in several ways. */
#ifndef GT_TESTS_GPU_USER_KERNELS_H
#define GT_TESTS_GPU_USER_KERNELS_H

#include <gridtune/tiles.h>

GT_C_LINKAGE gt_status halve(int device, float *out, const int32_t *in, size_t count, void *stream);
GT_C_LINKAGE gt_status rises(int device, gt_side side, int32_t *out, const int32_t *in,
                             size_t count, const gt_scratch *scratch, void *stream);

#endif
