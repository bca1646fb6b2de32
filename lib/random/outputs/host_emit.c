#include "random/outputs/host_emit.h"

#include <string.h>

GT_INLINE void convert_tile(gt_conversion conversion, const gt_job *shared_job,
                            uint32_t *restrict words, size_t count)
{
    const gt_job job = *shared_job; /* a copy cannot alias the words */
    const void *tables = gt_tables_of(conversion.output, &job);
    const uint32_t step = conversion.output == GT_POISSON_U32 ? 4 : conversion.words;
    for (size_t i = 0; i < count / step; ++i) {
        gt_convert(conversion, &job, tables, words + i * step, step);
    }
}

GT_INLINE void convert(const gt_job *job, uint32_t *words, size_t count)
{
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

void gt_copy_clipped(const gt_job *job, uint64_t offset, const uint32_t *words, uint32_t count)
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
    if (job->output != GT_UNIFORM_U32) {
        convert_at_level[job->vector_level](job, words, count);
    }
    gt_copy_clipped(job, offset, words, count);
}
