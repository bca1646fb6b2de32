/* The kernel that writes a Poisson table with a blank guide. Its argument is small at any lambda,
 * and launching it costs less than copying the table would. */
#ifndef GT_OUTPUTS_POISSON_KERNEL_H
#define GT_OUTPUTS_POISSON_KERNEL_H

#include "backend/backend.h"
#include "random/outputs/poisson_sums.h"

#define GT_POISSON_BLOCK_SIZE 256U

typedef struct gt_poisson_job {
    uint32_t *guide;
    uint32_t *last_word;
    uint32_t window;
    gt_poisson_outline outline;
} gt_poisson_job;

/* The start of a block's shared memory. A double for each step of each chain follows. */
typedef struct gt_poisson_scratch {
    double weights_before[GT_POISSON_SEGMENTS][GT_SIDES];
    gt_poisson_tails first_tails;
    uint32_t is_in_doubt;
} gt_poisson_scratch;

/* How many runs of steps a block takes side by side. */
GT_INLINE uint32_t gt_poisson_chains(const gt_poisson_outline *outline)
{
    return outline->walked_segments < outline->segments ? GT_BOUNDS : 1;
}

static inline gt_shape gt_poisson_shape(const gt_poisson_outline *outline)
{
    const uint32_t steps = outline->segment_steps;
    const uint32_t entries =
        gt_max_u32(outline->entries[GT_BELOW_MODE], outline->entries[GT_ABOVE_MODE]);
    const size_t bytes =
        sizeof(gt_poisson_scratch) + sizeof(double) * gt_poisson_chains(outline) * steps;
    const gt_shape shape = {GT_SIDES * ((entries + steps - 1) / steps), GT_POISSON_BLOCK_SIZE,
                            (uint32_t)bytes};
    return shape;
}

#ifdef __cplusplus
extern "C" {
#endif

const void *gt_poisson_kernel_gpu(void);

#ifdef __cplusplus
}
#endif

#endif
