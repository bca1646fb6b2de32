/* A GPU thread makes one chunk of a counter-based generator at a time, and a team makes a round. */
#ifndef GT_LOOPS_COUNTER_GPU_H
#define GT_LOOPS_COUNTER_GPU_H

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

#endif
