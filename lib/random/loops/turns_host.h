/* A host block gives its lanes one turn each, side by side, and then converts and writes them. */
#ifndef GT_LOOPS_TURNS_HOST_H
#define GT_LOOPS_TURNS_HOST_H

#include "random/outputs/host_emit.h"

/* Its own function, since OpenMP would keep an array declared in a vector loop in memory. */
GT_INLINE void gt_run_lane(const gt_job *job, size_t lane, uint32_t *words, uint32_t count,
                           bool draws_pairs, bool completes)
{
    gt_lane own;
    gt_lane_load(&own, job, lane, draws_pairs);
    gt_lane_next(&own, words, count, draws_pairs);
    if (completes) {
        gt_lane_save(&own, job->state, lane, draws_pairs);
    }
}

/* Gives `turns` lanes a whole turn, from the one that has the job's chunk `first`. */
GT_INLINE void gt_complete_turns(const gt_job *job, uint32_t first, uint32_t turns, uint32_t *tile,
                                 uint32_t count, bool draws_pairs)
{
    size_t lane = ((uint32_t)job->first_chunk + first) % GT_LANES;
    while (turns > 0) {
        const uint32_t unwrapped = gt_min_u32(turns, GT_LANES - (uint32_t)lane);
        GT_SIMD
        for (size_t i = 0; i < unwrapped; ++i) {
            gt_run_lane(job, lane + i, tile + i * count, count, draws_pairs, true);
        }
        tile += (size_t)unwrapped * count;
        turns -= unwrapped;
        lane = 0;
    }
}

GT_INLINE void gt_run_tile(const gt_turn_job *turns, gt_conversion conversion, uint32_t round,
                           uint32_t first, uint32_t started, uint32_t completed)
{
    const gt_job job = turns->job; /* a copy cannot alias the words */
    const uint32_t count = gt_turn_words(conversion);
    uint32_t tile[GT_MAX_BLOCK_SIZE * 8] __attribute__((aligned(64)));
    if (gt_may_draw_pairs(conversion) && turns->draws_pairs) {
        gt_complete_turns(&job, first, completed, tile, count, true);
    } else {
        gt_complete_turns(&job, first, completed, tile, count, false);
    }
    if (GT_TURN_VALUES > 1 && completed < started) {
        gt_run_lane(&job, ((uint32_t)job.first_chunk + first + completed) % GT_LANES,
                    tile + (size_t)completed * count, count, false, false);
    }
    const void *tables = gt_tables_of(conversion.output, &job);
    for (size_t i = 0; i < (size_t)started * count / conversion.words; ++i) {
        gt_convert_as_curand(conversion, &job, tables, tile + i * conversion.words,
                             conversion.words);
    }
    gt_host_write(&job, ((uint64_t)round * GT_LANES + first) * 4 * count, tile, started * count);
}

GT_BODY void gt_run(const gt_turn_job *turns, gt_place place, gt_conversion conversion)
{
    const gt_job *job = &turns->job;
    for (uint32_t first = place.block * place.block_size; first < job->threads;
         first += place.grid_size * place.block_size) {
        const uint32_t end = gt_min_u32(first + place.block_size, job->threads);
        for (uint32_t round = 0; round < job->rounds + (first < job->last_started); ++round) {
            const bool is_whole = round < job->rounds;
            gt_run_tile(turns, conversion, round, first,
                        (is_whole ? end : gt_min_u32(end, job->last_started)) - first,
                        (is_whole ? end : gt_min_u32(end, job->last_completed)) - first);
        }
    }
}

#endif
