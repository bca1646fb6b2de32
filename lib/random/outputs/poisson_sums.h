/* The arithmetic that decides Poisson thresholds. It is only + - * / in a fixed order, so they are
 * the same on every machine.
 *
 * Each side of the mode is walked in steps from 1 to where weights no longer count. A
 * step's weight is the one before times a ratio, and the mode's is 1. Its tail is the sum of the
 * weights from the far end up to its own, in that order so that no small weight is lost. */
#ifndef GT_OUTPUTS_POISSON_SUMS_H
#define GT_OUTPUTS_POISSON_SUMS_H

#include <gridtune/kernel/poisson.h>

#include <stdbool.h>

enum { GT_BELOW_MODE, GT_ABOVE_MODE, GT_SIDES };
enum { GT_LOW, GT_HIGH, GT_BOUNDS };

/* Of each side. A kernel's argument holds a mark for each, and at the largest lambda one segment
 * nearly fills the 48 KiB of shared memory that every block may have. */
#define GT_POISSON_SEGMENTS 48U

/* What it takes to repeat a segment's steps without those of the others. */
typedef struct gt_poisson_mark {
    double weight_before;
    double tail_after[GT_BOUNDS];
} gt_poisson_mark;

/* If every segment was walked, the bounds are equal. */
typedef struct gt_poisson_outline {
    double lambda;
    double words_per_weight[GT_BOUNDS];
    uint32_t mode;
    uint32_t reach; /* in steps */
    uint32_t segment_steps;
    uint32_t segments;
    uint32_t walked_segments;   /* the inner ones. The others were estimated */
    uint32_t entries[GT_SIDES]; /* the steps whose thresholds are in the table */
    gt_poisson_mark marks[GT_POISSON_SEGMENTS][GT_SIDES];
} gt_poisson_outline;

typedef double gt_poisson_tails[GT_SIDES];

/* Gives each step's tails, which the caller frees, or NULL if memory runs out. With `may_estimate`
 * it is quicker, and only the outline is of use. */
gt_poisson_tails *gt_poisson_sum(double lambda, bool may_estimate, gt_poisson_outline *outline);
/* Writes the table's entries. */
void gt_poisson_round(const gt_poisson_outline *outline, gt_poisson_tails *tails,
                      uint32_t *last_word);

/* The step that passes the value 0 has the ratio 0, and any after it stay finite. */
GT_INLINE double gt_poisson_ratio(double lambda, uint32_t mode, int side, uint32_t step)
{
    const double numerator = side == GT_BELOW_MODE ? (int32_t)(mode + 1 - step) : lambda;
    const double denominator =
        side == GT_BELOW_MODE ? (lambda < 1 ? 1 : lambda) : (int32_t)(mode + step);
    return numerator / denominator;
}

GT_INLINE double gt_poisson_words_per_weight(const gt_poisson_tails first_tails)
{
    return 0x1p32 / (1 + first_tails[GT_BELOW_MODE] + first_tails[GT_ABOVE_MODE]);
}

/* Bounds the relative error of a mark's weight. Walking rounds twice a step, and estimating three
 * times, and once more a segment. */
GT_INLINE double gt_poisson_weight_error(const gt_poisson_outline *outline, uint32_t segment)
{
    const uint32_t estimated = segment - gt_min_u32(segment, outline->walked_segments);
    return 6 * 0x1p-53 * (outline->segment_steps * estimated);
}

/* Its whole part counts the words that give a value below the tail's inner edge. */
GT_INLINE double gt_poisson_threshold(double words_per_weight, int side, double tail)
{
    const double words = tail * words_per_weight;
    return (side == GT_BELOW_MODE ? words : 0x1p32 - words) + 0.5;
}

GT_INLINE uint32_t gt_poisson_last_word(double words_per_weight, int side, double tail)
{
    return (uint32_t)(gt_poisson_threshold(words_per_weight, side, tail) - 1);
}

GT_INLINE size_t gt_poisson_entry(size_t entries_below, int side, size_t step)
{
    return side == GT_BELOW_MODE ? entries_below - step : entries_below + step - 1;
}

#endif
