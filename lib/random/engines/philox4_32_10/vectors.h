/* Philox for a vector of counters at once. The including file defines GT_TARGET, GT_TOGETHER (how
 * many vectors it takes to hide a round's latency), a type gt_vector of 32-bit lanes, and two
 * operations that act within every four lanes:
 *
 *     gt_multiply_even(a, b)      the 64-bit products of lanes 0 and of lanes 2
 *     GT_PICK(a, b, i, j, k, l)   lanes i and j of a, then lanes k and l of b
 *
 * and gt_store_first(words, a, count), which writes whole groups that are less than a vector.
 *
 * Picking the halves of the products swaps lanes 1 and 2. A block's words 0 and 1 come from its
 * word 2, and words 2 and 3 from word 0, so the last two words just stay swapped until the end. */
#ifndef GT_GENERATORS_PHILOX_VECTORS_H
#define GT_GENERATORS_PHILOX_VECTORS_H

#include <gridtune/kernel/philox.h>

#include <string.h>

#define GT_VECTOR_LANES (sizeof(gt_vector) / sizeof(uint32_t))
#define GT_VECTOR_INLINE GT_TARGET GT_INLINE

typedef uint64_t gt_wide_vector __attribute__((vector_size(sizeof(gt_vector))));

/* Vector i has word i of every block. */
typedef struct gt_blocks {
    gt_vector x[4];
} gt_blocks;

GT_VECTOR_INLINE gt_vector gt_broadcast(uint32_t word)
{
    return (gt_vector){0} + word;
}

GT_VECTOR_INLINE void gt_multiply(gt_vector a, uint32_t factor, gt_vector *high, gt_vector *low)
{
    const gt_vector even = gt_multiply_even(a, gt_broadcast(factor));
    const gt_vector odd =
        gt_multiply_even((gt_vector)((gt_wide_vector)a >> 32), gt_broadcast(factor));
    *high = GT_PICK(even, odd, 1, 3, 1, 3);
    *low = GT_PICK(even, odd, 0, 2, 0, 2);
}

GT_VECTOR_INLINE void gt_round(gt_blocks *blocks, const gt_vector key[2])
{
    const gt_blocks before = *blocks;
    gt_multiply(before.x[2], GT_PHILOX_FACTOR_1, &blocks->x[0], &blocks->x[1]);
    gt_multiply(before.x[0], GT_PHILOX_FACTOR_0, &blocks->x[2], &blocks->x[3]);
    blocks->x[0] ^= before.x[1] ^ key[0];
    blocks->x[2] ^= before.x[3] ^ key[1];
}

/* The counter that each lane takes, so that gt_put_in_order needs to move nothing further. */
GT_VECTOR_INLINE gt_vector gt_lane_counters(void)
{
    gt_vector counters = {0};
    GT_UNROLL
    for (uint32_t lane = 0; lane < GT_VECTOR_LANES; ++lane) {
        counters[lane] = lane % 4 * (uint32_t)(GT_VECTOR_LANES / 4) + lane / 4;
    }
    return counters;
}

GT_VECTOR_INLINE void gt_put_in_order(const gt_blocks *blocks, gt_vector stream[4])
{
    const gt_vector *x = blocks->x;
    const gt_vector fronts[2] = {GT_PICK(x[0], x[1], 0, 1, 0, 1), GT_PICK(x[0], x[1], 2, 3, 2, 3)};
    const gt_vector backs[2] = {GT_PICK(x[2], x[3], 0, 2, 0, 2), GT_PICK(x[2], x[3], 1, 3, 1, 3)};
    GT_UNROLL
    for (size_t i = 0; i < 2; ++i) {
        stream[2 * i] = GT_PICK(fronts[i], backs[i], 0, 2, 0, 2);
        stream[2 * i + 1] = GT_PICK(fronts[i], backs[i], 1, 3, 1, 3);
    }
}

/* Gives 4 vectors of the stream for each of `count` vectors of counters. The counters' low words
 * must not wrap before the last group that is wanted. */
GT_VECTOR_INLINE void gt_make_vectors(uint64_t seed, gt_vector low, uint32_t high, uint32_t count,
                                      gt_vector *stream)
{
    gt_blocks blocks[GT_TOGETHER];
    GT_UNROLL
    for (uint32_t i = 0; i < count; ++i) {
        blocks[i] = (gt_blocks){{low + i * (uint32_t)GT_VECTOR_LANES, gt_broadcast(high)}};
    }
    gt_vector key[2] = {gt_broadcast((uint32_t)seed), gt_broadcast((uint32_t)(seed >> 32))};
    GT_PRAGMA(GCC unroll 10)
    for (uint32_t round = 0; round < 10; ++round) {
        GT_UNROLL
        for (uint32_t i = 0; i < count; ++i) {
            gt_round(&blocks[i], key);
        }
        key[0] += GT_PHILOX_KEY_STEP_0;
        key[1] += GT_PHILOX_KEY_STEP_1;
    }
    GT_UNROLL
    for (uint32_t i = 0; i < count; ++i) {
        gt_put_in_order(&blocks[i], stream + 4 * i);
    }
}

/* Writes `count` groups, for counters with one high word. */
GT_VECTOR_INLINE void gt_make_groups(uint64_t seed, uint64_t first, size_t count, uint32_t *words)
{
    const uint32_t high = (uint32_t)(first >> 32);
    const size_t step = GT_TOGETHER * GT_VECTOR_LANES;
    gt_vector low = gt_lane_counters() + (uint32_t)first;
    gt_vector stream[4 * GT_TOGETHER];
    for (; count >= step; count -= step, words += 4 * step, low += (uint32_t)step) {
        gt_make_vectors(seed, low, high, GT_TOGETHER, stream);
        GT_UNROLL
        for (size_t i = 0; i < 4 * GT_TOGETHER; ++i) {
            memcpy(words + i * GT_VECTOR_LANES, &stream[i], sizeof(gt_vector));
        }
    }
    for (size_t left = 4 * count; left > 0; low += (uint32_t)GT_VECTOR_LANES) {
        gt_make_vectors(seed, low, high, 1, stream);
        GT_UNROLL
        for (size_t i = 0; i < 4; ++i, words += GT_VECTOR_LANES, left -= GT_VECTOR_LANES) {
            if (left < GT_VECTOR_LANES) {
                gt_store_first(words, stream[i], left);
                return;
            }
            memcpy(words, &stream[i], sizeof(gt_vector));
        }
    }
}

#endif
