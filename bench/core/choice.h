/* The choice rule: one configuration for a case, for one model or for all of an architecture's.
 * docs/reference/choosing.md explains it. */
#ifndef GT_CORE_CHOICE_H
#define GT_CORE_CHOICE_H

#include "core/results.h"
#include "core/statistics.h"

/* A gain counts only above both. */
#define GT_MIN_GAIN 0.02
#define GT_MIN_GAIN_US 0.5

typedef enum gt_reason {
    GT_REASON_FASTER,             /* a confirmed gain over the default */
    GT_REASON_REPLACES_INCUMBENT, /* a confirmed gain over the incumbent */
    GT_REASON_INCUMBENT_HOLDS,
    GT_REASON_DEFAULT_HOLDS,
    GT_REASON_DEFAULT_FAILED,     /* the best of those that work, since the default does not */
    GT_REASON_DEFAULT_UNMEASURED, /* the default, since nothing can be shown to beat it */
    GT_REASON_NOTHING_WORKS,      /* the default, since no candidate is ok everywhere */
    GT_REASON_NO_DEFAULT,         /* the fastest, since there is no default to beat */
    GT_REASON_BEST_OVERALL,       /* this and the rest are for rocRAND's headers */
    GT_REASON_BEST_WITHOUT_DEFAULT,
    GT_REASON_DEFAULT_BEST_OVERALL,
    GT_REASON_ENTRY_HOLDS,
    GT_REASON_UNEVEN_ENTRY_HOLDS
} gt_reason;

typedef struct gt_choice {
    gt_point point;
    gt_reason reason;
    bool dropped_incumbent; /* it failed, was not measured, or was slower than the default */
    double worst_loss;      /* its time over a model's best, at worst; 0 if it has no time */
} gt_choice;

/* `group` holds one kernel on one architecture, sorted, and in the terms of one description.
 * Records without the case are passed over; if none has it, the reason is
 * GT_REASON_DEFAULT_UNMEASURED. Only a row marked `confirmed` can displace a working default or
 * incumbent. */
gt_choice gt_choose(gt_results group, const char *variant, const char *rung,
                    const gt_point *baseline);

/* For a kernel with no default: the smallest worst loss among the points that work in every record
 * that has the case, or else the fallback. The records may be of any architectures. */
gt_choice gt_choose_fastest(gt_results records, const char *variant, const char *rung,
                            const gt_point *fallback);

/* The fastest usable row, or NULL. Confirmed rows come first, since the fastest of a race is also
 * the luckiest. */
const gt_row *gt_best_row(const gt_case *measured);

/* A point's time over a model's best, at worst. It is infinite if the point does not work on one,
 * and 0 if no record has the case. */
double gt_worst_loss(gt_results group, const char *variant, const char *rung,
                     const gt_point *point);

/* Every point that is confirmed for the case in some record, once and in order; of an import, only
 * the fastest. A sweep of another model measures these too. */
gt_point *gt_finalists(gt_arena *arena, gt_results group, const char *variant, const char *rung,
                       size_t *count);

#endif
