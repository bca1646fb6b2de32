/* LFSR113, from L'Ecuyer, "Tables of maximally equidistributed combined LFSR generators", 1999.
 *
 * Each word is kept as 32 consecutive bits of its shift register's sequence, including the low
 * bits that the published step masks off. A step is then one funnel shift. */
#define GT_NAME lfsr113
#define GT_SPACING_LOG2 55
#define GT_STATE_WORDS 4
#define GT_LINEAR_WORDS 4
#define GT_DEGREE 113
#define GT_STEPS_PER_PASS 4
#define GT_HAS_OWN_STEPS 1

#include "random/jump/split_mix.h"
#include "random/loops/word_state.h"

typedef struct gt_register {
    uint32_t masked_bits;
    uint32_t s;
    uint32_t q;
} gt_register;

GT_INLINE gt_register gt_register_of(uint32_t i)
{
    const gt_register registers[4] = {{1, 18, 6}, {3, 2, 2}, {4, 7, 13}, {7, 13, 3}};
    return registers[i];
}

/* One feedback gives a register's next 32 - masked_bits - q bits, which may serve several steps. */
GT_INLINE void gt_steps(gt_state *state, uint32_t count, uint32_t *outputs, uint32_t stride)
{
    GT_UNROLL
    for (uint32_t i = 0; i < 4; ++i) {
        const gt_register r = gt_register_of(i);
        const uint32_t served = (32 - r.masked_bits - r.q) / r.s;
        uint32_t z = 0;
        GT_UNROLL
        for (uint32_t step = 0; step < count; ++step) {
            z = step % served == 0 ? state->words[i] : z;
            const uint32_t feedback = z << (r.q + r.masked_bits) ^ z << r.masked_bits;
            state->words[i] = gt_funnel_left(z, feedback, (step % served + 1) * r.s);
            outputs[step * stride] = (i > 0 ? outputs[step * stride] : 0) ^ state->words[i];
        }
    }
}

GT_INLINE uint32_t gt_next(gt_state *state)
{
    uint32_t output;
    gt_steps(state, 1, &output, 1);
    return output;
}

static void gt_first_state(uint64_t seed, uint32_t *words)
{
    for (uint32_t i = 0; i < 4; ++i) {
        const gt_register r = gt_register_of(i);
        const uint32_t minimum = 1U << r.masked_bits;
        uint32_t z = (uint32_t)(gt_split_mix(seed, i / 2) >> (i % 2 * 32));
        z += z < minimum ? minimum : 0;
        words[i] = (z & ~(minimum - 1)) | (z << r.q ^ z) >> (32 - r.masked_bits);
    }
}

#include "random/jump/binary_substreams.h"
#include "random/loops/interleaved.h"
