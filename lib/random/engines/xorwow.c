/* xorwow, from Marsaglia, "Xorshift RNGs", 2003, with rocRAND's seeding constants. */
#define GT_NAME xorwow
#define GT_SPACING_LOG2 67
#define GT_STATE_WORDS 6
#define GT_LINEAR_WORDS 5
#define GT_DEGREE 160
#define GT_INCREMENT 362437U
#define GT_STEPS_PER_PASS 5

#include "random/loops/word_state.h"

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
    return x[5] + x[4];
}

static void gt_first_state(uint64_t seed, uint32_t *words)
{
    const uint32_t a = 1228688033U * ((uint32_t)seed ^ 0x2c7f967fU);
    const uint32_t b = 2073658381U * ((uint32_t)(seed >> 32) ^ 0xa03697cbU);
    words[0] = 123456789U + a;
    words[1] = 362436069U ^ a;
    words[2] = 521288629U + b;
    words[3] = 88675123U ^ b;
    words[4] = 5783321U + a;
    words[5] = 6615241U + a + b;
}

#include "random/jump/binary_substreams.h"
#include "random/loops/interleaved.h"
