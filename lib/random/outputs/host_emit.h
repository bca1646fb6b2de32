/* On the host a generator fills a tile of words, and one function converts and writes it. Two
 * short loops vectorise better than one long one, and compile once instead of once per pair. */
#ifndef GT_OUTPUTS_HOST_EMIT_H
#define GT_OUTPUTS_HOST_EMIT_H

#include "backend/vector_level.h"
#include "random/outputs/convert.h"

/* `words` is whole groups that belong `offset` bytes from the job's origin, and is overwritten. */
void gt_host_emit(const gt_job *job, uint64_t offset, uint32_t *words, uint32_t count);
/* The same for words that are converted already. */
void gt_host_write(const gt_job *job, uint64_t offset, const uint32_t *words, uint32_t count);

/* Where to make such words: in the output itself if they all belong there, which saves a copy, and
 * otherwise in the tile. */
static inline uint32_t *gt_host_room(const gt_job *job, uint64_t offset, uint32_t count,
                                     uint32_t *tile)
{
    const bool fits = offset >= job->begin && offset + 4 * (uint64_t)count <= job->end &&
                      gt_origin_bits(job) % sizeof(uint32_t) == 0;
    return fits ? (uint32_t *)gt_address(job, offset) : tile;
}

/* Defines a generator's host kernel, gt_generate_block, at the job's vector level. The statement
 * sees `job`, `place` and `level`. */
#define GT_HOST_GENERATOR_KERNEL(statement)                                            \
    GT_AT_EACH_LEVEL(gt_run_at_level, (const gt_job *job, gt_place place), statement); \
    static void gt_generate_block(const void *job, gt_place place)                     \
    {                                                                                  \
        gt_run_at_level[((const gt_job *)job)->vector_level](job, place);              \
    }

/* Gives every output the generator's one host kernel. */
static inline void gt_list_host_kernel(gt_engine_kernels *kernels, gt_host_kernel *entry,
                                       uint32_t threads_per_chunk)
{
    for (int output = 0; output < GT_OUTPUT_COUNT; ++output) {
        kernels->kernels[output][0] = (gt_output_kernel){(const void *)entry, threads_per_chunk, 0};
    }
}

#endif
