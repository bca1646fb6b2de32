/* A GPU thread steps 1, 2 or 4 neighbouring substreams in registers. A generator that makes several
 * steps more cheaply than one at a time defines GT_HAS_OWN_STEPS and gt_steps. */
#ifndef GT_LOOPS_INTERLEAVED_GPU_H
#define GT_LOOPS_INTERLEAVED_GPU_H

#define GT_MOST_PASS_WORDS (4U * GT_STEPS_PER_PASS)
#define GT_STAGED_WORDS GT_MOST_PASS_WORDS

#include "random/outputs/staged_store.h"

/* Slow steps leave memory time for half-written sectors, and the stage's barriers would cost more.
 */
#ifdef GT_HAS_SLOW_STEPS
#define GT_STAGES 0
#else
#define GT_STAGES 1
#endif

typedef struct gt_thread_state {
    gt_state states[4];
    uint32_t *home;
    gt_stage stage;
} gt_thread_state;

GT_BODY void gt_thread_load(gt_thread_state *own, uint32_t *state, uint32_t lane, uint32_t member,
                            uint32_t substreams, unsigned char *shared, gt_place place)
{
    const gt_stage stage = {(uint32_t *)shared, place.thread, place.block_size, substreams};
    own->stage = stage;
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

#ifndef GT_HAS_OWN_STEPS
GT_BODY void gt_steps(gt_state *state, uint32_t count, uint32_t *outputs, uint32_t stride)
{
    GT_UNROLL
    for (uint32_t step = 0; step < count; ++step) {
        outputs[step * stride] = gt_next(state);
    }
}
#endif

GT_BODY void gt_make_rounds(gt_thread_state *own, uint32_t substreams, uint32_t rounds,
                            uint32_t *words)
{
    GT_UNROLL
    for (uint32_t k = 0; k < substreams; ++k) {
        gt_steps(&own->states[k], rounds, words + k, substreams);
    }
}

/* Whether the output converts whole groups, and a thread makes only half of one. */
GT_BODY bool gt_trades(const gt_sink *sink, uint32_t substreams)
{
    return sink->conversion.words > substreams;
}

/* Converting several rounds together leaves the fewest branches between independent work. If
 * threads trade, `words` has room for an even number of rounds. */
GT_BODY void gt_convert_rounds(const gt_sink *sink, uint32_t substreams, uint32_t rounds,
                               bool trades_back, uint32_t *words)
{
    if (!gt_trades(sink, substreams)) {
        gt_convert(sink->conversion, sink->job, sink->tables, words, rounds * substreams);
        return;
    }
    GT_UNROLL
    for (uint32_t i = 0; i < 2 * rounds; i += 4) {
        gt_trade_halves(words + i, 2, sink->lane);
        gt_convert(sink->conversion, sink->job, sink->tables, words + i, 4);
        if (trades_back) {
            gt_trade_halves(words + i, 2, sink->lane);
        }
    }
}

GT_BODY void gt_run_pass(gt_thread_state *own, uint32_t substreams, const gt_sink *sink,
                         gt_path path, uint64_t offset, uint32_t rounds)
{
    const bool stores_groups = gt_trades(sink, substreams) && rounds > 1 && path == GT_PATH_ALIGNED;
    uint32_t words[GT_MOST_PASS_WORDS] = {0};
    gt_make_rounds(own, substreams, rounds, words);
    gt_convert_rounds(sink, substreams, rounds, !stores_groups, words);
    /* Teams that share a sector should write it at about the same time. That pays where memory
     * is the limit, or searches part them; elsewhere moving in step costs more. */
    const gt_output output = sink->conversion.output;
    if (path == GT_PATH_SHIFTED && (output <= GT_UNIFORM_F64 || output == GT_POISSON_U32)) {
        gt_block_barrier();
    }
    GT_UNROLL
    for (uint32_t i = 0; i < rounds; i += stores_groups ? 2 : 1) {
        const uint64_t at = offset + i * GT_ROUND_BYTES;
        if (stores_groups) {
            gt_stream_words(gt_address(sink->job, at + sink->lane % 2 * (GT_ROUND_BYTES - 8)),
                            words + 2 * i, 4);
        } else {
            gt_write_words(sink, path, at, words + i * substreams, substreams, GT_TEAM);
        }
    }
}

GT_BODY void gt_write_staged(const gt_stage *stage, const gt_sink *sink, uint64_t offset,
                             uint32_t rounds, bool is_wanted)
{
    GT_UNROLL
    for (uint32_t i = 0; i < rounds; ++i) {
        gt_write_row_middle(stage, sink, i, offset + i * GT_ROUND_BYTES, is_wanted);
    }
}

/* Teams drift apart, and a sector that two of them share leaves the cache half written. So the
 * block writes each round as one row, while it makes the next pass. */
GT_BODY void gt_run_staged(gt_thread_state *own, uint32_t substreams, const gt_sink *sink,
                           uint64_t offset, uint32_t pass, uint32_t passes)
{
    GT_NO_UNROLL
    for (uint32_t done = 0; done < passes; ++done, offset += pass * GT_ROUND_BYTES) {
        uint32_t words[GT_MOST_PASS_WORDS];
        gt_make_rounds(own, substreams, pass, words);
        gt_write_staged(&own->stage, sink, offset - pass * GT_ROUND_BYTES, pass, done > 0);
        gt_convert_rounds(sink, substreams, pass, true, words);
        gt_block_barrier();
        GT_UNROLL
        for (uint32_t i = 0; i < pass; ++i) {
            gt_stage_row(&own->stage, i, words + i * substreams);
        }
        gt_block_barrier();
        gt_write_row_ends(&own->stage, sink, 0, pass, offset, GT_ROUND_BYTES);
    }
    if (passes > 0) {
        gt_write_staged(&own->stage, sink, offset - pass * GT_ROUND_BYTES, pass, true);
    }
}

GT_BODY uint32_t gt_thread_run(gt_thread_state *own, uint32_t substreams, const gt_sink *sink,
                               gt_path path, uint64_t offset, uint32_t rounds)
{
    /* Compilers load constants anew for each pass, so a pass should not be short. */
    const uint32_t pass = (substreams < 4 ? 2 : 1) * GT_STEPS_PER_PASS;
    offset += 4 * (sink->lane * substreams % GT_CHUNK_WORDS);
    if (path == GT_PATH_SHIFTED && GT_STAGES) {
        gt_run_staged(own, substreams, sink, offset, pass, rounds / pass);
        return rounds / pass * pass;
    }
    uint32_t left = rounds;
    GT_NO_UNROLL
    for (; left >= pass; left -= pass, offset += pass * GT_ROUND_BYTES) {
        gt_run_pass(own, substreams, sink, path, offset, pass);
    }
    GT_NO_UNROLL
    for (; gt_trades(sink, substreams) && left >= 2; left -= 2, offset += 2 * GT_ROUND_BYTES) {
        gt_run_pass(own, substreams, sink, path, offset, 2);
    }
    GT_NO_UNROLL
    for (; left > 0; --left, offset += GT_ROUND_BYTES) {
        gt_run_pass(own, substreams, sink, path, offset, 1);
    }
    return rounds;
}

#include "random/loops/gpu_rounds.h"

#endif
