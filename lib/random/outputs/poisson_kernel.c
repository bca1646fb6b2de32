/* A block repeats the steps of one side of one segment. If the marks are estimates, it does so from
 * both bounds. Rounding is monotonic, so where those give the same thresholds they are right.
 * Otherwise the block walks every segment by itself. */
#include "random/outputs/poisson_kernel.h"

#include <gridtune/kernel/threads.h>

/* A chain is a run of steps that one thread takes, and has that thread's number. */
typedef struct chain_ends {
    double weight, tail;
} chain_ends;

GT_BODY gt_poisson_scratch *scratch_of(gt_place place)
{
    return (gt_poisson_scratch *)place.shared;
}

GT_BODY double *steps_of(const gt_poisson_outline *outline, gt_place place, uint32_t chain)
{
    return (double *)(scratch_of(place) + 1) + (size_t)chain * outline->segment_steps;
}

/* Leaves each chain's tails in shared memory. A chain's thread passes the weight before the segment
 * and the tail after it, and gets back those at the opposite ends. Chain 0 is on `side`, and chain
 * 1 on `second_side`. */
GT_BODY chain_ends take_steps(const gt_poisson_outline *outline, gt_place place, uint32_t segment,
                              int side, int second_side, chain_ends ends)
{
    const uint32_t chains = gt_poisson_chains(outline);
    const uint32_t before = segment * outline->segment_steps;
    const uint32_t count = gt_min_u32(outline->segment_steps, outline->reach - before);
    for (uint32_t i = place.thread; i < chains * count; i += place.block_size) {
        const uint32_t chain = i >= count;
        const uint32_t step = i - chain * count;
        steps_of(outline, place, chain)[step] = gt_poisson_ratio(
            outline->lambda, outline->mode, chain ? second_side : side, before + 1 + step);
    }
    gt_block_barrier();
    if (place.thread < chains) {
        double *steps = steps_of(outline, place, place.thread);
        GT_UNROLL_BY(16)
        for (uint32_t i = 0; i < count; ++i) {
            steps[i] = ends.weight *= steps[i];
        }
        GT_UNROLL_BY(16)
        for (double *step = steps + count; step != steps; --step) {
            step[-1] = ends.tail += step[-1];
        }
    }
    gt_block_barrier();
    return ends;
}

/* Walks both sides, and leaves this segment's tails in the chain with each side's number. Gives the
 * words per weight. */
GT_BODY double walk_all(const gt_poisson_outline *outline, gt_place place, uint32_t segment)
{
    gt_poisson_scratch *scratch = scratch_of(place);
    const bool has_chain = place.thread < GT_SIDES;
    chain_ends ends = {1, 0};
    chain_ends own = {0, 0};
    for (uint32_t i = 0; i < outline->segments; ++i) {
        if (has_chain) {
            scratch->weights_before[i][place.thread] = ends.weight;
        }
        ends.weight = take_steps(outline, place, i, GT_BELOW_MODE, GT_ABOVE_MODE, ends).weight;
    }
    for (uint32_t i = outline->segments; i-- > 0;) {
        ends.weight = has_chain ? scratch->weights_before[i][place.thread] : 0;
        own = i == segment ? ends : own;
        ends.tail = take_steps(outline, place, i, GT_BELOW_MODE, GT_ABOVE_MODE, ends).tail;
    }
    if (has_chain) {
        scratch->first_tails[place.thread] = ends.tail;
    }
    (void)take_steps(outline, place, segment, GT_BELOW_MODE, GT_ABOVE_MODE, own);
    return gt_poisson_words_per_weight(scratch->first_tails);
}

GT_BODY bool do_bounds_agree(const gt_poisson_outline *outline, gt_place place, int side,
                             uint32_t count)
{
    for (uint32_t i = place.thread; i < count; i += place.block_size) {
        uint32_t words[GT_BOUNDS];
        for (uint32_t bound = 0; bound < GT_BOUNDS; ++bound) {
            words[bound] = gt_poisson_last_word(outline->words_per_weight[bound], side,
                                                steps_of(outline, place, bound)[i]);
        }
        if (words[GT_LOW] != words[GT_HIGH]) {
            scratch_of(place)->is_in_doubt = true;
        }
    }
    gt_block_barrier();
    return !scratch_of(place)->is_in_doubt;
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
    const uint32_t before = gt_min_u32(segment * outline->segment_steps, outline->entries[side]);
    const uint32_t count = gt_min_u32(outline->segment_steps, outline->entries[side] - before);
    const gt_poisson_mark *mark = &outline->marks[segment][side];
    const double error = gt_poisson_weight_error(outline, segment);
    const bool is_high = place.thread == GT_HIGH;
    const chain_ends ends = {mark->weight_before * (is_high ? 1 + error : 1 - error),
                             mark->tail_after[is_high ? GT_HIGH : GT_LOW]};
    if (place.thread == 0) {
        scratch_of(place)->is_in_doubt = false;
    }
    (void)take_steps(outline, place, segment, side, side, ends);
    double words_per_weight = outline->words_per_weight[GT_LOW];
    const double *tails = steps_of(outline, place, GT_LOW);
    if (gt_poisson_chains(outline) > 1 && !do_bounds_agree(outline, place, side, count)) {
        words_per_weight = walk_all(outline, place, segment);
        tails = steps_of(outline, place, (uint32_t)side);
    }
    gt_wait_for_earlier_work();
    for (uint32_t i = place.thread; i < count; i += place.block_size) {
        job->last_word[gt_poisson_entry(outline->entries[GT_BELOW_MODE], side, before + 1 + i)] =
            gt_poisson_last_word(words_per_weight, side, tails[i]);
    }
    write_blanks(job, place);
}

GT_KERNEL(gt_poisson_table, gt_poisson_job, GT_POISSON_BLOCK_SIZE, write_table(job, place))

GT_EXPORT const void *gt_poisson_kernel_gpu(void)
{
    return (const void *)gt_poisson_table;
}
