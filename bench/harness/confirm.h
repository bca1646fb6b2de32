/* A second look at a choice that is new or has changed, some time after it was made. */
#ifndef GT_HARNESS_CONFIRM_H
#define GT_HARNESS_CONFIRM_H

#include "harness/measure.h"

/* A case's row for this model, and its row for the architecture. */
enum { GT_OWN_ROW, GT_ARCH_ROW, GT_ROW_KINDS };
typedef struct gt_choices {
    gt_point points[GT_ROW_KINDS];
} gt_choices;

/* The first of the results is this model's. */
gt_choices gt_choices_in(gt_results results, const gt_problem *problem);

typedef struct gt_change {
    const gt_case *measured; /* that led to it */
    gt_choices before;
    gt_choices after;
    gt_point checked; /* has had a winner's checks already */
} gt_change;

/* Checks the new choices as winners, and times them beside the old ones and the default. `job` says
 * what and where to measure. Sets whether the change holds, and the rows of what was run. */
bool gt_confirm(gt_measurement job, gt_arena *arena, const gt_change *change, gt_case *again,
                bool *holds, gt_error *error);

#endif
