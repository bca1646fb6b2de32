/* The GPU kernels of a generator with state. The including file defines GT_LANES,
 * GT_CHUNK_WORDS, GT_THREADS_PER_CHUNK (for one substream a thread), a gt_thread_state that holds a
 * thread's part of a lane, and:
 *
 *     gt_thread_load(own, state, lane, member, substreams, shared, place)
 *     gt_thread_save(own, substreams)
 *     gt_thread_run(own, substreams, sink, path, offset, rounds)  from the chunk at `offset`
 *
 * The last returns how many rounds it ran. It may leave some of several to GT_PATH_EDGE. */
#ifndef GT_LOOPS_GPU_ROUNDS_H
#define GT_LOOPS_GPU_ROUNDS_H

#include "random/outputs/gpu_emit.h"

GT_BODY void gt_run_lanes(const gt_sink *sink, gt_place place, gt_path path, uint32_t substreams)
{
    const gt_job *job = sink->job;
    const uint32_t per_chunk = GT_THREADS_PER_CHUNK / substreams;
    /* Whole teams leave this loop together, and barriers do not wait for those that have left. */
    for (uint32_t first = place.block * place.block_size; first + place.thread < job->threads;
         first += place.grid_size * place.block_size) {
        /* Counting from the launch's first chunk keeps neighbours at neighbouring addresses. */
        const uint32_t chunk = (first + place.thread) / per_chunk;
        const uint32_t completed = job->rounds + (chunk < job->last_completed);
        /* The same for the whole block, which may share barriers. */
        const uint32_t started = job->rounds + (first / per_chunk < job->last_started);
        gt_place busy = place;
        busy.block_size = gt_min_u32(place.block_size, job->threads - first);
        gt_thread_state own;
        gt_thread_load(&own, job->state, ((uint32_t)job->first_chunk + chunk) % GT_LANES,
                       place.thread % per_chunk, substreams,
                       place.shared + gt_table_bytes(sink->conversion.output), busy);
        GT_NO_UNROLL
        for (uint32_t round = 0;; ++round) {
            if (round == job->first_whole_round && round < job->rounds) {
                round += gt_thread_run(&own, substreams, sink, path,
                                       gt_offset_of(job->first_whole_round, chunk),
                                       job->rounds - job->first_whole_round);
            }
            if (round == completed && round > 0) {
                gt_thread_save(&own, substreams);
            }
            if (round == started) {
                break;
            }
            gt_thread_run(&own, substreams, sink, GT_PATH_EDGE, gt_offset_of(round, chunk), 1);
        }
    }
}

GT_BODY void gt_run(const gt_job *job, gt_place place, gt_conversion conversion,
                    uint32_t substreams)
{
    const gt_sink sink = gt_open_sink(job, place, conversion);
    /* In one loop for both paths, nvcc checks before each pass that a team has not diverged. */
    if (gt_is_aligned(job)) {
        gt_run_lanes(&sink, place, GT_PATH_ALIGNED, substreams);
    } else {
        gt_run_lanes(&sink, place, GT_PATH_SHIFTED, substreams);
    }
}

#include "random/loops/gpu_entries.h"

#endif
