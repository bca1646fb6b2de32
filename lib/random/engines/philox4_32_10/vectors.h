/* Philox for many counters at once. The including file defines GT_TARGET, a type gt_vector of
 * 32-bit lanes, and:
 *
 *     gt_multiply_even(a, b)       the 64-bit products of the even lanes
 *     GT_PICK(a, b, i, j, k, l)    of every four lanes, i and j of a and then k and l of b
 *     gt_xor3(a, b, c)
 *     gt_uniforms_f32(a)           gt_uniform_f32 of each lane
 *     gt_store_first(words, a, n)  writes n groups, which are fewer than the vector holds
 */
#ifndef GT_GENERATORS_PHILOX_VECTORS_H
#define GT_GENERATORS_PHILOX_VECTORS_H

#include <gridtune/kernel/philox.h>

#include <string.h>

#define GT_VECTOR_INLINE GT_TARGET GT_INLINE
#define GT_VECTOR_LANES ((uint32_t)(sizeof(gt_vector) / sizeof(uint32_t)))
#define GT_VECTOR_GROUPS (GT_VECTOR_LANES / 4)
#define GT_ROUNDS 10U
/* It takes this many independent rounds to hide the latency of one. */
#define GT_TOGETHER 4U
/* Under every compiler, so that what the first two rounds share leaves the loop around them. */
#define GT_UNROLL_ROUNDS GT_PRAGMA(GCC unroll 10)

typedef uint64_t gt_wide_vector __attribute__((vector_size(sizeof(gt_vector))));

GT_VECTOR_INLINE gt_vector gt_broadcast(uint32_t word)
{
    return (gt_vector){0} + word;
}

GT_VECTOR_INLINE gt_vector gt_odd_lanes(gt_vector a)
{
    return (gt_vector)((gt_wide_vector)a >> 32);
}

GT_VECTOR_INLINE gt_vector gt_output_of(gt_vector words, bool as_f32)
{
    return as_f32 ? gt_uniforms_f32(words) : words;
}

/* ---- A block in every lane, which takes the fewest instructions ----
 * Picking the halves of the products swaps lanes 1 and 2 of every four. A block's words 0 and 1
 * come from its word 2, and words 2 and 3 from word 0, so the last two just stay swapped until the
 * end. */

typedef struct gt_blocks {
    gt_vector x[4];
} gt_blocks;

GT_VECTOR_INLINE void gt_multiply(gt_vector a, uint32_t factor, gt_vector *high, gt_vector *low)
{
    const gt_vector even = gt_multiply_even(a, gt_broadcast(factor));
    const gt_vector odd = gt_multiply_even(gt_odd_lanes(a), gt_broadcast(factor));
    *high = GT_PICK(even, odd, 1, 3, 1, 3);
    *low = GT_PICK(even, odd, 0, 2, 0, 2);
}

GT_VECTOR_INLINE void gt_round(gt_blocks *blocks, const gt_vector key[2])
{
    const gt_blocks before = *blocks;
    gt_multiply(before.x[2], GT_PHILOX_FACTOR_1, &blocks->x[0], &blocks->x[1]);
    gt_multiply(before.x[0], GT_PHILOX_FACTOR_0, &blocks->x[2], &blocks->x[3]);
    blocks->x[0] = gt_xor3(blocks->x[0], before.x[1], key[0]);
    blocks->x[2] = gt_xor3(blocks->x[2], before.x[3], key[1]);
}

/* Which counter each lane takes, so that gt_store_blocks moves nothing between fours of lanes. */
GT_VECTOR_INLINE gt_vector gt_lane_counters(void)
{
    gt_vector counters = {0};
    GT_UNROLL
    for (uint32_t lane = 0; lane < GT_VECTOR_LANES; ++lane) {
        counters[lane] = lane % 4 * GT_VECTOR_GROUPS + lane / 4;
    }
    return counters;
}

GT_VECTOR_INLINE void gt_store_blocks(const gt_blocks *blocks, bool as_f32, uint32_t *words)
{
    const gt_vector *x = blocks->x;
    const gt_vector fronts[2] = {GT_PICK(x[0], x[1], 0, 1, 0, 1), GT_PICK(x[0], x[1], 2, 3, 2, 3)};
    const gt_vector backs[2] = {GT_PICK(x[2], x[3], 0, 2, 0, 2), GT_PICK(x[2], x[3], 1, 3, 1, 3)};
    GT_UNROLL
    for (size_t i = 0; i < 2; ++i, words += 2 * GT_VECTOR_LANES) {
        const gt_vector first = gt_output_of(GT_PICK(fronts[i], backs[i], 0, 2, 0, 2), as_f32);
        const gt_vector second = gt_output_of(GT_PICK(fronts[i], backs[i], 1, 3, 1, 3), as_f32);
        memcpy(words, &first, sizeof first);
        memcpy(words + GT_VECTOR_LANES, &second, sizeof second);
    }
}

/* Writes as many of `count` groups as fill `together` vectors of counters at a time, and returns
 * their number. */
