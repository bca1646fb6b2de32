/* For an interleaved generator that steps its GT_STATE_WORDS just as they are stored. */
#ifndef GT_LOOPS_WORD_STATE_H
#define GT_LOOPS_WORD_STATE_H

#include <gridtune/kernel/bits.h>

typedef struct gt_state {
    uint32_t words[GT_STATE_WORDS];
} gt_state;

GT_INLINE void gt_unpack(gt_state *state, const uint32_t *words)
{
    GT_UNROLL
    for (uint32_t i = 0; i < GT_STATE_WORDS; ++i) {
        state->words[i] = words[i];
    }
}

GT_INLINE void gt_pack(const gt_state *state, uint32_t *words)
{
    GT_UNROLL
    for (uint32_t i = 0; i < GT_STATE_WORDS; ++i) {
        words[i] = state->words[i];
    }
}

#endif
