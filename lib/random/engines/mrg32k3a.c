/* MRG32k3a, from L'Ecuyer, "Good parameters and implementations for combined multiple recursive
 * random number generators", 1999, with rocRAND's scaling. */
#define GT_NAME mrg32k3a
#define GT_SPACING_LOG2 76
#define GT_HAS_SLOW_STEPS 1

#include "random/jump/mrg.h"

GT_INLINE gt_component gt_component_of(uint32_t index)
{
    const gt_component p = {4294967087, {-810728, 1403580, 0}};
    const gt_component q = {4294944443, {-1370589, 0, 527612}};
    return index == 0 ? p : q;
}

typedef struct gt_state {
    double centred[2][3];
} gt_state;

GT_INLINE void gt_unpack(gt_state *state, const uint32_t *words)
{
    GT_UNROLL
    for (uint32_t i = 0; i < GT_STATE_WORDS; ++i) {
        state->centred[i / 3][i % 3] = gt_to_centred(gt_component_of(i / 3), words[i]);
    }
}

GT_INLINE void gt_pack(const gt_state *state, uint32_t *words)
{
    GT_UNROLL
    for (uint32_t i = 0; i < GT_STATE_WORDS; ++i) {
        words[i] = gt_from_centred(gt_component_of(i / 3), state->centred[i / 3][i % 3]);
    }
}

GT_INLINE uint32_t gt_next(gt_state *state)
{
    const gt_component p = gt_component_of(0);
    const gt_component q = gt_component_of(1);
    const double difference =
        gt_step_centred(p, state->centred[0]) - gt_step_centred(q, state->centred[1]);
    /* p - q - 1 lands in the low word, and borrows from the high word if it is negative. Then it
     * needs m1 added, which is -209 in 32 bits. */
    const double placed = difference + (GT_F64_ROUNDER + (double)(gt_centre(p) - gt_centre(q) - 1));
    const uint32_t borrow = gt_high_word(placed) - 0x43380000U;
    const uint32_t wrapped = gt_low_word(placed) - borrow * (uint32_t)p.m;
    const double scale = 1.000000048661607;
    return gt_truncate_f64(fma(gt_f64_of_words(0x43300000U, wrapped), scale, -0x1p52 * scale));
}

#include "random/loops/interleaved.h"
