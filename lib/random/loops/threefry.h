/* The kernels of the Threefry generator with GT_THREEFRY_WIDTH numbers of GT_THREEFRY_BITS. */
#ifndef GT_LOOPS_THREEFRY_H
#define GT_LOOPS_THREEFRY_H

#include <gridtune/kernel/threefry.h>

#define GT_BLOCK_WORDS (GT_THREEFRY_WIDTH * GT_THREEFRY_BITS / 32)
#define GT_CHUNK_WORDS (GT_BLOCK_WORDS < 4 ? 4U : GT_BLOCK_WORDS)

GT_INLINE void gt_chunk(uint64_t seed, uint64_t index, uint32_t one, uint32_t *words)
{
    const gt_threefry form = {GT_THREEFRY_WIDTH, GT_THREEFRY_BITS, one};
    const uint32_t blocks = GT_CHUNK_WORDS / GT_BLOCK_WORDS;
    GT_UNROLL
    for (uint32_t i = 0; i < blocks; ++i) {
        gt_threefry_words(form, seed, index * blocks + i, words + i * GT_BLOCK_WORDS);
    }
}

#include "random/loops/counter.h"

#endif
