#include "random/outputs/host_emit.h"

#include <string.h>

/* A conversion is one long chain of dependent instructions, so several runs of them go side by
 * side. A run fills the widest vector. */
#define CHAINS 4
#define RUN 16

GT_INLINE void convert_tile(gt_conversion conversion, const gt_job *shared_job,
                            uint32_t *restrict words, size_t count)
{
    const gt_job job = *shared_job; /* a copy cannot alias the words */
    const void *tables = gt_tables_of(conversion.output, &job);
    const uint32_t step = conversion.output == GT_POISSON_U32 ? 4 : conversion.words;
    const size_t run = RUN * step;
    for (; count >= CHAINS * run; count -= CHAINS * run, words += CHAINS * run) {
        for (size_t i = 0; i < RUN; ++i) {
            GT_UNROLL
            for (size_t chain = 0; chain < CHAINS; ++chain) {
                gt_convert(conversion, &job, tables, words + chain * run + i * step, step);
            }
        }
    }
    for (size_t i = 0; i < count / step; ++i) {
        gt_convert(conversion, &job, tables, words + i * step, step);
    }
}

/* gt_uniform_f64 in 64-bit operations alone, which spares vectors the shuffles between widths. */
GT_INLINE void convert_to_uniform_f64(uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i += 2) {
        uint64_t pair;
        memcpy(&pair, words + i, sizeof pair);
        const gt_f64_bits coarse = {(pair & 0xffffffe0U) | 0x4130000000000000U};
        const gt_f64_bits fine = {(pair >> 38) + 0x3fe0000000000001U};
        const double value = (coarse.value - (0x1p20 + 0.5)) + fine.value;
        memcpy(words + i, &value, sizeof value);
    }
}

GT_INLINE void convert(const gt_job *job, uint32_t *words, size_t count)
{
    if (job->output == GT_UNIFORM_F64) {
        convert_to_uniform_f64(words, count);
        return;
    }
    switch (job->output) {
#define CONVERT(output, name, together, element_bytes)                                      \
    case output:                                                                            \
        convert_tile(gt_conversion_of(output, together, element_bytes), job, words, count); \
        break;
        GT_CONVERSIONS(CONVERT)
#undef CONVERT
    default:
        break;
    }
}

GT_AT_EACH_LEVEL(convert_at_level, (const gt_job *job, uint32_t *words, size_t count),
                 convert(job, words, count));

void gt_host_write(const gt_job *job, uint64_t offset, const uint32_t *words, uint32_t count)
{
    const uint64_t tile_end = offset + 4 * (uint64_t)count;
    const uint64_t begin = offset > job->begin ? offset : job->begin;
    const uint64_t end = tile_end < job->end ? tile_end : job->end;
    if (begin < end && (const void *)words != gt_address(job, begin)) {
        memcpy(gt_address(job, begin), (const char *)words + (begin - offset), end - begin);
    }
}

void gt_host_emit(const gt_job *job, uint64_t offset, uint32_t *words, uint32_t count)
{
    /* A short call wants little of a twister's chunk. Whole runs leave no scalar tail. */
    const uint64_t run_bytes = sizeof(uint32_t) * RUN;
    const uint64_t first = job->begin > offset ? (job->begin - offset) / run_bytes * RUN : 0;
    const uint64_t wanted =
        job->end > offset ? (job->end - offset + run_bytes - 1) / run_bytes * RUN : 0;
    const uint64_t end = wanted < count ? wanted : count;
    if (job->output != GT_UNIFORM_U32 && first < end && job->begin < job->end) {
        convert_at_level[job->vector_level](job, words + first, end - first);
    }
    gt_host_write(job, offset, words, count);
}
