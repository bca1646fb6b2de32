/* Takes the cases of one kernel through a sweep: measures each, confirms the choices that change,
 * tries again where the device was busy, and saves only what can be trusted. */
#ifndef GT_HARNESS_CASES_H
#define GT_HARNESS_CASES_H

#include "harness/measure.h"

/* Counts of cases. */
typedef struct gt_summary {
    size_t measured;
    size_t resumed;
    size_t unreached; /* for want of time */
    size_t failed;
    size_t broken; /* the default is wrong, or nothing works */
    size_t remeasures;
    size_t disturbed;
    size_t cut_short;
    double slowdown; /* of a device that was evenly slower than at its last sweep; or 0 */
    gt_exit failure; /* the gravest among the cases that failed */
} gt_summary;

typedef struct gt_sweep_state {
    const gt_sweep_options *options;
    gt_arena arena;
    gt_worker worker;
    gt_plan *plans;
    gt_journal journal;
    gt_progress progress;
    gt_summary cases;
    gt_error *error;
} gt_sweep_state;

/* Fails only if the sweep cannot go on. */
bool gt_sweep_kernel(gt_sweep_state *sweep, size_t kernel);

#endif
