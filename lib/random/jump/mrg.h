/* What the two multiple recursive generators share. Each has two components of order 3, which its
 * file gives as gt_component_of(0) and (1). The stored state is three values of each, oldest first.
 */
#ifndef GT_JUMP_MRG_H
#define GT_JUMP_MRG_H

#include "random/jump/split_mix.h"

#include <gridtune/kernel/fast_math.h>

#define GT_STATE_WORDS 6
#define GT_STEPS_PER_PASS 3
/* The coefficients of x^steps modulo each component's characteristic polynomial. */
#define GT_JUMP_WORDS 6

/* x[n] = (a[0] x[n-3] + a[1] x[n-2] + a[2] x[n-1]) mod m */
typedef struct gt_component {
    int64_t m;
    int64_t a[3];
} gt_component;

GT_INLINE gt_component gt_component_of(uint32_t index);

/* ---- Stepping in doubles ----
 * A value is held less (m - 1) / 2. That halves its size, so that the recurrence's sum is exact,
 * and makes the remainder nearest to zero the wanted one. */

GT_INLINE int64_t gt_centre(gt_component component)
{
    return (component.m - 1) / 2;
}

GT_INLINE double gt_to_centred(gt_component component, uint32_t value)
{
    return (double)(int32_t)(value - (uint32_t)gt_centre(component));
}

GT_INLINE uint32_t gt_from_centred(gt_component component, double centred)
{
    return gt_low_word(centred + (GT_F64_ROUNDER + (double)gt_centre(component)));
}

GT_INLINE double gt_step_centred(gt_component component, double x[3])
{
    const int64_t *a = component.a;
    const double m = (double)component.m;
    double sum = (double)((a[0] + a[1] + a[2] - 1) * gt_centre(component) % component.m);
    GT_UNROLL
    for (uint32_t i = 0; i < 3; ++i) {
        sum = a[i] ? fma((double)a[i], x[i], sum) : sum;
    }
    x[0] = x[1];
    x[1] = x[2];
    x[2] = fma(fma(sum, 1 / m, GT_F64_ROUNDER) - GT_F64_ROUNDER, -m, sum);
    return x[2];
}

/* ---- Seeding and jumping ---- */

/* Seed 0 gives L'Ecuyer's customary state. No value is 0, since all zeros would stay so. */
static void gt_first_state(uint64_t seed, uint32_t *words)
{
    for (uint32_t i = 0; i < GT_STATE_WORDS; ++i) {
        const uint64_t m = (uint64_t)gt_component_of(i / 3).m;
        words[i] = seed == 0 ? 12345 : (uint32_t)(1 + gt_split_mix(seed, i) % (m - 1));
    }
}

GT_INLINE uint32_t gt_multiply_add(gt_component component, uint32_t a, uint32_t b, uint32_t addend)
{
    return (uint32_t)(((uint64_t)a * b + addend) % (uint64_t)component.m);
}

GT_INLINE uint32_t gt_coefficient(gt_component component, uint32_t i)
{
    return (uint32_t)((component.a[i] + component.m) % component.m);
}

/* Replaces p by p^2 x^shift, for a shift of 0 or 1. */
static void gt_square_and_shift(gt_component component, uint32_t p[3], uint32_t shift)
{
    uint32_t product[6] = {0};
    for (uint32_t i = 0; i < 9; ++i) {
        uint32_t *term = &product[i / 3 + i % 3 + shift];
        *term = gt_multiply_add(component, p[i / 3], p[i % 3], *term);
    }
    for (uint32_t top = 5; top >= 3; --top) {
        for (uint32_t i = 0; i < 3; ++i) {
            uint32_t *term = &product[top - 3 + i];
            *term = gt_multiply_add(component, product[top], gt_coefficient(component, i), *term);
        }
    }
    for (uint32_t i = 0; i < 3; ++i) {
        p[i] = product[i];
    }
}

static void gt_find_jump(uint64_t steps, uint32_t log2_scale, uint32_t *jump)
{
    for (uint32_t index = 0; index < 2; ++index, jump += 3) {
        jump[0] = 1;
        jump[1] = jump[2] = 0;
        for (int bit = 63; bit >= -(int)log2_scale; --bit) {
            gt_square_and_shift(gt_component_of(index), jump, bit >= 0 && steps >> bit & 1);
        }
    }
}

GT_INLINE void gt_apply_jump(uint32_t *words, const uint32_t *jump)
{
    GT_UNROLL
    for (uint32_t index = 0; index < 2; ++index, words += 3, jump += 3) {
        const gt_component component = gt_component_of(index);
        uint32_t x[5] = {words[0], words[1], words[2], 0, 0};
        GT_UNROLL
        for (uint32_t i = 0; i < 6; ++i) {
            uint32_t *next = &x[3 + i / 3];
            *next = gt_multiply_add(component, gt_coefficient(component, i % 3), x[i / 3 + i % 3],
                                    *next);
        }
        words[0] = words[1] = words[2] = 0;
        GT_UNROLL
        for (uint32_t i = 0; i < 9; ++i) {
            words[i / 3] = gt_multiply_add(component, jump[i % 3], x[i / 3 + i % 3], words[i / 3]);
        }
    }
}

#endif
