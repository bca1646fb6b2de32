/* Normal and log-normal values in f32 and f16, by the Box-Muller transform. */
#ifndef GRIDTUNE_KERNEL_NORMAL_H
#define GRIDTUNE_KERNEL_NORMAL_H

#include <gridtune/kernel/uniform.h>

#include <float.h>

GT_INLINE gt_f32x2 gt_polar_f32(float squared_radius, float angle, float mean, float stddev)
{
    const float radius = gt_sqrt_f32(squared_radius);
    const gt_f32x2 direction = gt_sin_cos(angle);
    const gt_f32x2 pair = {fmaf(radius * direction.x, stddev, mean),
                           fmaf(radius * direction.y, stddev, mean)};
    return pair;
}

/* -2 ln u for u in (0, 1]. */
GT_INLINE float gt_squared_radius_f32(float u)
{
    /* Near u = 1 the hardware logarithm's absolute error swamps -2 ln u. There the first term of
     * its series takes over: it is a lower bound, and the logarithm is biased below it. */
    const float series = fmaf(u, -2.0F, 2.0F);
    const float logarithm = fmaf(gt_log2_f32(u), (float)(-2 * GT_LN2), -2.4e-7F);
    return gt_max_f32(logarithm, series);
}

GT_INLINE gt_f32x2 gt_normal_f32x2(uint32_t first, uint32_t second, float mean, float stddev)
{
    /* Read as signed, the word gives the same direction by a smaller, more accurate angle. */
    const float angle = (float)(int32_t)second * (GT_TURN * 0x1p-32F);
    return gt_polar_f32(gt_squared_radius_f32(gt_uniform_f32(first)), angle, mean, stddev);
}

/* The two values of the f16 kinds, before they are rounded. */
GT_INLINE gt_f32x2 gt_normal_of_halves(uint32_t word, float mean, float stddev)
{
    /* The factor is sqrt(2 ln 2). The limit is far past any f16, and keeps the radius finite. */
    const float scale = (stddev < FLT_MAX / 8 ? stddev : FLT_MAX / 8) * 1.17741002F;
    const float radius = gt_sqrt_f32(fabsf(gt_log2_f32(gt_uniform_of_low_half(word)))) * scale;
    const gt_f32x2 direction = gt_sin_cos(gt_scale_high_half(word, GT_TURN * 0x1p-16F));
    const gt_f32x2 pair = {fmaf(radius, direction.x, mean), fmaf(radius, direction.y, mean)};
    return pair;
}

/* Two binary16 values, the first in the low half. */
GT_INLINE uint32_t gt_normal_f16x2(uint32_t word, float mean, float stddev)
{
    return gt_pack_f16(gt_normal_of_halves(word, mean, stddev));
}

/* A log-normal's mean or deviation as an exponent of two. It stays finite, so no NaN can follow. */
GT_INLINE float gt_to_base2_f32(float natural)
{
    return gt_clamp_f32(natural * (float)(1 / GT_LN2), -FLT_MAX, FLT_MAX);
}

GT_INLINE gt_f32x2 gt_exp2_f32x2(gt_f32x2 exponents)
{
    const gt_f32x2 pair = {gt_exp2_f32(exponents.x), gt_exp2_f32(exponents.y)};
    return pair;
}

GT_INLINE gt_f32x2 gt_log_normal_f32x2(uint32_t first, uint32_t second, float mean, float stddev)
{
    return gt_exp2_f32x2(
        gt_normal_f32x2(first, second, gt_to_base2_f32(mean), gt_to_base2_f32(stddev)));
}

GT_INLINE uint32_t gt_log_normal_f16x2(uint32_t word, float mean, float stddev)
{
    return gt_pack_f16(
        gt_exp2_f32x2(gt_normal_of_halves(word, gt_to_base2_f32(mean), gt_to_base2_f32(stddev))));
}

#endif
