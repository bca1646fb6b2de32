/* Turns words into each output as cuRAND does, in place. Its uniforms lie half a unit above a
 * multiple of the unit, where ours lie a whole one, and it joins two words in another way. */
#ifndef GT_OUTPUTS_CURAND_CONVERT_H
#define GT_OUTPUTS_CURAND_CONVERT_H

#include "random/outputs/convert.h"

GT_INLINE float gt_curand_scale_f32(uint32_t word, float scale)
{
    return fmaf((float)word, scale * 0x1p-32F, scale * 0x1p-33F);
}

/* (first ^ second << 21) 2^-53 + 2^-54, of which only the last sum rounds. */
GT_INLINE double gt_curand_uniform_f64(uint32_t first, uint32_t second)
{
    const double coarse = gt_f64_of_words(0x41e00000U, second >> 11);
    const double fine = gt_f64_of_words(0x3fe00000U, first ^ second << 21);
    return (coarse - (0x1p31 + 0.5)) + fine + 0x1p-54;
}

GT_INLINE void gt_convert_once_as_curand(gt_output output, const gt_job *job,
                                         const gt_f64_tables *tables, uint32_t *words)
{
    if (output == GT_UNIFORM_F32) {
        words[0] = gt_bits_of_f32(gt_curand_scale_f32(words[0], 1));
    } else if (output == GT_UNIFORM_F64) {
        gt_put_f64(words, gt_curand_uniform_f64(words[0], words[1]));
    } else if (output == GT_NORMAL_F32 || output == GT_LOG_NORMAL_F32) {
        const gt_f32x2 pair =
            gt_polar_f32(gt_squared_radius_f32(gt_curand_scale_f32(words[0], 1)),
                         gt_curand_scale_f32(words[1], GT_TURN), job->mean_f32, job->stddev_f32);
        gt_put_f32x2(words, output == GT_NORMAL_F32 ? pair : gt_exp2_f32x2(pair));
    } else {
        const double radius = gt_radius_f64(tables, gt_curand_uniform_f64(words[0], words[1]));
        /* The angle's first 27 bits and its last 26, each at the top of a word. */
        const gt_f64x2 direction =
            gt_direction_f64(tables, words[3] ^ words[2] >> 21, (words[2] ^ words[3] << 21) << 6);
        const double x = fma(radius * direction.x, job->stddev_f64, job->mean_f64);
        const double y = fma(radius * direction.y, job->stddev_f64, job->mean_f64);
        gt_put_f64(words, output == GT_NORMAL_F64 ? x : gt_power_f64(tables, x));
        gt_put_f64(words + 2, output == GT_NORMAL_F64 ? y : gt_power_f64(tables, y));
    }
}

/* `count` is at most 20, and a multiple of the conversion's words. */
GT_INLINE void gt_convert_as_curand(gt_conversion conversion, const gt_job *job, const void *tables,
                                    uint32_t *words, uint32_t count)
{
    if (conversion.output == GT_UNIFORM_U32 || conversion.output == GT_POISSON_U32) {
        gt_convert(conversion, job, tables, words, count);
        return;
    }
    GT_UNROLL
    for (uint32_t i = 0; i < count; i += conversion.words) {
        gt_convert_once_as_curand(conversion.output, job, (const gt_f64_tables *)tables, words + i);
    }
}

#endif
