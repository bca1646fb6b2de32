/* Finds the fastest of some candidates with few samples, and then measures the finalists afresh.
 * It sees a device only through `sample`, so a simulated one will do. docs/reference/sweeping.md
 * explains. */
#ifndef GT_HARNESS_RACE_H
#define GT_HARNESS_RACE_H

#include "core/record.h"

/* A sample is a burst of calls about this long, so that timing it costs little. */
#define GT_SAMPLE_US 64.0

typedef struct gt_entrant {
    gt_row row;      /* it takes part while its outcome is `ok`; the race sets the timing */
    double check_us; /* one earlier timing, taken at another moment than the others' */
    bool anchor;     /* a finalist whatever its speed */
    bool checked_as_winner;
    double other_loss; /* as gt_worst_loss gives it for the other models; 0 if there are none */
} gt_entrant;

typedef struct gt_race {
    gt_entrant *entrants;
    size_t count;
    size_t to_beat; /* the incumbent, or else the default: the one to beat */
    bool settled;   /* it is an incumbent, and not an inherited one */
    bool exhaustive;
    bool thorough;       /* as in gt_plan */
    bool steady;         /* timings scatter so little that a short final often decides */
    bool brief;          /* the final has as few rounds as will do */
    uint32_t max_rounds; /* of the race, and again of the final */
    uint32_t max_remeasures;
    double allowance_s; /* may be INFINITY */
    uint32_t seed;

    /* Times the entrants listed, once each and in order, in bursts of `length_us`. It sets the
     * outcome of one that fails, and returns false if nothing more can be measured. */
    bool (*sample)(void *context, const size_t *order, size_t count, double length_us,
                   double *times_us);
    double (*now_s)(void *context);
    void *context;
    bool shared; /* `sample` may set it: others use the device, so more samples would be wasted */

    /* Set by the race, and named as in gt_case. */
    uint32_t remeasured;
    bool disturbed;
    bool cut_short;
} gt_race;

bool gt_race_run(gt_race *race);

#endif
