#include "harness/confirm.h"
#include "core/choice.h"

#include <math.h>

/* A row that was not chosen for being faster may seem this much slower than it did. */
#define LEEWAY 1.05

gt_choices gt_choices_in(gt_results results, const gt_problem *problem)
{
    gt_choices choices;
    for (size_t kind = 0; kind < GT_ROW_KINDS; ++kind) {
        const gt_results models = {results.records, kind == GT_OWN_ROW ? 1 : results.count};
        choices.points[kind] =
            gt_choose(models, problem->variants[0], problem->rung, &problem->baseline).point;
    }
    return choices;
}

/* A point's time over its rival's, or 0 if either has none. */
static double ratio_in(const gt_case *measured, const gt_point *point, const gt_point *rival)
{
    const gt_row *row = gt_case_row(measured, point);
    const gt_row *other = gt_case_row(measured, rival);
    return gt_row_usable(row) && gt_row_usable(other)
               ? row->timing.median_us / other->timing.median_us
               : 0;
}

/* It need not gain as much again, or the noise of this second look would decide. */
static bool still_beats(const gt_change *change, const gt_case *again, const gt_point *point,
                        const gt_point *rival)
{
    const double first = ratio_in(change->measured, point, rival);
    return first == 0 ||
           ratio_in(again, point, rival) <= (first < 1 / (1 + GT_MIN_GAIN) ? 1 : LEEWAY * first);
}

bool gt_confirm(gt_measurement job, gt_arena *arena, const gt_change *change, gt_case *again,
                bool *holds, gt_error *error)
{
    gt_point baseline = job.problem->baseline;
    const gt_point *after = change->after.points;
    const gt_point *before = change->before.points;
    gt_point field[2 * GT_ROW_KINDS];
    gt_point unchecked[GT_ROW_KINDS];
    job.shortlist = (gt_shortlist){&baseline, 1, false};
    job.finalists = field;
    job.confirming = true;
    job.unchecked = unchecked;
    job.allowance_s = INFINITY;
    for (size_t kind = 0; kind < GT_ROW_KINDS; ++kind) {
        const gt_point *pair[] = {&after[kind], &before[kind]};
        for (size_t i = 0; i < 2; ++i) {
            if (gt_row_usable(gt_case_row(change->measured, pair[i]))) {
                field[job.finalist_count++] = *pair[i];
            }
        }
        if (gt_point_compare(&after[kind], &change->checked) != 0) {
            unchecked[job.unchecked_count++] = after[kind];
        }
    }
    if (!gt_measure(&job, arena, again, error)) {
        return false;
    }
    const bool as_timed = job.options->accept_noise;
    *holds = as_timed || !gt_worker_was_shared(job.worker);
    for (size_t kind = 0; kind < GT_ROW_KINDS; ++kind) {
        const gt_point *point = &after[kind];
        *holds &= gt_row_usable(gt_case_row(again, point)) ||
                  !gt_row_usable(gt_case_row(change->measured, point));
        *holds &= as_timed || (still_beats(change, again, point, &baseline) &&
                               still_beats(change, again, point, &before[kind]));
    }
    return true;
}
