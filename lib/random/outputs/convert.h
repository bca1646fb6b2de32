/* Turns a stream's words into each output, in place. */
#ifndef GT_OUTPUTS_CONVERT_H
#define GT_OUTPUTS_CONVERT_H

#include "random/loops/job.h"

#include <gridtune/kernel/normal.h>
#include <gridtune/kernel/normal_f64.h>

/* X(enumerator, name, words converted together, bytes of the smallest element). The integer
 * outputs share the first kernel. */
#define GT_CONVERSIONS(X)                       \
    X(GT_UNIFORM_U32, _integers, 1, 1)          \
    X(GT_UNIFORM_F16, _uniform_f16, 1, 2)       \
    X(GT_UNIFORM_F32, _uniform_f32, 1, 4)       \
    X(GT_UNIFORM_F64, _uniform_f64, 2, 8)       \
    X(GT_NORMAL_F16, _normal_f16, 1, 2)         \
    X(GT_NORMAL_F32, _normal_f32, 2, 4)         \
    X(GT_NORMAL_F64, _normal_f64, 4, 8)         \
    X(GT_LOG_NORMAL_F16, _log_normal_f16, 1, 2) \
    X(GT_LOG_NORMAL_F32, _log_normal_f32, 2, 4) \
    X(GT_LOG_NORMAL_F64, _log_normal_f64, 4, 8) \
    X(GT_POISSON_U32, _poisson_u32, 1, 4)

/* A line of that list. It is a constant wherever it is used, so the branches on it fold away. */
typedef struct gt_conversion {
    gt_output output;
    uint32_t words;
    uint32_t element_bytes;
} gt_conversion;

GT_INLINE gt_conversion gt_conversion_of(gt_output output, uint32_t words, uint32_t element_bytes)
{
    const gt_conversion conversion = {output, words, element_bytes};
    return conversion;
}

GT_INLINE uint32_t gt_table_bytes(gt_output output)
{
    switch (output) {
    case GT_NORMAL_F64:
        return offsetof(gt_f64_tables, power);
    case GT_LOG_NORMAL_F64:
        return sizeof(gt_f64_tables);
    case GT_POISSON_U32:
        return GT_POISSON_GUIDE_WORDS * sizeof(uint32_t);
    default:
        return 0;
    }
}

GT_INLINE const void *gt_tables_of(gt_output output, const gt_job *job)
{
    return output == GT_POISSON_U32 ? job->poisson.guide : (const void *)gt_constant_f64_tables();
}

GT_INLINE void gt_put_f32x2(uint32_t *words, gt_f32x2 pair)
{
    words[0] = gt_bits_of_f32(pair.x);
    words[1] = gt_bits_of_f32(pair.y);
}

GT_INLINE void gt_put_f64(uint32_t *words, double value)
{
    words[0] = gt_low_word(value);
    words[1] = gt_high_word(value);
}

GT_INLINE void gt_convert_once(gt_output output, const gt_job *job, const gt_f64_tables *tables,
                               uint32_t *words)
{
    if (output == GT_UNIFORM_F16) {
        words[0] = gt_uniform_f16x2(words[0]);
    } else if (output == GT_UNIFORM_F32) {
        words[0] = gt_bits_of_f32(gt_uniform_f32(words[0]));
    } else if (output == GT_UNIFORM_F64) {
        gt_put_f64(words, gt_uniform_f64(words[0], words[1]));
    } else if (output == GT_NORMAL_F16 || output == GT_LOG_NORMAL_F16) {
        const gt_f32x2 pair = gt_normal_of_halves(words[0], job->mean_f32, job->stddev_f32);
        words[0] = gt_pack_f16(output == GT_NORMAL_F16 ? pair : gt_exp2_f32x2(pair));
    } else if (output == GT_NORMAL_F32 || output == GT_LOG_NORMAL_F32) {
        const gt_f32x2 pair = gt_normal_f32x2(words[0], words[1], job->mean_f32, job->stddev_f32);
        gt_put_f32x2(words, output == GT_NORMAL_F32 ? pair : gt_exp2_f32x2(pair));
    } else if (output == GT_NORMAL_F64 || output == GT_LOG_NORMAL_F64) {
        const gt_f64x2 pair = gt_normal_f64x2_with(tables, words, job->mean_f64, job->stddev_f64);
        gt_put_f64(words, output == GT_NORMAL_F64 ? pair.x : gt_power_f64(tables, pair.x));
        gt_put_f64(words + 2, output == GT_NORMAL_F64 ? pair.y : gt_power_f64(tables, pair.y));
    }
}

/* `count` is at most 20, and a multiple of the conversion's words. */
GT_INLINE void gt_convert(gt_conversion conversion, const gt_job *job, const void *tables,
                          uint32_t *words, uint32_t count)
{
    if (conversion.output == GT_POISSON_U32) {
        gt_poisson_words(&job->poisson, tables, words, count);
        return;
    }
    GT_UNROLL
    for (uint32_t i = 0; i < count; i += conversion.words) {
        gt_convert_once(conversion.output, job, (const gt_f64_tables *)tables, words + i);
    }
}

#endif
