/* A host block fills a tile with chunks of a counter-based generator. */
#ifndef GT_LOOPS_COUNTER_HOST_H
#define GT_LOOPS_COUNTER_HOST_H

#include "random/outputs/host_emit.h"

GT_BODY void gt_run(const gt_job *job, gt_place place)
{
    const uint64_t seed = job->seed;
    uint32_t tile[GT_MAX_BLOCK_SIZE * GT_CHUNK_WORDS] __attribute__((aligned(64)));
    for (uint32_t first = place.block * place.block_size; first < job->threads;
         first += place.grid_size * place.block_size) {
        const size_t chunks = gt_min_u32(place.block_size, job->threads - first);
        const uint64_t index = job->first_chunk + first;
        /* Two at a time, so that each fills the other's latencies. An odd one out is not written.
         */
        for (size_t i = 0; i < chunks; i += 2) {
            gt_chunk(seed, index + i, 1, tile + i * GT_CHUNK_WORDS);
            gt_chunk(seed, index + i + 1, 1, tile + (i + 1) * GT_CHUNK_WORDS);
        }
        gt_host_emit(job, (uint64_t)first * GT_CHUNK_BYTES, tile,
                     (uint32_t)chunks * GT_CHUNK_WORDS);
    }
}

GT_KERNEL(gt_generate_block, gt_job, GT_MAX_BLOCK_SIZE, gt_run(job, place))

#endif
