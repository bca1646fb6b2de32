/* Each step waits for the one before, so a step's latency sets the time. Both sides therefore
 * advance in one vector, and the divisions run ahead in wider ones.
 *
 * Over a quarter of the steps lie past the table, and matter only through their sum. Bounds on it
 * are quick to find. Rounding is monotonic, so where both bounds lead to the same thresholds, the
 * sum itself does too. Otherwise, which is rare, every step is taken. */
#include "random/outputs/poisson_sums.h"

#include <gridtune/kernel/threads.h>

#include <stdbool.h>
#include <stdlib.h>

#define BATCH_STEPS 8U
#define LANES 16U
/* Fewer are quicker to take than to bound. */
#define LEAST_SKIPPED_STEPS 256U

typedef double both_sides __attribute__((vector_size(sizeof(gt_poisson_tails)), may_alias));

typedef struct tail_bounds {
    both_sides low, high;
} tail_bounds;

typedef struct descent {
    double product;
    double sum; /* of the products before each factor, so its first term is 1 */
} descent;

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

/* Multiplies top / lambda, (top - 1) / lambda and so on, for a multiple of LANES factors. */
GT_HOST_VECTOR static descent descend(double lambda, uint32_t top, uint32_t count)
{
    const uint32_t lane_count = count / LANES;
    const double inverse = 1 / lambda;
    double numerators[LANES];
    double products[LANES];
    double sums[LANES];
    for (uint32_t lane = 0; lane < LANES; ++lane) {
        numerators[lane] = (int32_t)(top - lane * lane_count);
        products[lane] = 1;
        sums[lane] = 0;
    }
    for (uint32_t i = 0; i < lane_count; ++i) {
        GT_SIMD
        for (uint32_t lane = 0; lane < LANES; ++lane) {
            sums[lane] += products[lane];
            products[lane] *= numerators[lane] * inverse;
            numerators[lane] -= 1;
        }
    }
    descent whole = {1, 0};
    for (uint32_t lane = 0; lane < LANES; ++lane) {
        whole.sum += whole.product * sums[lane];
        whole.product *= products[lane];
    }
    return whole;
}

/* Bounds the tail of the `skipped` steps after the last, which has this weight. Above the mode it
 * walks inwards, to need no division. */
static tail_bounds bound_skipped(const gt_poisson_outline *outline, uint32_t skipped,
                                 both_sides weight)
{
    const descent below = descend(outline->lambda, outline->mode - outline->steps, skipped);
    const descent above =
        descend(outline->lambda, outline->mode + outline->steps + skipped, skipped);
    const both_sides tail =
        weight * (both_sides){below.sum - 1 + below.product, above.sum / above.product};
    /* Taking a step rounds 3 times, and the estimate fewer than 8 times for each. */
    const double error = 16 * 0x1p-53 * skipped;
    return (tail_bounds){tail * (1 - error), tail * (1 + error)};
}

static bool have_met(tail_bounds tail)
{
    return tail.low[GT_BELOW_MODE] == tail.high[GT_BELOW_MODE] &&
           tail.low[GT_ABOVE_MODE] == tail.high[GT_ABOVE_MODE];
}

/* Replaces weights by the tails' lower bounds, and notes the marks. Gives the first step for which
 * it wrote upper bounds, which it does until the two meet, or 0 if they never do. */
static size_t find_tails(gt_poisson_outline *outline, tail_bounds tail, both_sides *steps,
                         both_sides *highs)
{
    size_t step = outline->steps;
    size_t first_apart = step + 1;
    for (size_t segment = (step - 1) / outline->segment_steps + 1; segment-- > 0;) {
        const size_t before = segment * outline->segment_steps;
        for (int side = 0; side < GT_SIDES; ++side) {
            outline->marks[segment][side] = (gt_poisson_mark){steps[before][side], tail.low[side]};
        }
        if (have_met(tail)) {
#pragma GCC unroll 4
            for (; step > before; --step) {
                steps[step] = tail.low += steps[step];
            }
            tail.high = tail.low;
        } else {
#pragma GCC unroll 4
            for (; step > before; --step) {
                const both_sides weight = steps[step];
                steps[step] = tail.low += weight;
                highs[step] = tail.high += weight;
            }
            first_apart = before + 1;
        }
    }
    return have_met(tail) ? first_apart : 0;
}

