/* Threefry with 20 rounds, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy
 * as 1, 2, 3", SC11. The constants are theirs and Threefish's. */
#ifndef GRIDTUNE_KERNEL_THREEFRY_H
#define GRIDTUNE_KERNEL_THREEFRY_H

#include <gridtune/kernel/bits.h>

/* One function serves the four generators: `width` and `bits` are constants once it is inlined. */
typedef struct gt_threefry {
    uint32_t width; /* 2 or 4 numbers */
    uint32_t bits;  /* 32 or 64 in each */
    /* Always 1. Where the compiler cannot see that, additions become multiply-adds, which on NVIDIA
     * GPUs run beside the rotations instead of competing with them. */
    uint32_t one;
} gt_threefry;

GT_INLINE uint64_t gt_threefry_add(gt_threefry form, uint64_t a, uint64_t b)
{
#ifdef __CUDA_ARCH__
    uint32_t low = (uint32_t)a;
    uint32_t high = (uint32_t)(a >> 32);
    if (form.bits == 32) {
        asm("mad.lo.u32 %0, %0, %1, %2;" : "+r"(low) : "r"(form.one), "r"((uint32_t)b));
        return low;
    }
    asm("add.cc.u32 %0, %0, %2; madc.lo.u32 %1, %1, %3, %4;"
        : "+&r"(low), "+r"(high)
        : "r"((uint32_t)b), "r"(form.one), "r"((uint32_t)(b >> 32)));
    return (uint64_t)high << 32 | low;
#else
    return form.bits == 32 ? (uint32_t)a + (uint32_t)b : a + b;
#endif
}

GT_INLINE uint64_t gt_threefry_rotate(gt_threefry form, uint64_t x, uint32_t count)
{
    const uint32_t low = (uint32_t)x;
    if (form.bits == 32) {
        return gt_funnel_left(low, low, count);
    }
#ifdef __CUDA_ARCH__
    const uint32_t top = count < 32 ? (uint32_t)(x >> 32) : low;
    const uint32_t bottom = count < 32 ? low : (uint32_t)(x >> 32);
    /* Rotations by one or two bytes can run on the multiplier. */
    if (count == 16) {
        return (uint64_t)gt_add_half(top * (form.one << 16), bottom, 1, 1) << 32 |
               gt_add_half(bottom * (form.one << 16), top, 1, 1);
    }
    if (count == 40) {
        return (uint64_t)gt_add_byte(top * (form.one << 8), bottom, 3, 1) << 32 |
               gt_add_byte(bottom * (form.one << 8), top, 3, 1);
    }
    return (uint64_t)gt_funnel_left(top, bottom, count % 32) << 32 |
           gt_funnel_left(bottom, top, count % 32);
#else
    return x << count | x >> (64 - count);
#endif
}

GT_INLINE uint32_t gt_threefry_rotation(gt_threefry form, uint32_t round, uint32_t pair)
{
    const uint8_t of_2x32[8] = {13, 15, 26, 6, 17, 29, 16, 24};
    const uint8_t of_2x64[8] = {16, 42, 12, 31, 16, 32, 24, 21};
    const uint8_t of_4x32[2][8] = {{10, 11, 13, 23, 6, 17, 25, 18},
                                   {26, 21, 27, 5, 20, 11, 10, 20}};
    const uint8_t of_4x64[2][8] = {{14, 52, 23, 5, 25, 46, 58, 32},
                                   {16, 57, 40, 37, 33, 12, 22, 32}};
    if (form.width == 2) {
        return form.bits == 32 ? of_2x32[round % 8] : of_2x64[round % 8];
    }
    return form.bits == 32 ? of_4x32[pair][round % 8] : of_4x64[pair][round % 8];
}

/* What injection 0 to 5 adds to number i. */
GT_INLINE uint64_t gt_threefry_subkey(gt_threefry form, const uint64_t key[4], uint32_t injection,
                                      uint32_t i)
{
    uint64_t parity = form.bits == 32 ? 0x1bd11bdaU : 0x1bd11bdaa9fc1a22U;
    GT_UNROLL
    for (uint32_t k = 0; k < form.width; ++k) {
        parity ^= key[k];
    }
    const uint32_t k = (injection + i) % (form.width + 1);
    return (k < form.width ? key[k] : parity) + (i == form.width - 1 ? injection : 0);
}

