/* mt19937 on a GPU: a team renews one lane's window in place in shared memory, four words a thread
 * and five steps a round, with no block barrier. */
#ifndef GT_GENERATORS_MT19937_GPU_H
#define GT_GENERATORS_MT19937_GPU_H

#include "random/outputs/gpu_emit.h"

#define GT_HAS_SUBSTREAMS 0
#define GT_STEPS 5
#define GT_STEP_WORDS (4 * GT_TEAM)

typedef struct gt_thread_state {
    uint32_t *x;
    uint32_t *home;
    uint32_t member;
} gt_thread_state;

/* A thread copies the words that it alone writes. */
GT_BODY void gt_copy_window(uint32_t *to, const uint32_t *from, uint32_t member)
{
    uint32_t words[GT_STEPS][4];
    GT_UNROLL
    for (uint32_t step = 0; step < GT_STEPS; ++step) {
        const uint32_t i = step * GT_STEP_WORDS + 4 * member;
        gt_load_words(words[step], from + gt_min_u32(i, GT_WINDOW_WORDS - 4), 4);
    }
    GT_UNROLL
    for (uint32_t step = 0; step < GT_STEPS; ++step) {
        const uint32_t i = step * GT_STEP_WORDS + 4 * member;
        if (i < GT_WINDOW_WORDS) {
            gt_save_words(to + i, words[step], 4);
        }
    }
    gt_team_barrier();
}

GT_BODY void gt_thread_load(gt_thread_state *own, uint32_t *state, uint32_t lane, uint32_t member,
                            uint32_t substreams, unsigned char *shared, gt_place place)
{
    (void)substreams;
    own->x = (uint32_t *)shared + place.thread / GT_TEAM * GT_WINDOW_WORDS;
    own->home = state + lane * GT_STORED_WORDS;
    own->member = member;
    gt_copy_window(own->x, own->home, member);
}

GT_BODY void gt_thread_save(const gt_thread_state *own, uint32_t substreams)
{
    (void)substreams;
    gt_copy_window(own->home, own->x, own->member);
}

GT_BODY uint32_t gt_wrap(uint32_t i)
{
    return i < GT_WINDOW_WORDS ? i : i - GT_WINDOW_WORDS;
}

/* Renews words i to i + 3. In the last step, threads past the window only keep in step. */
GT_BODY void gt_thread_step(const gt_thread_state *own, uint32_t i, uint32_t words[4])
{
    uint32_t *x = own->x;
    const uint32_t at = gt_min_u32(i, GT_WINDOW_WORDS - 4);
    uint32_t oldest[5];
    uint32_t middle[5];
    gt_load_words(oldest, x + at, 4);
    oldest[4] = x[gt_wrap(at + 4)];
    gt_load_words(middle, x + gt_wrap(at + GT_MIDDLE - 1), 4);
    middle[4] = x[gt_wrap(at + GT_MIDDLE + 3)];
    GT_UNROLL
    for (uint32_t k = 0; k < 4; ++k) {
        words[k] = gt_twist(oldest[k], oldest[k + 1], middle[k + 1]);
    }
    gt_team_barrier();
    if (i < GT_WINDOW_WORDS) {
        gt_save_words(x + i, words, 4);
    }
    gt_team_barrier();
    GT_UNROLL
    for (uint32_t k = 0; k < 4; ++k) {
        words[k] = gt_temper(words[k]);
    }
}

GT_BODY void gt_emit_step(const gt_sink *sink, gt_path path, uint64_t offset, uint32_t step,
                          uint32_t words[4])
{
    const uint32_t first = step * GT_STEP_WORDS;
    gt_emit(sink, path, offset + 4 * first, words, 4,
            gt_min_u32(GT_WINDOW_WORDS - first, GT_STEP_WORDS) / 4);
}

GT_BODY uint32_t gt_thread_run(gt_thread_state *own, uint32_t substreams, const gt_sink *sink,
                               gt_path path, uint64_t offset, uint32_t rounds)
{
    (void)substreams;
    /* The f64 conversions are long chains, which overlap only if no barrier parts them. */
    const bool together = sink->conversion.words == 4;
    offset += 16 * own->member;
    GT_NO_UNROLL
    for (uint32_t round = 0; round < rounds; ++round, offset += GT_ROUND_BYTES) {
        uint32_t words[GT_STEPS][4];
        GT_UNROLL
        for (uint32_t step = 0; step < GT_STEPS; ++step) {
            gt_thread_step(own, step * GT_STEP_WORDS + 4 * own->member, words[step]);
            if (!together) {
                gt_emit_step(sink, path, offset, step, words[step]);
            }
        }
        GT_UNROLL
        for (uint32_t step = 0; together && step < GT_STEPS; ++step) {
            gt_emit_step(sink, path, offset, step, words[step]);
        }
    }
    return rounds;
}

#include "random/loops/gpu_rounds.h"

#endif
