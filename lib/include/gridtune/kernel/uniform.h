/* Uniform values in (0, 1] from a stream's words. They are bit-identical on every backend. */
#ifndef GRIDTUNE_KERNEL_UNIFORM_H
#define GRIDTUNE_KERNEL_UNIFORM_H

#include <gridtune/kernel/fast_math.h>

GT_INLINE float gt_uniform_f32(uint32_t word)
{
    return fmaf((float)word, 0x1p-32F, 0x1p-32F);
}

/* ((first >> 5) 2^26 + (second >> 6) + 1) 2^-53. Placing each part in the low word of a power of
 * two needs no conversion instruction, and both sums are exact. */
GT_INLINE double gt_uniform_f64(uint32_t first, uint32_t second)
{
    const double coarse = gt_f64_of_words(0x41800000U, first >> 5);
    const double fine = gt_f64_of_words(0x3fe00000U, (second >> 6) + 1);
    return (coarse - (0x1p25 + 0.5)) + fine;
}

/* (h + 1) `unit` for the high half h of a word, by way of the low bits of the float 2^23. */
GT_INLINE float gt_scale_high_half(uint32_t word, float unit)
{
    return fmaf(gt_f32_of_bits(gt_add_half(0x4b000001U, word, 1, 1)), unit, -0x1p23F * unit);
}

/* (h + 1) 2^-16 for the low half h of a word, by way of the low bits of the float 2^7. */
GT_INLINE float gt_uniform_of_low_half(uint32_t word)
{
    return gt_f32_of_bits(gt_add_half(0x43000001U, word, 0, 1)) - 0x1p7F;
}

/* Two binary16 values, the first in the low half. */
GT_INLINE uint32_t gt_uniform_f16x2(uint32_t word)
{
    const gt_f32x2 pair = {gt_uniform_of_low_half(word), gt_scale_high_half(word, 0x1p-16F)};
    return gt_pack_f16(pair);
}

#endif
