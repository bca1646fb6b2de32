/* A GPU team takes one segment of 32 neighbouring lanes' turns. */
#ifndef GT_LOOPS_TURNS_GPU_H
#define GT_LOOPS_TURNS_GPU_H

#include "random/outputs/gpu_emit.h"

GT_BODY uint64_t gt_turn_offset(const gt_sink *sink, uint32_t round, uint32_t chunk)
{
    return ((uint64_t)round * GT_LANES + chunk) * (4 * gt_turn_words(sink->conversion));
}

GT_BODY void gt_write_turn(const gt_sink *sink, gt_path path, uint64_t offset, uint32_t *words,
                           uint32_t count)
{
    /* Where memory is the limit, it pays for neighbours to write a whole sector in each store. */
    if (count == 8 && path == GT_PATH_ALIGNED && sink->conversion.output == GT_UNIFORM_F64) {
        unsigned char *address = gt_address(sink->job, offset - sink->lane % 2 * 16);
        gt_trade_halves(words, 4, sink->lane);
        gt_stream_words(address, words, 4);
        gt_stream_words(address + GT_SECTOR_BYTES, words + 4, 4);
    } else {
        gt_write_words(sink, path, offset, words, count, GT_TEAM);
    }
}

GT_BODY void gt_run_pass(gt_lane *own, const gt_sink *sink, gt_path path, bool draws_pairs,
                         uint64_t offset, uint32_t turns)
{
    const uint32_t count = gt_turn_words(sink->conversion);
    uint32_t words[20];
    GT_UNROLL
    for (uint32_t i = 0; i < turns; ++i) {
        gt_lane_next(own, words + i * count, count, draws_pairs);
    }
    gt_convert_as_curand(sink->conversion, sink->job, sink->tables, words, turns * count);
    GT_UNROLL
    for (uint32_t i = 0; i < turns; ++i) {
        gt_write_turn(sink, path, offset + gt_turn_offset(sink, i, 0), words + i * count, count);
    }
}

/* Runs as many whole passes as fit from `round` up to `end`, and gives the round after them. */
GT_BODY uint32_t gt_run_passes(gt_lane *own, const gt_sink *sink, gt_path path, bool draws_pairs,
                               uint32_t chunk, uint32_t round, uint32_t end)
{
    const uint32_t pass = GT_TURNS_PER_PASS(gt_turn_words(sink->conversion));
    uint64_t offset = gt_turn_offset(sink, round, chunk);
    GT_NO_UNROLL
    for (; round + pass <= end; round += pass, offset += gt_turn_offset(sink, pass, 0)) {
        gt_run_pass(own, sink, path, draws_pairs, offset, pass);
    }
    return round;
}

GT_BODY uint32_t gt_segment_start(const gt_turn_job *turns, uint32_t segment)
{
    const uint32_t rounds = turns->job.rounds;
    return segment == turns->segments ? rounds
                                      : gt_nearest_start(segment * rounds / turns->segments) & ~1U;
}

GT_BODY void gt_run_segment(gt_lane *own, const gt_turn_job *turns, const gt_sink *sink,
                            bool draws_pairs, uint32_t chunk, uint32_t segment)
{
    const gt_job *job = sink->job;
    const bool is_last = segment + 1 == turns->segments;
    const uint32_t end = gt_segment_start(turns, segment + 1);
    /* The last segment also has the round that the call ends in, and leaves the lane's state. */
    const uint32_t started = end + (is_last && chunk - sink->lane < job->last_started);
    const uint32_t completed = is_last ? end + (chunk < job->last_completed) : 0;
    GT_NO_UNROLL
    for (uint32_t round = gt_segment_start(turns, segment);; ++round) {
        if (round >= job->first_whole_round) {
            round = gt_is_aligned(job)
                        ? gt_run_passes(own, sink, GT_PATH_ALIGNED, draws_pairs, chunk, round, end)
                        : gt_run_passes(own, sink, GT_PATH_SHIFTED, draws_pairs, chunk, round, end);
        }
        if (round == completed && round > 0) {
            gt_lane_save(own, job->state, ((uint32_t)job->first_chunk + chunk) % GT_LANES,
                         draws_pairs);
        }
        if (round == started) {
            break;
        }
        gt_run_pass(own, sink, GT_PATH_EDGE, draws_pairs, gt_turn_offset(sink, round, chunk), 1);
    }
}

GT_BODY void gt_run(const gt_turn_job *turns, gt_place place, gt_conversion conversion)
{
    const gt_job *job = &turns->job;
    const gt_sink sink = gt_open_sink(job, place, conversion);
    const uint32_t segment = place.thread / turns->block_lanes;
    const bool draws_pairs = gt_may_draw_pairs(conversion) && turns->draws_pairs;
    /* Whole teams leave this loop together, and barriers do not wait for those that have left. */
    for (uint32_t chunk = place.block * turns->block_lanes + place.thread % turns->block_lanes;
         segment < turns->segments && chunk < job->threads;
         chunk += place.grid_size * turns->block_lanes) {
        gt_lane own;
        gt_lane_load(&own, job, ((uint32_t)job->first_chunk + chunk) % GT_LANES, draws_pairs);
        if (turns->segments > 1) {
            gt_block_barrier(); /* the last segment overwrites what the others start from */
        }
        if (segment > 0) {
            gt_lane_skip(&own, turns->jumps,
                         gt_segment_start(turns, segment) * gt_turn_words(conversion));
        }
        if (draws_pairs) {
            gt_run_segment(&own, turns, &sink, true, chunk, segment);
        } else {
            gt_run_segment(&own, turns, &sink, false, chunk, segment);
        }
    }
}

#endif
