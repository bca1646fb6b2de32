#include "random/outputs/poisson_kernel.h"

#include <gridtune/kernel/threads.h>

/* Turns a segment's ratios into its tails. */
GT_BODY void repeat_steps(gt_poisson_mark mark, double *steps, uint32_t count)
{
    double weight = mark.weight_before;
    double tail = mark.tail_after;
    GT_UNROLL_BY(16)
    for (uint32_t i = 0; i < count; ++i) {
        steps[i] = weight *= steps[i];
    }
    GT_UNROLL_BY(16)
    for (double *step = steps + count; step != steps; --step) {
        step[-1] = tail += step[-1];
    }
}

GT_BODY void write_blanks(const gt_poisson_job *job, gt_place place)
{
    const uint32_t size = job->outline.entries[GT_BELOW_MODE] + job->outline.entries[GT_ABOVE_MODE];
    const uint32_t thread = place.block * place.block_size + place.thread;
    const uint32_t threads = place.grid_size * place.block_size;
    for (uint32_t i = thread; i < GT_POISSON_GUIDE_WORDS; i += threads) {
        job->guide[i] = 0;
    }
    for (uint32_t i = size + thread; i < job->window; i += threads) {
        job->last_word[i] = UINT32_MAX;
    }
}

GT_BODY void write_table(const gt_poisson_job *job, gt_place place)
{
    const gt_poisson_outline *outline = &job->outline;
    const int side = (int)(place.block % GT_SIDES);
    const uint32_t segment = place.block / GT_SIDES;
    const uint32_t first = segment * outline->segment_steps + 1;
    const uint32_t count = gt_min_u32(outline->segment_steps, outline->steps + 1 - first);
    double *steps = (double *)place.shared;
    for (uint32_t i = place.thread; i < count; i += place.block_size) {
        steps[i] = gt_poisson_ratio(outline->lambda, outline->mode, side, first + i);
    }
    gt_block_barrier();
    if (place.thread == 0) {
        repeat_steps(outline->marks[segment][side], steps, count);
    }
    gt_block_barrier();
    gt_wait_for_earlier_work();
    for (uint32_t i = place.thread; i < count && first + i <= outline->entries[side];
         i += place.block_size) {
        job->last_word[gt_poisson_entry(outline->entries[GT_BELOW_MODE], side, first + i)] =
            gt_poisson_last_word(outline->words_per_weight, side, steps[i]);
    }
    write_blanks(job, place);
}

GT_KERNEL(gt_poisson_table, gt_poisson_job, GT_POISSON_BLOCK_SIZE, write_table(job, place))

GT_EXPORT const void *gt_poisson_kernel_gpu(void)
{
    return (const void *)gt_poisson_table;
}
