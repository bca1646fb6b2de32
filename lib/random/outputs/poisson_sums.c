/* Each step waits for the one before, so a step's latency sets the time. Both sides therefore
 * advance in one vector, and the divisions run ahead in wider ones.
 *
 * The outer segments weigh so little that their rounding errors seldom move a threshold. They can
 * be estimated side by side, with bounds on how far a walk would differ. */
#include "random/outputs/poisson_sums.h"

#include <gridtune/kernel/threads.h>

#include <stdlib.h>
#include <string.h>

#define BATCH_STEPS 8U
#define LANES 16U
/* Below the first a walk is quick. Above the second both bounds do not fit in shared memory. */
#define LEAST_ESTIMATED_LAMBDA 2e4
#define MOST_ESTIMATED_LAMBDA 2e8

typedef double both_sides __attribute__((vector_size(sizeof(gt_poisson_tails)), may_alias));

/* Of each segment's factors: top / lambda, (top - 1) / lambda and so on. */
typedef struct descents {
    double products[GT_POISSON_SEGMENTS + LANES];
    double sums[GT_POISSON_SEGMENTS + LANES]; /* of the products before each factor */
} descents;

GT_INLINE void find_ratios(double lambda, uint32_t mode, uint32_t first, gt_poisson_tails *ratios)
{
    GT_SIMD
    for (uint32_t i = 0; i < BATCH_STEPS; ++i) {
        ratios[i][GT_BELOW_MODE] = gt_poisson_ratio(lambda, mode, GT_BELOW_MODE, first + i);
        ratios[i][GT_ABOVE_MODE] = gt_poisson_ratio(lambda, mode, GT_ABOVE_MODE, first + i);
    }
}

/* Writes up to two batches past the last step. */
GT_HOST_VECTOR static void find_weights(double lambda, uint32_t mode, uint32_t last,
                                        gt_poisson_tails *steps)
{
    both_sides weight = {1, 1};
    find_ratios(lambda, mode, 0, steps);
    *(both_sides *)steps = weight;
    for (uint32_t first = 0; first <= last; first += BATCH_STEPS) {
        both_sides *batch = (both_sides *)steps + first;
        find_ratios(lambda, mode, first + BATCH_STEPS, steps + first + BATCH_STEPS);
        GT_UNROLL
        for (uint32_t i = 0; i < BATCH_STEPS; ++i) {
            batch[i] = weight *= batch[i];
        }
    }
}

/* Above the mode it goes inwards, so that neither side needs a division. */
GT_HOST_VECTOR static void descend(const gt_poisson_outline *outline, int side, descents *found)
{
    const uint32_t steps = outline->segment_steps;
    const double inverse = 1 / outline->lambda;
    for (uint32_t first = outline->walked_segments; first < outline->segments; first += LANES) {
        double numerators[LANES];
        double products[LANES];
        double sums[LANES];
        for (uint32_t lane = 0; lane < LANES; ++lane) {
            const uint32_t before = (first + lane) * steps;
            numerators[lane] = (int32_t)(side == GT_BELOW_MODE ? outline->mode - before
                                                               : outline->mode + before + steps);
            products[lane] = 1;
            sums[lane] = 0;
        }
        for (uint32_t i = 0; i < steps; ++i) {
            GT_SIMD
            for (uint32_t lane = 0; lane < LANES; ++lane) {
                sums[lane] += products[lane];
                products[lane] *= numerators[lane] * inverse;
                numerators[lane] -= 1;
            }
        }
        memcpy(found->products + first, products, sizeof products);
        memcpy(found->sums + first, sums, sizeof sums);
    }
}

/* Notes the marks of the segments that were not walked, and the tail after those that were. */
static void estimate_side(gt_poisson_outline *outline, int side, double weight)
{
    const uint32_t walked = outline->walked_segments;
    descents found;
    double sums[GT_POISSON_SEGMENTS];
    descend(outline, side, &found);
    for (uint32_t i = walked; i < outline->segments; ++i) {
        outline->marks[i][side].weight_before = weight;
        if (side == GT_BELOW_MODE) {
            sums[i] = weight * (found.sums[i] - 1 + found.products[i]);
            weight *= found.products[i];
        } else {
            weight /= found.products[i];
            sums[i] = weight * found.sums[i];
        }
    }
    double tail = 0;
    double error = 0;
    for (uint32_t i = outline->segments; i-- > walked;) {
        /* A weight's error, as much again for the sums of the estimate and of a walk, and all of
         * the last segment, which may pass the reach. */
        tail += sums[i];
        error +=
            sums[i] * (2 * gt_poisson_weight_error(outline, i + 1) + (i + 1 == outline->segments));
        outline->marks[i - 1][side].tail_after[GT_LOW] = tail - error;
        outline->marks[i - 1][side].tail_after[GT_HIGH] = tail + error;
    }
}

/* Replaces the walked steps' weights by their tails' lower bounds, and notes their marks. Rounding
 * is monotonic, so bounds stay bounds. */
static void find_tails(gt_poisson_outline *outline, both_sides *steps, size_t step)
{
    const gt_poisson_mark *last = outline->marks[outline->walked_segments - 1];
    both_sides low = {last[0].tail_after[GT_LOW], last[1].tail_after[GT_LOW]};
    both_sides high = {last[0].tail_after[GT_HIGH], last[1].tail_after[GT_HIGH]};
    for (size_t segment = outline->walked_segments; segment-- > 0;) {
        const size_t before = segment * outline->segment_steps;
        for (int side = 0; side < GT_SIDES; ++side) {
            outline->marks[segment][side] =
                (gt_poisson_mark){steps[before][side], {low[side], high[side]}};
        }
#pragma GCC unroll 4
        for (; step > before; --step) {
            high += steps[step];
            steps[step] = low += steps[step];
        }
    }
    outline->words_per_weight[GT_LOW] =
        gt_poisson_words_per_weight((gt_poisson_tails){high[0], high[1]});
    outline->words_per_weight[GT_HIGH] =
        gt_poisson_words_per_weight((gt_poisson_tails){low[0], low[1]});
}

