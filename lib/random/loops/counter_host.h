/* A host block makes one stretch of a counter-based generator's chunks, a multiple of its block
 * size long. Where compilers vectorise gt_chunk badly, a generator defines GT_HAS_VECTOR_CHUNKS and
 *
 *     gt_vector_chunks(level, seed, first, count, as_f32, words)
 *
 * for the levels above GT_PORTABLE. It is given only chunks whose indices have the same high word.
 */
#ifndef GT_LOOPS_COUNTER_HOST_H
#define GT_LOOPS_COUNTER_HOST_H

#include "random/outputs/host_emit.h"

/* 16 KiB, which stays in the nearest cache until it is converted. */
#define GT_TILE_CHUNKS (4096U / GT_CHUNK_WORDS)

GT_INLINE void gt_make_chunks(uint64_t seed, uint64_t first, size_t count, uint32_t *words)
{
    /* Two at a time, so that each fills the other's latencies. */
    for (size_t i = 0; i < count / 2; ++i) {
        gt_chunk(seed, first + 2 * i, 1, words + 2 * i * GT_CHUNK_WORDS);
        gt_chunk(seed, first + 2 * i + 1, 1, words + (2 * i + 1) * GT_CHUNK_WORDS);
    }
    if (count % 2) {
        gt_chunk(seed, first + count - 1, 1, words + (count - 1) * GT_CHUNK_WORDS);
    }
}

GT_INLINE void gt_write_chunks(const gt_job *job, gt_vector_level level, uint32_t first,
                               uint32_t count, uint32_t *tile)
{
    const uint64_t index = job->first_chunk + first;
    const uint64_t offset = (uint64_t)first * GT_CHUNK_BYTES;
    uint32_t *words = gt_host_room(job, offset, count * GT_CHUNK_WORDS, tile);
#ifdef GT_HAS_VECTOR_CHUNKS
    if (level != GT_PORTABLE) {
        /* A pass of its own would take longer to load and store these than to convert them. */
        const bool as_f32 = job->output == GT_UNIFORM_F32;
        const size_t unwrapped = gt_min_u32(count - 1, ~(uint32_t)index) + 1;
        gt_vector_chunks(level, job->seed, index, unwrapped, as_f32, words);
        if (unwrapped < count) {
            gt_vector_chunks(level, job->seed, index + unwrapped, count - unwrapped, as_f32,
                             words + unwrapped * GT_CHUNK_WORDS);
        }
        if (as_f32) {
            gt_host_write(job, offset, words, count * GT_CHUNK_WORDS);
        } else {
            gt_host_emit(job, offset, words, count * GT_CHUNK_WORDS);
        }
        return;
    }
#endif
    (void)level;
    gt_make_chunks(job->seed, index, count, words);
    gt_host_emit(job, offset, words, count * GT_CHUNK_WORDS);
}

GT_BODY void gt_run(const gt_job *job, gt_place place, gt_vector_level level)
{
    uint32_t tile[GT_TILE_CHUNKS * GT_CHUNK_WORDS] __attribute__((aligned(64)));
    uint32_t first = 0;
    uint32_t end = job->threads;
    if (place.grid_size > 1) {
        const uint64_t pieces = (job->threads + place.block_size - 1) / place.block_size;
        first = (uint32_t)(pieces * place.block / place.grid_size) * place.block_size;
        end = gt_min_u32(
            (uint32_t)(pieces * (place.block + 1) / place.grid_size) * place.block_size, end);
    }
    for (; first < end; first += GT_TILE_CHUNKS) {
        gt_write_chunks(job, level, first, gt_min_u32(GT_TILE_CHUNKS, end - first), tile);
    }
}

GT_HOST_GENERATOR_KERNEL(gt_run(job, place, level))

#endif