/* Plain additions, which the compiler is free to regroup. */
GT_INLINE uint64_t gt_threefry_sum(gt_threefry form, uint64_t a, uint64_t b, uint64_t c)
{
    return form.bits == 32 ? (uint32_t)a + (uint32_t)b + (uint32_t)c : a + b + c;
}

/* One round's work on two numbers, after the injection that precedes every fourth round. */
GT_INLINE void gt_threefry_mix(gt_threefry form, uint64_t x[4], const uint64_t key[4],
                               uint32_t round, uint32_t pair)
{
    const uint32_t even = 2 * pair;
    const uint32_t odd = (even + 1 + 2 * round) % form.width; /* partners alternate */
    const uint64_t even_subkey = gt_threefry_subkey(form, key, round / 4, even);
    const uint64_t odd_subkey = gt_threefry_subkey(form, key, round / 4, odd);
    if (round == 0) {
        /* Counters often differ only in their first number, and then share most of this. */
        x[odd] = gt_threefry_sum(form, x[odd], odd_subkey, 0);
    } else if (round % 4 == 0) {
        x[odd] = gt_threefry_add(form, x[odd], odd_subkey);
    }
    if (round == 0 || (round % 4 == 0 && form.bits == 64)) {
        /* With 64 bits, a GPU adds three numbers as quickly as two. */
        x[even] = gt_threefry_sum(form, even_subkey, x[odd], x[even]);
    } else {
        x[even] = round % 4 == 0 ? gt_threefry_add(form, x[even], even_subkey) : x[even];
        x[even] = gt_threefry_add(form, x[even], x[odd]);
    }
    x[odd] = gt_threefry_rotate(form, x[odd], gt_threefry_rotation(form, round, pair)) ^ x[even];
}

/* The block function: replaces the counter `x` by its output. */
GT_INLINE void gt_threefry_block(gt_threefry form, uint64_t x[4], const uint64_t key[4])
{
    GT_UNROLL
    for (uint32_t round = 0; round < 20; ++round) {
        GT_UNROLL
        for (uint32_t pair = 0; pair < form.width / 2; ++pair) {
            gt_threefry_mix(form, x, key, round, pair);
        }
    }
    GT_UNROLL
    for (uint32_t i = 0; i < form.width; ++i) {
        x[i] = gt_threefry_add(form, x[i], gt_threefry_subkey(form, key, 5, i));
    }
}

/* Block `index` of a seed's stream, as width * bits / 32 words. */
GT_INLINE void gt_threefry_words(gt_threefry form, uint64_t seed, uint64_t index, uint32_t *words)
{
    const uint32_t stride = 64 / form.width;
    const uint64_t key[4] = {seed, seed >> stride, seed >> 32, seed >> 48};
    uint64_t x[4] = {index, form.bits == 32 ? index >> 32 : 0, 0, 0};
    gt_threefry_block(form, x, key);
    GT_UNROLL
    for (uint32_t i = 0; i < form.width * form.bits / 32; ++i) {
        words[i] = (uint32_t)(form.bits == 32 ? x[i] : x[i / 2] >> (i % 2 * 32));
    }
}

/* Group `index` of a seed's stream, which is two blocks, one block or half of one. */
GT_INLINE gt_group gt_threefry_group(uint32_t width, uint32_t bits, uint64_t seed, uint64_t index)
{
    const gt_threefry form = {width, bits, 1};
    const uint32_t block_words = width * bits / 32;
    uint32_t words[8];
    if (block_words == 2) {
        gt_threefry_words(form, seed, 2 * index, words);
        gt_threefry_words(form, seed, 2 * index + 1, words + 2);
    } else {
        gt_threefry_words(form, seed, index / (block_words / 4), words);
    }
    gt_group group;
    GT_UNROLL
    for (uint32_t i = 0; i < 4; ++i) {
        group.words[i] = block_words == 8 && index % 2 ? words[4 + i] : words[i];
    }
    return group;
}

GT_INLINE gt_group gt_threefry2_32_20_group(uint64_t seed, uint64_t index)
{
    return gt_threefry_group(2, 32, seed, index);
}

GT_INLINE gt_group gt_threefry2_64_20_group(uint64_t seed, uint64_t index)
{
    return gt_threefry_group(2, 64, seed, index);
}

GT_INLINE gt_group gt_threefry4_32_20_group(uint64_t seed, uint64_t index)
{
    return gt_threefry_group(4, 32, seed, index);
}

GT_INLINE gt_group gt_threefry4_64_20_group(uint64_t seed, uint64_t index)
{
    return gt_threefry_group(4, 64, seed, index);
}

#endif