static void walk(gt_poisson_outline *outline, uint32_t segments, gt_poisson_tails *tails)
{
    const uint32_t steps = gt_min_u32(segments * outline->segment_steps, outline->reach);
    outline->walked_segments = segments;
    find_weights(outline->lambda, outline->mode, steps, tails);
    for (int side = 0; side < GT_SIDES; ++side) {
        outline->marks[segments - 1][side] = (gt_poisson_mark){0};
        if (segments < outline->segments) {
            estimate_side(outline, side, tails[steps][side]);
        }
    }
    find_tails(outline, (both_sides *)tails, steps);
}

/* Whether the tail's threshold has reached an end of the words' range. */
static bool is_spent(const gt_poisson_outline *outline, int side, double tail)
{
    const double threshold = gt_poisson_threshold(outline->words_per_weight[GT_LOW], side, tail);
    return threshold < 1 || threshold >= 0x1p32;
}

static uint32_t first_spent_step(const gt_poisson_outline *outline, int side,
                                 gt_poisson_tails *tails)
{
    uint32_t low = 1;
    uint32_t high = outline->reach;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (is_spent(outline, side, tails[middle][side])) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

/* The same from the marks, or 0 if they leave it in doubt. */
static uint32_t estimate_first_spent_step(const gt_poisson_outline *outline, int side)
{
    const double margin = 1 + 1e-6; /* over ten times the relative error of these tails */
    uint32_t segment = outline->walked_segments;
    while (!is_spent(outline, side, outline->marks[segment][side].tail_after[GT_HIGH] * margin)) {
        ++segment;
    }
    double weight = outline->marks[segment][side].weight_before;
    double tail = outline->marks[segment - 1][side].tail_after[GT_LOW];
    uint32_t step = segment * outline->segment_steps + 1;
    for (; !is_spent(outline, side, tail * (1 / margin)); ++step) {
        weight *= gt_poisson_ratio(outline->lambda, outline->mode, side, step);
        tail -= weight;
    }
    return is_spent(outline, side, tail * margin) ? step : 0;
}

/* Out to 3.4 deviations at lambda 400,000, and further as there are more thresholds. The bounds
 * then settle all of them for about 199 lambdas in 200. */
static uint32_t segments_to_walk(const gt_poisson_outline *outline)
{
    const double deviations = sqrt(2 * log(outline->lambda / 1300));
    return (uint32_t)(deviations * sqrt(outline->lambda) / outline->segment_steps) + 1;
}

gt_poisson_tails *gt_poisson_sum(double lambda, bool may_estimate, gt_poisson_outline *outline)
{
    const uint32_t reach = 32 + (uint32_t)(9 * sqrt(lambda));
    const size_t batch_bytes = BATCH_STEPS * sizeof(gt_poisson_tails);
    gt_poisson_tails *tails = aligned_alloc(batch_bytes, batch_bytes * (reach / BATCH_STEPS + 2));
    if (!tails) {
        return NULL;
    }
    const uint32_t steps = gt_max_u32((reach - 1) / GT_POISSON_SEGMENTS + 1, 16);
    *outline = (gt_poisson_outline){.lambda = lambda,
                                    .mode = (uint32_t)lambda,
                                    .reach = reach,
                                    .segment_steps = steps,
                                    .segments = (reach - 1) / steps + 1};
    uint32_t below = 0;
    uint32_t above = 0;
    if (may_estimate && lambda >= LEAST_ESTIMATED_LAMBDA && lambda <= MOST_ESTIMATED_LAMBDA) {
        walk(outline, segments_to_walk(outline), tails);
        below = estimate_first_spent_step(outline, GT_BELOW_MODE);
        above = estimate_first_spent_step(outline, GT_ABOVE_MODE);
    }
    if (below == 0 || above == 0) {
        walk(outline, outline->segments, tails);
        below = first_spent_step(outline, GT_BELOW_MODE, tails);
        above = first_spent_step(outline, GT_ABOVE_MODE, tails);
    }
    /* No word gives a value whose threshold is 0, and the last word gives the one with 2^32. */
    outline->entries[GT_BELOW_MODE] = below - 1;
    outline->entries[GT_ABOVE_MODE] = above;
    return tails;
}

GT_HOST_VECTOR static void round_tails(const gt_poisson_outline *outline, gt_poisson_tails *tails,
                                       uint32_t *last_word)
{
    const size_t entries_below = outline->entries[GT_BELOW_MODE];
    GT_UNROLL
    for (int side = 0; side < GT_SIDES; ++side) {
        const size_t entries = outline->entries[side];
        for (size_t step = 1; step <= entries; ++step) {
            last_word[gt_poisson_entry(entries_below, side, step)] =
                gt_poisson_last_word(outline->words_per_weight[GT_LOW], side, tails[step][side]);
        }
    }
}

void gt_poisson_round(const gt_poisson_outline *outline, gt_poisson_tails *tails,
                      uint32_t *last_word)
{
    round_tails(outline, tails, last_word);
}
