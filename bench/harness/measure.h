/* Measures one problem: admits the candidates that build and give the right output, races them,
 * and turns the outcome into rows. */
#ifndef GT_HARNESS_MEASURE_H
#define GT_HARNESS_MEASURE_H

#include "core/results.h"
#include "harness/ladder.h"
#include "harness/options.h"
#include "harness/progress.h"
#include "harness/worker.h"

typedef struct gt_measurement {
    const gt_sweep_options *options;
    gt_worker *worker;
    gt_progress *progress;
    size_t kernel; /* among the worker's */
    const gt_plan *plan;
    const gt_store *store; /* for hints; may be NULL */
    const gt_problem *problem;
    gt_shortlist shortlist;
    gt_incumbent incumbent; /* these three are as in gt_case */
    gt_incumbent arch_incumbent;
    bool inherited;
    gt_results other_models;   /* of this architecture */
    const gt_point *finalists; /* theirs */
    size_t finalist_count;
    double allowance_s; /* from when it is prepared; may be INFINITY */
    uint32_t max_remeasures;
    const gt_record *bans; /* the record that has them */
    /* For gt_confirm: these get a winner's checks, in place of whichever point wins now. */
    bool confirming;
    const gt_point *unchecked;
    size_t unchecked_count;
} gt_measurement;

/* For a runner that builds. Starts on the first candidates, and returns. The device need not be
 * known yet. */
void gt_measure_ahead(const gt_measurement *job);

/* Sets all of `result` but its variant and its sweep. The rows belong to the arena. */
bool gt_measure(const gt_measurement *job, gt_arena *arena, gt_case *result, gt_error *error);

#endif
