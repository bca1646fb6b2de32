/* Reinterpreting and moving bits. */
#ifndef GRIDTUNE_KERNEL_BITS_H
#define GRIDTUNE_KERNEL_BITS_H

#include <gridtune/kernel/portable.h>

/* Words 4j to 4j + 3 of a stream. */
typedef struct gt_group {
    uint32_t words[4];
} gt_group;

typedef struct gt_f32x2 {
    float x, y;
} gt_f32x2;

typedef struct __attribute__((aligned(16))) gt_f64x2 {
    double x, y;
} gt_f64x2;

typedef union gt_f32_bits {
    uint32_t bits;
    float value;
} gt_f32_bits;

typedef union gt_f64_bits {
    uint64_t bits;
    double value;
} gt_f64_bits;

GT_INLINE float gt_f32_of_bits(uint32_t bits)
{
    gt_f32_bits both;
    both.bits = bits;
    return both.value;
}

GT_INLINE uint32_t gt_bits_of_f32(float value)
{
    gt_f32_bits both;
    both.value = value;
    return both.bits;
}

GT_INLINE double gt_f64_of_words(uint32_t high, uint32_t low)
{
#ifdef __CUDA_ARCH__
    return __hiloint2double((int)high, (int)low);
#else
    gt_f64_bits both;
    both.bits = (uint64_t)high << 32 | low;
    return both.value;
#endif
}

GT_INLINE uint32_t gt_low_word(double value)
{
    gt_f64_bits both;
    both.value = value;
    return (uint32_t)both.bits;
}

GT_INLINE uint32_t gt_high_word(double value)
{
#ifdef __CUDA_ARCH__
    return (uint32_t)__double2hiint(value);
#else
    gt_f64_bits both;
    both.value = value;
    return (uint32_t)(both.bits >> 32);
#endif
}

/* Adding this to a double below 2^51 rounds it to an integer, which lands in the low word. */
#define GT_F64_ROUNDER 0x1.8p52
/* Likewise for a float below 2^22. */
#define GT_F32_ROUNDER 0x1.8p23F

/* `high` shifted left by 0 to 31 bits, and filled from the top of `low`. */
GT_INLINE uint32_t gt_funnel_left(uint32_t high, uint32_t low, uint32_t count)
{
#ifdef __CUDA_ARCH__
    return __funnelshift_l(low, high, count);
#else
    return count ? high << count | low >> (32 - count) : high;
#endif
}

/* `low` shifted right by 0 to 31 bits, and filled from the bottom of `high`. */
GT_INLINE uint32_t gt_funnel_right(uint32_t high, uint32_t low, uint32_t count)
{
#ifdef __CUDA_ARCH__
    return __funnelshift_r(low, high, count);
#else
    return (uint32_t)(((uint64_t)high << 32 | low) >> count);
#endif
}

/* addend + factor * byte `index` of a word, for a factor below 256. On NVIDIA GPUs a dot product
 * does it in one instruction, which runs beside the shifts instead of competing with them. */
GT_INLINE uint32_t gt_add_byte(uint32_t addend, uint32_t word, uint32_t index, uint32_t factor)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 610
    return __dp4a(word, factor << 8 * index, addend);
#else
    return addend + (word >> 8 * index & 0xffU) * factor;
#endif
}

/* Likewise for half `index`. */
GT_INLINE uint32_t gt_add_half(uint32_t addend, uint32_t word, uint32_t index, uint32_t factor)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 610
    return __dp2a_lo(word, factor << 8 * index, addend);
#else
    return addend + (word >> 16 * index & 0xffffU) * factor;
#endif
}

GT_INLINE uint64_t gt_multiply_wide(uint32_t a, uint32_t b)
{
#ifdef __CUDA_ARCH__
    /* For a constant factor, nvcc's own form adds a zero to the high word. */
    uint64_t product;
    asm("mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
    return product;
#else
    return (uint64_t)a * b;
#endif
}

GT_INLINE uint32_t gt_min_u32(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

GT_INLINE uint32_t gt_max_u32(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

#endif
