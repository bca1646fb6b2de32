/* On the host a generator fills a tile of words, and one function converts and writes it. Two
 * short loops vectorise better than one long one, and compile once instead of once per pair. */
#ifndef GT_OUTPUTS_HOST_EMIT_H
#define GT_OUTPUTS_HOST_EMIT_H

#include "random/outputs/convert.h"

/* `words` is whole groups that belong `offset` bytes from the job's origin, and is overwritten. */
void gt_host_emit(const gt_job *job, uint64_t offset, uint32_t *words, uint32_t count);

/* Gives every output the generator's one host kernel. */
static inline void gt_list_host_kernel(gt_engine_kernels *kernels, gt_host_kernel *entry,
                                       uint32_t threads_per_chunk)
{
    for (int output = 0; output < GT_OUTPUT_COUNT; ++output) {
        kernels->kernels[output][0] = (gt_output_kernel){(const void *)entry, threads_per_chunk, 0};
    }
}

#endif
