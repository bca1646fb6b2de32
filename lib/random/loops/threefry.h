/* The kernels of the Threefry generator with GT_THREEFRY_WIDTH numbers of GT_THREEFRY_BITS. */
#ifndef GT_LOOPS_THREEFRY_H
#define GT_LOOPS_THREEFRY_H

#include "random/loops/tiling.h"

#include <gridtune/kernel/threefry.h>

#define GT_BLOCK_WORDS (GT_THREEFRY_WIDTH * GT_THREEFRY_BITS / 32)
#define GT_CHUNK_WORDS (GT_BLOCK_WORDS < 4 ? 4U : GT_BLOCK_WORDS)
#define GT_CHUNK_COUNTERS (GT_CHUNK_WORDS / GT_BLOCK_WORDS)

GT_INLINE void gt_chunk_from(uint64_t seed, uint32_t high, uint32_t low, uint32_t one,
                             uint32_t *words)
{
    const gt_threefry form = {GT_THREEFRY_WIDTH, GT_THREEFRY_BITS, one};
    GT_UNROLL
    for (uint32_t i = 0; i < GT_CHUNK_COUNTERS; ++i) {
        gt_threefry_words(form, seed, (uint64_t)high << 32 | (low + i), words + i * GT_BLOCK_WORDS);
    }
}

GT_INLINE void gt_chunk(uint64_t seed, uint64_t index, uint32_t one, uint32_t *words)
{
    const uint64_t counter = index * GT_CHUNK_COUNTERS;
    gt_chunk_from(seed, (uint32_t)(counter >> 32), (uint32_t)counter, one, words);
}

GT_INLINE bool gt_uses_special_functions(gt_output output)
{
    return output == GT_NORMAL_F16 || output == GT_LOG_NORMAL_F16 || output == GT_NORMAL_F32 ||
           output == GT_LOG_NORMAL_F32;
}

GT_INLINE gt_tiling gt_tiling_of(gt_output output)
{
    const gt_tiling tiling = {GT_MOST_TILE_WORDS,
                              gt_uses_special_functions(output) && GT_THREEFRY_BITS == 32, true};
    return tiling;
}

#include "random/loops/counter.h"

#endif
