/* The choice rule for headers that hold one configuration per generator and architecture. */
#include "formats/rocrand/import.h"

#include <math.h>

/* Throughputs became times by a division, which must not decide a tie or the limit. */
static const double rounding = 1e-9;

typedef struct reference {
    const gt_row *row; /* NULL for a case in which nothing ran, which then does not count */
    bool is_default;
} reference;

typedef struct model {
    const gt_record *record;
    reference *references;     /* by case */
    const gt_case *candidates; /* any case that counts, since a winner is in all of them */
    double best;
} model;

/* The mean logarithm of its speed-ups. It is minus infinity if the point lacks a case or, where
 * `guarded`, loses too much to the default on one. */
static double score(const model *on, const gt_point *point, bool guarded)
{
    double sum = 0;
    size_t count = 0;
    for (size_t i = 0; i < on->record->case_count; i++) {
        const reference *against = &on->references[i];
        if (!against->row) {
            continue;
        }
        const gt_row *row = gt_case_row(&on->record->cases[i], point);
        if (!gt_row_usable(row)) {
            return -INFINITY;
        }
        const double ratio = against->row->timing.median_us / row->timing.median_us;
        if (guarded && against->is_default && ratio < 1 - GT_MAX_OVERALL_LOSS - rounding) {
            return -INFINITY;
        }
        sum += log(ratio);
        count++;
    }
    return sum / (double)count;
}

static model model_of(gt_arena *arena, const gt_record *record, const gt_point *baseline)
{
    model made = {record, GT_NEW(arena, reference, record->case_count), NULL, -INFINITY};
    for (size_t i = 0; i < record->case_count; i++) {
        const gt_row *row = gt_case_row(&record->cases[i], baseline);
        made.references[i] = gt_row_usable(row)
                                 ? (reference){row, true}
                                 : (reference){gt_best_row(&record->cases[i]), false};
        made.candidates = made.references[i].row ? &record->cases[i] : made.candidates;
    }
    for (size_t i = 0; made.candidates && i < made.candidates->row_count; i++) {
        made.best = fmax(made.best, score(&made, &made.candidates->rows[i].point, true));
    }
    made.best = isfinite(made.best) ? made.best : 0;
    return made;
}

/* How far it is behind a model's best, at worst, as a logarithm. */
static double shortfall(const model *models, size_t count, const gt_point *point, bool guarded)
{
    double worst = count ? -INFINITY : INFINITY;
    for (size_t i = 0; i < count; i++) {
        worst = fmax(worst, models[i].best - score(&models[i], point, guarded));
    }
    return worst;
}

gt_choice gt_choose_overall(gt_results group, const gt_point *baseline, gt_incumbent entry)
{
    gt_arena arena = {0};
    model *models = GT_NEW(&arena, model, group.count);
    size_t count = 0;
    for (size_t i = 0; i < group.count; i++) {
        models[count] = model_of(&arena, &group.records[i], baseline);
        count += models[count].candidates != NULL;
    }
    double least = shortfall(models, count, baseline, true);
    const bool default_measured = isfinite(least);
    gt_choice choice = {.point = *baseline,
                        .reason = default_measured ? GT_REASON_DEFAULT_BEST_OVERALL
                                                   : GT_REASON_NOTHING_WORKS};
    for (size_t i = 0; count && i < models->candidates->row_count; i++) {
        const gt_point *point = &models->candidates->rows[i].point;
        const double behind = shortfall(models, count, point, true);
        if (behind < least - rounding) {
            least = behind;
            choice.point = *point;
            choice.reason =
                default_measured ? GT_REASON_BEST_OVERALL : GT_REASON_BEST_WITHOUT_DEFAULT;
        }
    }
    if (entry.exists && gt_point_compare(&entry.point, &choice.point) != 0) {
        const double held = shortfall(models, count, &entry.point, false);
        if (held <= least + log1p(GT_MIN_GAIN) + rounding) {
            const bool regresses =
                isfinite(held) && !isfinite(shortfall(models, count, &entry.point, true));
            choice.point = entry.point;
            choice.reason = regresses ? GT_REASON_UNEVEN_ENTRY_HOLDS : GT_REASON_ENTRY_HOLDS;
        } else {
            choice.dropped_incumbent = !isfinite(held);
        }
    }
    gt_arena_free(&arena);
    return choice;
}
