/* xorwow, from Marsaglia, "Xorshift RNGs", 2003. */
#ifndef GT_ENGINES_XORWOW_STEP_H
#define GT_ENGINES_XORWOW_STEP_H

#define GT_SPACING_LOG2 67
#define GT_STATE_WORDS 6
#define GT_LINEAR_WORDS 5
#define GT_DEGREE 160
#define GT_INCREMENT 362437U
#define GT_STEPS_PER_PASS 5

#include "random/loops/word_state.h"

GT_INLINE uint32_t gt_latest_word(const gt_state *state)
{
    return state->words[5] + state->words[4];
}

GT_INLINE uint32_t gt_next(gt_state *state)
{
    uint32_t *x = state->words;
    const uint32_t t = x[0] ^ x[0] >> 2;
    x[0] = x[1];
    x[1] = x[2];
    x[2] = x[3];
    x[3] = x[4];
    x[4] ^= x[4] << 4 ^ t ^ t << 1;
    x[5] += GT_INCREMENT;
    return gt_latest_word(state);
}

/* Marsaglia's starting state, disturbed by the two scrambled halves of a seed. */
static void gt_disturbed_state(uint32_t a, uint32_t b, uint32_t *words)
{
    words[0] = 123456789U + a;
    words[1] = 362436069U ^ a;
    words[2] = 521288629U + b;
    words[3] = 88675123U ^ b;
    words[4] = 5783321U + a;
    words[5] = 6615241U + a + b;
}

#endif