GT_HOST_VECTOR static bool round_alike(double words_per_weight, gt_poisson_tails *lows,
                                       gt_poisson_tails *highs, size_t count)
{
    uint32_t differences = 0;
    for (size_t i = 0; i < count; ++i) {
        GT_UNROLL
        for (int side = 0; side < GT_SIDES; ++side) {
            const double to_fit = side == GT_ABOVE_MODE; /* only there can a threshold be 2^32 */
            differences |=
                (uint32_t)(gt_poisson_threshold(words_per_weight, side, lows[i][side]) - to_fit) ^
                (uint32_t)(gt_poisson_threshold(words_per_weight, side, highs[i][side]) - to_fit);
        }
    }
    return differences == 0;
}

/* Takes all but the last `skipped` steps. Returns whether that settles every threshold. */
static bool walk(gt_poisson_outline *outline, uint32_t reach, uint32_t skipped,
                 gt_poisson_tails *tails, gt_poisson_tails *highs)
{
    both_sides *steps = (both_sides *)tails;
    outline->steps = reach - skipped;
    outline->segment_steps = gt_max_u32((outline->steps - 1) / GT_POISSON_SEGMENTS + 1, 16);
    find_weights(outline->lambda, outline->mode, outline->steps, tails);
    const tail_bounds far = skipped > 0 ? bound_skipped(outline, skipped, steps[outline->steps])
                                        : (tail_bounds){{0, 0}, {0, 0}};
    const size_t apart = find_tails(outline, far, steps, (both_sides *)highs);
    outline->words_per_weight = 0x1p32 / (1 + tails[1][GT_BELOW_MODE] + tails[1][GT_ABOVE_MODE]);
    return apart > 0 && round_alike(outline->words_per_weight, tails + apart, highs + apart,
                                    outline->steps + 1 - apart);
}

/* The first step whose threshold has reached an end of the words' range. */
static uint32_t first_spent_step(const gt_poisson_outline *outline, gt_poisson_tails *tails,
                                 int side)
{
    uint32_t low = 1;
    uint32_t high = outline->steps;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        const double threshold =
            gt_poisson_threshold(outline->words_per_weight, side, tails[middle][side]);
        if (threshold < 1 || threshold >= 0x1p32) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

gt_poisson_tails *gt_poisson_sum(double lambda, gt_poisson_outline *outline)
{
    const double deviation = sqrt(lambda);
    const uint32_t reach = 32 + (uint32_t)(9 * deviation);
    /* Every table ends within 6.4 deviations and 32 steps. */
    const uint32_t past_table = (uint32_t)(2.6 * deviation) / LANES * LANES;
    const size_t room = ((size_t)reach / BATCH_STEPS + 2) * BATCH_STEPS;
    gt_poisson_tails *tails = aligned_alloc(BATCH_STEPS * sizeof *tails, 2 * room * sizeof *tails);
    if (!tails) {
        return NULL;
    }
    *outline = (gt_poisson_outline){.lambda = lambda, .mode = (uint32_t)lambda};
    if (past_table < LEAST_SKIPPED_STEPS ||
        !walk(outline, reach, past_table, tails, tails + room)) {
        (void)walk(outline, reach, 0, tails, tails + room);
    }
    /* No word gives a value whose threshold is 0, and the last word gives the one with 2^32. */
    outline->entries[GT_BELOW_MODE] = first_spent_step(outline, tails, GT_BELOW_MODE) - 1;
    outline->entries[GT_ABOVE_MODE] = first_spent_step(outline, tails, GT_ABOVE_MODE);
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
                gt_poisson_last_word(outline->words_per_weight, side, tails[step][side]);
        }
    }
}

void gt_poisson_round(const gt_poisson_outline *outline, gt_poisson_tails *tails,
                      uint32_t *last_word)
{
    round_tails(outline, tails, last_word);
}
