/* Jumps for an interleaved generator whose first GT_LINEAR_WORDS state words are linear over GF(2),
 * with a characteristic polynomial of degree GT_DEGREE. A further word, if there is one, grows by
 * GT_INCREMENT each step. A jump is its polynomial, then its steps modulo 2^32. */
#ifndef GT_JUMP_BINARY_SUBSTREAMS_H
#define GT_JUMP_BINARY_SUBSTREAMS_H

#include "random/jump/gf2.h"

#include <gridtune/kernel/portable.h>

#define GT_JUMP_WORDS (GT_GF2_WORDS(GT_DEGREE) + 1)

static void gt_find_jump(uint64_t steps, uint32_t log2_scale, uint32_t *jump)
{
    uint32_t words[GT_STATE_WORDS];
    uint32_t sequence[2 * GT_DEGREE] = {0};
    gt_gf2_modulus modulus;
    gt_state state;
    gt_first_state(0, words);
    gt_unpack(&state, words);
    for (size_t n = 0; n < 2 * GT_DEGREE; ++n) {
        gt_next(&state);
        gt_pack(&state, words);
        for (size_t i = 0; i < GT_LINEAR_WORDS; ++i) {
            sequence[n] ^= words[i];
        }
    }
    gt_gf2_minimal(sequence, GT_DEGREE, &modulus);
    gt_gf2_power(&modulus, steps, jump);
    gt_gf2_square(&modulus, jump, log2_scale);
    jump[GT_JUMP_WORDS - 1] = log2_scale < 32 ? (uint32_t)steps << log2_scale : 0;
}

/* Steps through a word of the polynomial, and adds up the states that it names. */
GT_INLINE void gt_add_states(gt_state *state, uint32_t terms, uint32_t *sum)
{
    GT_UNROLL
    for (uint32_t n = 0; n < 32; ++n) {
        const uint32_t mask = (uint32_t)((int32_t)(terms << (31 - n)) >> 31);
        uint32_t now[GT_STATE_WORDS];
        gt_pack(state, now);
        GT_UNROLL
        for (uint32_t i = 0; i < GT_LINEAR_WORDS; ++i) {
            sum[i] ^= now[i] & mask;
        }
        gt_next(state);
    }
}

GT_INLINE void gt_apply_jump(uint32_t *words, const uint32_t *jump)
{
    uint32_t sum[GT_LINEAR_WORDS] = {0};
    gt_state state;
    gt_unpack(&state, words);
    /* Unrolled whole, it vectorises across substreams on the host. A GPU runs it just once. */
#if GT_GPU_COMPILER
    GT_NO_UNROLL
#else
    GT_UNROLL
#endif
    for (uint32_t word = 0; 32 * word < GT_DEGREE; ++word) {
        gt_add_states(&state, jump[word], sum);
    }
    GT_UNROLL
    for (uint32_t i = 0; i < GT_LINEAR_WORDS; ++i) {
        words[i] = sum[i];
    }
#if GT_STATE_WORDS > GT_LINEAR_WORDS
    words[GT_LINEAR_WORDS] += GT_INCREMENT * jump[GT_JUMP_WORDS - 1];
#endif
}

#endif
