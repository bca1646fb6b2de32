/* The library's generators as kernels for the harness. They are timed through gt_generate, so what
 * is measured is what a user's program runs. */
#ifndef GT_GENERATORS_GENERATORS_H
#define GT_GENERATORS_GENERATORS_H

#include "harness/kernel.h"

#include <gridtune/gridtune.h>

/* The bytes of a call, by size class. Zero means the usual size for the device. */
typedef struct gt_sizes {
    uint64_t bytes[GT_SIZE_CLASS_COUNT];
} gt_sizes;

gt_kernel *gt_generator_kernel(gt_arena *arena, gt_engine engine, const gt_point *baseline,
                               gt_sizes sizes);

#endif
