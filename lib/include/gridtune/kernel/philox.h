/* Philox-4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2,
 * 3", SC11. The constants are theirs. */
#ifndef GRIDTUNE_KERNEL_PHILOX_H
#define GRIDTUNE_KERNEL_PHILOX_H

#include <gridtune/kernel/bits.h>

#define GT_PHILOX_FACTOR_0 0xd2511f53U
#define GT_PHILOX_FACTOR_1 0xcd9e8d57U
#define GT_PHILOX_KEY_STEP_0 0x9e3779b9U
#define GT_PHILOX_KEY_STEP_1 0xbb67ae85U

/* The block function: replaces the counter `x` by its output. */
GT_INLINE void gt_philox4_32_10_block(uint32_t x[4], uint32_t key0, uint32_t key1)
{
    GT_UNROLL
    for (uint32_t round = 0; round < 10; ++round) {
        const uint64_t left = gt_multiply_wide(x[0], GT_PHILOX_FACTOR_0);
        const uint64_t right = gt_multiply_wide(x[2], GT_PHILOX_FACTOR_1);
        x[0] = (uint32_t)(right >> 32) ^ x[1] ^ (key0 + round * GT_PHILOX_KEY_STEP_0);
        x[1] = (uint32_t)right;
        x[2] = (uint32_t)(left >> 32) ^ x[3] ^ (key1 + round * GT_PHILOX_KEY_STEP_1);
        x[3] = (uint32_t)left;
    }
}

GT_INLINE gt_group gt_philox4_32_10_group(uint64_t seed, uint64_t index)
{
    gt_group group = {{(uint32_t)index, (uint32_t)(index >> 32), 0, 0}};
    gt_philox4_32_10_block(group.words, (uint32_t)seed, (uint32_t)(seed >> 32));
    return group;
}

#endif
