/* A host block makes a run of tiles, each with one chunk of a counter-based generator for each of
 * its threads. Where compilers vectorise gt_chunk badly, a generator defines
 *
 *     GT_VECTOR_CHUNKS(level)(seed, first, count, words)
 *
 * for the levels above GT_PORTABLE. It is given only chunks whose indices have the same high word.
 */
#ifndef GT_LOOPS_COUNTER_HOST_H
#define GT_LOOPS_COUNTER_HOST_H

#include "random/outputs/host_emit.h"

GT_INLINE void gt_make_chunks(gt_vector_level level, uint64_t seed, uint64_t first, size_t count,
                              uint32_t *words)
{
#ifdef GT_VECTOR_CHUNKS
    if (level != GT_PORTABLE) {
        const uint64_t room = ((uint64_t)1 << 32) - (uint32_t)first;
        GT_VECTOR_CHUNKS(level)(seed, first, count < room ? count : room, words);
        if (count > room) {
            GT_VECTOR_CHUNKS(level)
            (seed, first + room, count - room, words + room * GT_CHUNK_WORDS);
        }
        return;
    }
#endif
    (void)level;
    /* Two at a time, so that each fills the other's latencies. */
    for (size_t i = 0; i < count / 2; ++i) {
        gt_chunk(seed, first + 2 * i, 1, words + 2 * i * GT_CHUNK_WORDS);
        gt_chunk(seed, first + 2 * i + 1, 1, words + (2 * i + 1) * GT_CHUNK_WORDS);
    }
    if (count % 2) {
        gt_chunk(seed, first + count - 1, 1, words + (count - 1) * GT_CHUNK_WORDS);
    }
}

GT_BODY void gt_run(const gt_job *job, gt_place place, gt_vector_level level)
{
    uint32_t tile[GT_MAX_BLOCK_SIZE * GT_CHUNK_WORDS] __attribute__((aligned(64)));
    uint32_t first = 0;
    uint32_t end = job->threads;
    if (place.grid_size > 1) {
        const uint64_t tiles = (job->threads + place.block_size - 1) / place.block_size;
        first = (uint32_t)(tiles * place.block / place.grid_size) * place.block_size;
        end = gt_min_u32((uint32_t)(tiles * (place.block + 1) / place.grid_size) * place.block_size,
                         end);
    }
    for (; first < end; first += place.block_size) {
        const uint32_t chunks = gt_min_u32(place.block_size, end - first);
        const uint64_t offset = (uint64_t)first * GT_CHUNK_BYTES;
        uint32_t *words = gt_host_room(job, offset, chunks * GT_CHUNK_WORDS, tile);
        gt_make_chunks(level, job->seed, job->first_chunk + first, chunks, words);
        gt_host_emit(job, offset, words, chunks * GT_CHUNK_WORDS);
    }
}

GT_HOST_GENERATOR_KERNEL(gt_run(job, place, level))

#endif
