/* The kernels of a counter-based generator, whose file defines GT_NAME, GT_CHUNK_WORDS (4 or 8) and
 *
 *     GT_INLINE void gt_chunk(uint64_t seed, uint64_t index, uint32_t one, uint32_t *words);
 */
#ifndef GT_LOOPS_COUNTER_H
#define GT_LOOPS_COUNTER_H

#include "random/loops/job.h"

#define GT_CHUNK_BYTES (4 * GT_CHUNK_WORDS)

#if GT_ON_GPU
#include "random/loops/counter_gpu.h"
#else
#include "random/loops/counter_host.h"
#endif

GT_DESCRIBE(kernels)
{
    kernels->chunk_words = GT_CHUNK_WORDS;
    kernels->lanes = GT_TEAM;
#if GT_ON_GPU
    gt_list_gpu_kernels(kernels, 1);
#else
    gt_list_host_kernel(kernels, gt_generate_block, 1);
#endif
}

#endif