GT_VECTOR_INLINE size_t gt_make_by_lanes(uint64_t seed, uint64_t first, size_t count,
                                         uint32_t together, bool as_f32, uint32_t *words)
{
    const uint32_t step = together * GT_VECTOR_LANES;
    gt_vector keys[GT_ROUNDS][2];
    GT_UNROLL_ROUNDS
    for (uint32_t round = 0; round < GT_ROUNDS; ++round) {
        keys[round][0] = gt_broadcast((uint32_t)seed + round * GT_PHILOX_KEY_STEP_0);
        keys[round][1] = gt_broadcast((uint32_t)(seed >> 32) + round * GT_PHILOX_KEY_STEP_1);
    }
    gt_vector low = gt_lane_counters() + (uint32_t)first;
    for (size_t left = count / step; left > 0; --left, words += 4 * step) {
        gt_blocks blocks[GT_TOGETHER];
        GT_UNROLL
        for (uint32_t i = 0; i < together; ++i, low += GT_VECTOR_LANES) {
            blocks[i] = (gt_blocks){{low, gt_broadcast((uint32_t)(first >> 32))}};
        }
        GT_UNROLL_ROUNDS
        for (uint32_t round = 0; round < GT_ROUNDS; ++round) {
            GT_UNROLL
            for (uint32_t i = 0; i < together; ++i) {
                gt_round(&blocks[i], keys[round]);
            }
        }
        GT_UNROLL
        for (uint32_t i = 0; i < together; ++i) {
            gt_store_blocks(&blocks[i], as_f32, words + 4 * GT_VECTOR_LANES * i);
        }
    }
    return count - count % step;
}

/* Apart, so that a short call does not pay for its keys and registers. */
GT_TARGET __attribute__((noinline)) static size_t
gt_make_many(uint64_t seed, uint64_t first, size_t count, bool as_f32, uint32_t *words)
{
    const size_t made = as_f32 ? gt_make_by_lanes(seed, first, count, GT_TOGETHER, true, words)
                               : gt_make_by_lanes(seed, first, count, GT_TOGETHER, false, words);
    return made + gt_make_by_lanes(seed, first + made, count - made, 1, as_f32, words + 4 * made);
}

/* ---- A block in every four lanes, which is soonest done ---- */

#define GT_FEW_VECTORS (4 / GT_VECTOR_GROUPS)

/* a, 0, b, 0 in every four lanes. */
GT_VECTOR_INLINE gt_vector gt_alternate(uint32_t a, uint32_t b)
{
    gt_wide_vector is_second = {0};
    GT_UNROLL
    for (uint32_t lane = 1; lane < GT_VECTOR_LANES / 2; lane += 2) {
        is_second[lane] = UINT64_MAX;
    }
    return (gt_vector)((is_second & (uint64_t)(a ^ b)) ^ (uint64_t)a);
}

GT_VECTOR_INLINE void gt_make_few(uint64_t seed, uint64_t first, gt_vector x[GT_FEW_VECTORS])
{
    gt_wide_vector counters = {0};
    gt_wide_vector is_counter = {0};
    GT_UNROLL
    for (uint32_t group = 0; group < GT_VECTOR_GROUPS; ++group) {
        counters[2 * group] = group;
        is_counter[2 * group] = UINT64_MAX;
    }
    GT_UNROLL
    for (uint32_t i = 0; i < GT_FEW_VECTORS; ++i) {
        x[i] = (gt_vector)(counters + (is_counter & (first + i * GT_VECTOR_GROUPS)));
    }
    gt_vector key = gt_alternate((uint32_t)seed, (uint32_t)(seed >> 32));
    GT_UNROLL_ROUNDS
    for (uint32_t round = 0; round < GT_ROUNDS; ++round) {
        GT_UNROLL
        for (uint32_t i = 0; i < GT_FEW_VECTORS; ++i) {
            const gt_vector products =
                gt_multiply_even(x[i], gt_alternate(GT_PHILOX_FACTOR_0, GT_PHILOX_FACTOR_1));
            x[i] = gt_xor3(GT_PICK(products, products, 3, 2, 1, 0), gt_odd_lanes(x[i]), key);
        }
        key += gt_alternate(GT_PHILOX_KEY_STEP_0, GT_PHILOX_KEY_STEP_1);
    }
}

/* Writes `count` groups whose counters have the same high word. */
GT_VECTOR_INLINE void gt_make_groups(uint64_t seed, uint64_t first, size_t count, bool as_f32,
                                     uint32_t *words)
{
    size_t made = count >= GT_VECTOR_LANES ? gt_make_many(seed, first, count, as_f32, words) : 0;
    while (made < count) {
        gt_vector x[GT_FEW_VECTORS];
        gt_make_few(seed, first + made, x);
        GT_UNROLL
        for (uint32_t i = 0; i < GT_FEW_VECTORS; ++i, made += GT_VECTOR_GROUPS) {
            const gt_vector groups = gt_output_of(x[i], as_f32);
            if (made + GT_VECTOR_GROUPS <= count) {
                memcpy(words + 4 * made, &groups, sizeof groups);
            } else if (made < count) {
                gt_store_first(words + 4 * made, groups, count - made);
            }
        }
    }
}

#endif
