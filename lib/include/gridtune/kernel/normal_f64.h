/* Normal and log-normal values in f64. Each function is a table entry and a short series, which
 * is more than twice as fast as a GPU's libm. The functions that take tables accept a copy of
 * gt_constant_f64_tables() in faster memory. */
#ifndef GRIDTUNE_KERNEL_NORMAL_F64_H
#define GRIDTUNE_KERNEL_NORMAL_F64_H

#include <gridtune/kernel/f64_tables.h>
#include <gridtune/kernel/uniform.h>

/* The coefficients that are too long to be part of an instruction. */
typedef struct gt_f64_terms {
    double log_two; /* for an exponent at its place in the high word */
    double log_cubic;
    double tangent[3], cosine[2];
    double power[3];
} gt_f64_terms;

/* In this unit of angle the cosine's terms are below 1, so scaling them cannot overflow. */
#define GT_OCTANT (GT_PI / 4)
#define GT_OCTANT2 (GT_OCTANT * GT_OCTANT)
#define GT_STEP (GT_LN2 / 512)

/* In constant memory they are operands. As literals, nvcc would load each one before each use. */
#ifdef __CUDA_ARCH__
static __constant__
#else
static const
#endif
    gt_f64_terms gt_terms = {
        -2 * GT_LN2 * 0x1p-20,
        -2.0 / 3,
        {GT_OCTANT, GT_OCTANT *GT_OCTANT2 / 3, 2 * GT_OCTANT *GT_OCTANT2 *GT_OCTANT2 / 15},
        {-GT_OCTANT2 / 2, GT_OCTANT2 *GT_OCTANT2 / 24},
        {GT_STEP, GT_STEP *GT_STEP / 2, GT_STEP *GT_STEP *GT_STEP / 6},
};

/* A GPU reads a pair in one access. GCC vectorises only single reads with a signed index. */
GT_INLINE gt_f64x2 gt_pair_at(const double *table, uint32_t index)
{
#if GT_DEVICE_PASS
    return ((const gt_f64x2 *)table)[index];
#else
    const gt_f64x2 pair = {table[(int32_t)(2 * index)], table[(int32_t)(2 * index + 1)]};
    return pair;
#endif
}

GT_INLINE gt_f64x2 gt_pair_at_top_byte(const double *table, uint32_t word)
{
#if GT_DEVICE_PASS
    return *(const gt_f64x2 *)((const char *)table + gt_add_byte(0, word, 3, sizeof(gt_f64x2)));
#else
    return gt_pair_at(table, word >> 24);
#endif
}

/* sqrt(-2 ln u) for u in (0, 1]. */
GT_INLINE double gt_radius_f64(const gt_f64_tables *tables, double u)
{
    /* u = 2^e m, where m is in one of 256 intervals and the last is centred on 1. */
    const uint32_t place = gt_high_word(u) - 0x3fe00800U;
    const uint32_t exponent = place & 0xfff00000U;
    const double m = gt_f64_of_words(gt_high_word(u) - exponent, gt_low_word(u));
    const gt_f64x2 entry = gt_pair_at(tables->logarithm, place >> 12 & 255);
    const double t = fma(m, entry.x, -1.0);
    const double series = fma(fma(fma(t, 0.5, gt_terms.log_cubic), t, 1.0), t, -2.0);
    const double base = fma((double)(int32_t)exponent, gt_terms.log_two, entry.y);
    return gt_sqrt_f64(fma(series, t, base));
}

/* The sine and cosine of an angle, as a pair and a factor that they share. */
typedef struct gt_factored_direction {
    gt_f64x2 pair;
    double factor;
} gt_factored_direction;

/* `scale` times the sine and cosine of gt_uniform_f64(first, second) turns. For an entry's angle a
 * and the rest t, they are cos t (sin a + cos a tan t) and cos t (cos a - sin a tan t). */
