/* gt_generate, with the output named by the function and checked by the type of the buffer. */
#include <gridtune/gridtune.h>

gt_status gt_generate_uniform_u8(gt_generator *generator, uint8_t *out, size_t count)
{
    return gt_generate(generator, GT_UNIFORM_U8, out, count, NULL);
}

gt_status gt_generate_uniform_u16(gt_generator *generator, uint16_t *out, size_t count)
{
    return gt_generate(generator, GT_UNIFORM_U16, out, count, NULL);
}

gt_status gt_generate_uniform_u32(gt_generator *generator, uint32_t *out, size_t count)
{
    return gt_generate(generator, GT_UNIFORM_U32, out, count, NULL);
}

gt_status gt_generate_uniform_u64(gt_generator *generator, uint64_t *out, size_t count)
{
    return gt_generate(generator, GT_UNIFORM_U64, out, count, NULL);
}

gt_status gt_generate_uniform_f16(gt_generator *generator, gt_f16 *out, size_t count)
{
    return gt_generate(generator, GT_UNIFORM_F16, out, count, NULL);
}

gt_status gt_generate_uniform_f32(gt_generator *generator, float *out, size_t count)
{
    return gt_generate(generator, GT_UNIFORM_F32, out, count, NULL);
}

gt_status gt_generate_uniform_f64(gt_generator *generator, double *out, size_t count)
{
    return gt_generate(generator, GT_UNIFORM_F64, out, count, NULL);
}

gt_status gt_generate_normal_f16(gt_generator *generator, gt_f16 *out, size_t count, float mean,
                                 float stddev)
{
    return gt_generate(generator, GT_NORMAL_F16, out, count, &(gt_distribution){mean, stddev, 0});
}

gt_status gt_generate_normal_f32(gt_generator *generator, float *out, size_t count, float mean,
                                 float stddev)
{
    return gt_generate(generator, GT_NORMAL_F32, out, count, &(gt_distribution){mean, stddev, 0});
}

gt_status gt_generate_normal_f64(gt_generator *generator, double *out, size_t count, double mean,
                                 double stddev)
{
    return gt_generate(generator, GT_NORMAL_F64, out, count, &(gt_distribution){mean, stddev, 0});
}

gt_status gt_generate_log_normal_f16(gt_generator *generator, gt_f16 *out, size_t count, float mean,
                                     float stddev)
{
    return gt_generate(generator, GT_LOG_NORMAL_F16, out, count,
                       &(gt_distribution){mean, stddev, 0});
}

gt_status gt_generate_log_normal_f32(gt_generator *generator, float *out, size_t count, float mean,
                                     float stddev)
{
    return gt_generate(generator, GT_LOG_NORMAL_F32, out, count,
                       &(gt_distribution){mean, stddev, 0});
}

gt_status gt_generate_log_normal_f64(gt_generator *generator, double *out, size_t count,
                                     double mean, double stddev)
{
    return gt_generate(generator, GT_LOG_NORMAL_F64, out, count,
                       &(gt_distribution){mean, stddev, 0});
}

gt_status gt_generate_poisson_u32(gt_generator *generator, uint32_t *out, size_t count,
                                  double lambda)
{
    return gt_generate(generator, GT_POISSON_U32, out, count, &(gt_distribution){0, 0, lambda});
}
