/* The kernels of a counter-based generator, whose file defines GT_NAME, GT_CHUNK_WORDS (4 or 8) and
 *
 *     GT_INLINE void gt_chunk(uint64_t seed, uint64_t index, uint32_t one, uint32_t *words);
 *
 * A thread makes one chunk at a time, and a team makes a round. */
#ifndef GT_LOOPS_COUNTER_H
#define GT_LOOPS_COUNTER_H

#include "random/loops/job.h"

#define GT_CHUNK_BYTES (4 * GT_CHUNK_WORDS)

#if GT_ON_GPU

#include "random/outputs/gpu_emit.h"

/* Makes one chunk, or two that are `stride` apart and overlap each other's latencies. */
GT_BODY void gt_make(const gt_sink *sink, gt_path path, uint32_t chunk, uint32_t count,
                     uint32_t stride)
{
    uint32_t words[2 * GT_CHUNK_WORDS];
    GT_UNROLL
    for (uint32_t i = 0; i < count; ++i) {
        gt_chunk(sink->job->seed, sink->job->first_chunk + (chunk + i * stride), sink->job->one,
                 words + i * GT_CHUNK_WORDS);
    }
    gt_convert(sink->conversion, sink->job, sink->tables, words, count * GT_CHUNK_WORDS);
    GT_UNROLL
    for (uint32_t i = 0; i < count; ++i) {
        gt_write_words(sink, path, (uint64_t)(chunk + i * stride) * GT_CHUNK_BYTES,
                       words + i * GT_CHUNK_WORDS, GT_CHUNK_WORDS, GT_TEAM);
    }
}

GT_BODY void gt_run(const gt_job *job, gt_place place, gt_conversion conversion,
                    uint32_t substreams)
{
    (void)substreams;
    const gt_sink sink = gt_open_sink(job, place, conversion);
    const uint32_t thread = place.block * place.block_size + place.thread;
    const uint32_t threads = place.grid_size * place.block_size;
    const uint32_t whole_begin = job->first_whole_round * GT_TEAM;
    const uint32_t whole_end = job->rounds * GT_TEAM;
    uint32_t chunk = whole_begin + thread;
    if (gt_is_aligned(job)) {
        GT_NO_UNROLL
        for (; chunk + threads < whole_end; chunk += 2 * threads) {
            gt_make(&sink, GT_PATH_ALIGNED, chunk, 2, threads);
        }
        if (chunk < whole_end) {
            gt_make(&sink, GT_PATH_ALIGNED, chunk, 1, 0);
        }
    } else {
        GT_NO_UNROLL
        for (; chunk < whole_end; chunk += threads) {
            gt_make(&sink, GT_PATH_SHIFTED, chunk, 1, 0);
        }
    }
    /* At most the first round and the last are ragged, and every block has two teams. */
    if (thread / GT_TEAM < job->first_whole_round + (job->last_started > 0)) {
        gt_make(&sink, GT_PATH_EDGE,
                thread < whole_begin ? thread : whole_end + thread - whole_begin, 1, 0);
    }
}

#define GT_HAS_SUBSTREAMS 0
#include "random/loops/gpu_entries.h"

#else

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
