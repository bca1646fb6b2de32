/* The choice rule for headers that hold one configuration per generator. */
#include "formats/rocrand/import.h"

#include <math.h>

/* Throughputs became times by a division, which must not decide a tie or the limit. */
static const double rounding = 1e-9;

typedef struct reference {
    const gt_row *row; /* NULL for a case in which nothing ran, which then does not count */
    bool is_default;
} reference;

/* The sum of the logarithms of its speed-ups, or minus infinity if it may not be chosen. */
static double score(const gt_record *record, const reference *references, const gt_point *point)
{
    double sum = 0;
    for (size_t i = 0; i < record->case_count; i++) {
        if (!references[i].row) {
            continue;
        }
        const gt_row *row = gt_case_row(&record->cases[i], point);
        if (!gt_row_usable(row)) {
            return -INFINITY;
        }
        const double ratio = references[i].row->timing.median_us / row->timing.median_us;
        if (references[i].is_default && ratio < 1 - GT_MAX_OVERALL_LOSS - rounding) {
            return -INFINITY;
        }
        sum += log(ratio);
    }
    return sum;
}

gt_choice gt_choose_overall(const gt_record *record, const gt_point *baseline)
{
    gt_arena arena = {0};
    reference *references = GT_NEW(&arena, reference, record->case_count);
    const gt_case *candidates = NULL; /* any case that counts, since a winner is in all of them */
    for (size_t i = 0; i < record->case_count; i++) {
        const gt_row *row = gt_case_row(&record->cases[i], baseline);
        references[i] = gt_row_usable(row) ? (reference){row, true}
                                           : (reference){gt_best_row(&record->cases[i]), false};
        candidates = references[i].row ? &record->cases[i] : candidates;
    }
    double best = candidates ? score(record, references, baseline) : -INFINITY;
    const bool default_measured = isfinite(best);
    gt_choice choice = {.point = *baseline,
                        .reason = default_measured ? GT_REASON_DEFAULT_BEST_OVERALL
                                                   : GT_REASON_NOTHING_WORKS};
    for (size_t i = 0; candidates && i < candidates->row_count; i++) {
        const double candidate = score(record, references, &candidates->rows[i].point);
        if (candidate > best + rounding) {
            best = candidate;
            choice.point = candidates->rows[i].point;
            choice.reason =
                default_measured ? GT_REASON_BEST_OVERALL : GT_REASON_BEST_WITHOUT_DEFAULT;
        }
    }
    gt_arena_free(&arena);
    return choice;
}
