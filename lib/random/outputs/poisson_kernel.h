/* The kernel that writes a Poisson table with a blank guide. Its argument is small at any lambda,
 * and launching it costs less than copying the table would. */
#ifndef GT_OUTPUTS_POISSON_KERNEL_H
#define GT_OUTPUTS_POISSON_KERNEL_H

#include "random/outputs/poisson_sums.h"

#define GT_POISSON_BLOCK_SIZE 128U

/* A block takes one side of one segment, and needs a double of shared memory for each step. */
typedef struct gt_poisson_job {
    uint32_t *guide;
    uint32_t *last_word;
    uint32_t window;
    gt_poisson_outline outline;
} gt_poisson_job;

#ifdef __cplusplus
extern "C" {
#endif

const void *gt_poisson_kernel_gpu(void);

#ifdef __cplusplus
}
#endif

#endif
