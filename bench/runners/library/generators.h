/* The runner of the library's generators. They are timed through gt_generate, so what
 * is measured is what a user's program runs. */
#ifndef GT_LIBRARY_GENERATORS_H
#define GT_LIBRARY_GENERATORS_H

#include "harness/runner.h"

#include <gridtune/gridtune.h>

/* The bytes of a call, by size class. Each is then its class's only rung. All zero for the usual
 * ladder. */
typedef struct gt_sizes {
    uint64_t bytes[GT_SIZE_CLASS_COUNT];
} gt_sizes;

gt_runner *gt_generator_runner(gt_arena *arena, const gt_description *description, gt_engine engine,
                               gt_sizes sizes);

#endif
