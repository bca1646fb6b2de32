/* MRG31k3p, from L'Ecuyer and Touzin, "Fast combined multiple recursive generators with multipliers
 * of the form a = +-2^q +- 2^r", 2000.
 *
 * One component steps in integers and the other in doubles, which keeps both units busy. */
#define GT_NAME mrg31k3p
#define GT_SPACING_LOG2 72
#define GT_HAS_SLOW_STEPS 1

#include "random/jump/mrg.h"

#define M1 2147483647U

GT_INLINE gt_component gt_component_of(uint32_t index)
{
    const gt_component p = {M1, {129, 1 << 22, 0}};
    const gt_component q = {2147462579, {32769, 0, 32768}};
    return index == 0 ? p : q;
}

typedef struct gt_state {
    uint32_t p[3];
    double centred_q[3];
} gt_state;

GT_INLINE void gt_unpack(gt_state *state, const uint32_t *words)
{
    GT_UNROLL
    for (uint32_t i = 0; i < 3; ++i) {
        state->p[i] = words[i];
        state->centred_q[i] = gt_to_centred(gt_component_of(1), words[3 + i]);
    }
}

GT_INLINE void gt_pack(const gt_state *state, uint32_t *words)
{
    GT_UNROLL
    for (uint32_t i = 0; i < 3; ++i) {
        words[i] = state->p[i];
        words[3 + i] = gt_from_centred(gt_component_of(1), state->centred_q[i]);
    }
}

GT_INLINE uint32_t gt_next(gt_state *state)
{
    /* 2^31 is 1 modulo m1, so the sum's high part folds onto its low part. Doubling the sum puts
     * the fold between its two words. */
    const gt_component first = gt_component_of(0);
    const uint64_t doubled = gt_multiply_wide(state->p[0], (uint32_t)(2 * first.a[0])) +
                             gt_multiply_wide(state->p[1], (uint32_t)(2 * first.a[1]));
    const uint32_t folded = ((uint32_t)doubled >> 1) + (uint32_t)(doubled >> 32);
    const uint32_t p = gt_min_u32(folded, folded - M1);
    state->p[0] = state->p[1];
    state->p[1] = state->p[2];
    state->p[2] = p;

    const gt_component second = gt_component_of(1);
    const uint32_t unwrapped =
        p - gt_from_centred(second, gt_step_centred(second, state->centred_q)) - 1;
    return 2 * gt_min_u32(unwrapped, unwrapped + M1) + (p & 1);
}

#include "random/loops/interleaved.h"