GT_INLINE gt_factored_direction gt_factor_direction(const gt_f64_tables *tables, uint32_t first,
                                                    uint32_t second, double scale)
{
    const gt_f64x2 entry = gt_pair_at_top_byte(tables->direction, first);
    /* In octants. The low bits of `second` stand in for the uniform's last unit. */
    const double t =
        gt_f64_of_words(0x3fb00000U | (first >> 5 & 0x7ffffU), second) - (0x1p-4 + 0x1p-6);
    const double t2 = t * t;
    const double *terms = gt_terms.tangent;
    const double tangent = t * fma(fma(t2, terms[2], terms[1]), t2, terms[0]);
    const double slope = fma(t2, gt_terms.cosine[1] * scale, gt_terms.cosine[0] * scale);
    const gt_factored_direction direction = {
        {fma(entry.y, tangent, entry.x), fma(entry.x, -tangent, entry.y)}, fma(slope, t2, scale)};
    return direction;
}

/* The sine and cosine of gt_uniform_f64(first, second) turns. */
GT_INLINE gt_f64x2 gt_direction_f64(const gt_f64_tables *tables, uint32_t first, uint32_t second)
{
    const gt_factored_direction direction = gt_factor_direction(tables, first, second, 1);
    const gt_f64x2 pair = {direction.pair.x * direction.factor,
                           direction.pair.y * direction.factor};
    return pair;
}

GT_INLINE gt_f64x2 gt_normal_f64x2_with(const gt_f64_tables *tables, const uint32_t words[4],
                                        double mean, double stddev)
{
    const double radius = gt_radius_f64(tables, gt_uniform_f64(words[0], words[1]));
    const gt_factored_direction direction = gt_factor_direction(tables, words[2], words[3], stddev);
    const gt_f64x2 pair = {fma(radius * direction.pair.x, direction.factor, mean),
                           fma(radius * direction.pair.y, direction.factor, mean)};
    return pair;
}

/* A log-normal's mean or deviation in steps of the table of powers. It stays finite, so
 * no NaN can follow. */
GT_INLINE double gt_to_steps_f64(double natural)
{
    return fmax(fmin(natural, 1e300), -1e300) * (512 / GT_LN2);
}

/* 2^(steps / 512). Results below the normal range come out too small, or 0. */
GT_INLINE double gt_power_f64(const gt_f64_tables *tables, double steps)
{
    /* A signed minimum of the high word limits positive values and an unsigned one negative values,
     * to where the exponent field is that of infinity and of zero. */
    const int32_t high = (int32_t)gt_high_word(steps);
    const uint32_t limited =
        gt_min_u32((uint32_t)(high < 0x41200000 ? high : 0x41200000), 0xc11ff800U);
    steps = gt_f64_of_words(limited, gt_low_word(steps));
    const double rounded = steps + GT_F64_ROUNDER;
    const uint32_t n = gt_low_word(rounded);
    const double t = steps - (rounded - GT_F64_ROUNDER);
    const double series =
        fma(fma(fma(t, gt_terms.power[2], gt_terms.power[1]), t, gt_terms.power[0]), t, 1.0);
    const double *powers = tables->power;
    const double entry = powers[(int32_t)(n & 511)];
    return gt_f64_of_words(gt_high_word(entry) + (n << 11), gt_low_word(entry)) * series;
}

GT_INLINE gt_f64x2 gt_power_f64x2(const gt_f64_tables *tables, gt_f64x2 steps)
{
    const gt_f64x2 pair = {gt_power_f64(tables, steps.x), gt_power_f64(tables, steps.y)};
    return pair;
}

GT_INLINE gt_f64x2 gt_normal_f64x2(gt_group group, double mean, double stddev)
{
    return gt_normal_f64x2_with(gt_constant_f64_tables(), group.words, mean, stddev);
}

GT_INLINE gt_f64x2 gt_log_normal_f64x2(gt_group group, double mean, double stddev)
{
    return gt_power_f64x2(gt_constant_f64_tables(),
                          gt_normal_f64x2(group, gt_to_steps_f64(mean), gt_to_steps_f64(stddev)));
}

#endif
