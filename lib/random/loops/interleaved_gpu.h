/* A GPU thread steps 1, 2 or 4 neighbouring substreams in registers. */
#ifndef GT_LOOPS_INTERLEAVED_GPU_H
#define GT_LOOPS_INTERLEAVED_GPU_H

#include "random/outputs/gpu_emit.h"

typedef struct gt_thread_state {
    gt_state states[4];
    uint32_t *home;
} gt_thread_state;

GT_BODY void gt_thread_load(gt_thread_state *own, uint32_t *state, uint32_t lane, uint32_t member,
                            uint32_t substreams, unsigned char *shared, gt_place place)
{
    (void)shared;
    (void)place;

    own->home = state + GT_CHUNK_WORDS * lane + substreams * member;
    uint32_t stored[GT_STATE_WORDS][4];
    GT_UNROLL
    for (uint32_t i = 0; i < GT_STATE_WORDS; ++i) {
        gt_load_words(stored[i], own->home + i * GT_SUBSTREAMS, substreams);
    }
    GT_UNROLL
    for (uint32_t k = 0; k < substreams; ++k) {
        uint32_t words[GT_STATE_WORDS];
        gt_read_substream((const uint32_t *)stored + k, 4, words);
        gt_unpack(&own->states[k], words);
    }
}

GT_BODY void gt_thread_save(const gt_thread_state *own, uint32_t substreams)
{
    uint32_t stored[GT_STATE_WORDS][4];
    GT_UNROLL
    for (uint32_t k = 0; k < substreams; ++k) {
        uint32_t words[GT_STATE_WORDS];
        gt_pack(&own->states[k], words);
        gt_write_substream((uint32_t *)stored + k, 4, words);
    }
    GT_UNROLL
    for (uint32_t i = 0; i < GT_STATE_WORDS; ++i) {
        gt_save_words(own->home + i * GT_SUBSTREAMS, stored[i], substreams);
    }
}

GT_BODY void gt_thread_next(gt_thread_state *own, uint32_t substreams, uint32_t *words)
{
    GT_UNROLL
    for (uint32_t k = 0; k < substreams; ++k) {
        words[k] = gt_next(&own->states[k]);
    }
}

/* Two neighbours each hold their half of two groups, and end up with one whole group each. Doing
 * it again undoes it. */
GT_BODY void gt_trade_halves(uint32_t words[4], uint32_t lane)
{
    const bool odd = lane % 2;
    GT_UNROLL
    for (uint32_t i = 0; i < 2; ++i) {
        const uint32_t received = gt_team_shuffle(odd ? words[i] : words[2 + i], lane ^ 1);
        words[i] = odd ? received : words[i];
        words[2 + i] = odd ? words[2 + i] : received;
    }
}

/* Whether the output converts whole groups, and a thread makes only half of one. */
GT_BODY bool gt_trades(const gt_sink *sink, uint32_t substreams)
{
    return sink->conversion.words > substreams;
}

/* Runs one round or two. */
GT_BODY void gt_run_traded(gt_thread_state *own, const gt_sink *sink, gt_path path, uint64_t offset,
                           uint32_t rounds)
{
    uint32_t words[4] = {0};
    gt_thread_next(own, 2, words);
    if (rounds == 2) {
        gt_thread_next(own, 2, words + 2);
    }
    gt_trade_halves(words, sink->lane);
    gt_convert(sink->conversion, sink->job, sink->tables, words, 4);
    if (rounds == 2 && path == GT_PATH_ALIGNED) {
        gt_stream_words(gt_address(sink->job, offset + sink->lane % 2 * (GT_ROUND_BYTES - 8)),
                        words, 4);
        return;
    }
    gt_trade_halves(words, sink->lane);
    GT_UNROLL
    for (uint32_t i = 0; i < rounds; ++i) {

        gt_write_words(sink, path, offset + i * GT_ROUND_BYTES, words + 2 * i, 2, GT_TEAM);
    }
}

/* Converting several rounds together leaves the fewest branches between independent work. */
GT_BODY void gt_run_pass(gt_thread_state *own, uint32_t substreams, const gt_sink *sink,
                         gt_path path, uint64_t offset, uint32_t rounds)
{
    if (gt_trades(sink, substreams)) {
        GT_UNROLL
        for (uint32_t i = 0; i < rounds; i += 2) {
            gt_run_traded(own, sink, path, offset + i * GT_ROUND_BYTES, gt_min_u32(rounds, 2));
        }
        return;
    }
    uint32_t words[4 * GT_STEPS_PER_PASS];
    GT_UNROLL
    for (uint32_t i = 0; i < rounds; ++i) {
        gt_thread_next(own, substreams, words + i * substreams);
    }
    gt_convert(sink->conversion, sink->job, sink->tables, words, rounds * substreams);
    /* Teams that share a sector should write it at about the same time. That pays only where
     * memory is the limit; elsewhere moving in step costs more. */
    if (path == GT_PATH_SHIFTED && sink->conversion.output <= GT_UNIFORM_F64) {
        gt_block_barrier();
    }
    GT_UNROLL
    for (uint32_t i = 0; i < rounds; ++i) {
        gt_write_words(sink, path, offset + i * GT_ROUND_BYTES, words + i * substreams, substreams,
                       GT_TEAM);
    }
}

GT_BODY void gt_thread_run(gt_thread_state *own, uint32_t substreams, const gt_sink *sink,
                           gt_path path, uint64_t offset, uint32_t rounds)
{
    const uint32_t pass = (gt_trades(sink, substreams) ? 2 : 1) * GT_STEPS_PER_PASS;
    offset += 4 * (sink->lane * substreams % GT_CHUNK_WORDS);
    GT_NO_UNROLL
    for (; rounds >= pass; rounds -= pass, offset += pass * GT_ROUND_BYTES) {
        gt_run_pass(own, substreams, sink, path, offset, pass);
    }
    GT_NO_UNROLL
    for (; gt_trades(sink, substreams) && rounds >= 2; rounds -= 2, offset += 2 * GT_ROUND_BYTES) {
        gt_run_pass(own, substreams, sink, path, offset, 2);
    }
    GT_NO_UNROLL
    for (; rounds > 0; --rounds, offset += GT_ROUND_BYTES) {
        gt_run_pass(own, substreams, sink, path, offset, 1);
    }
}

#include "random/loops/gpu_rounds.h"

#endif
