/* Finds, builds and checks the candidates of one problem, which then enter its race. */
#ifndef GT_HARNESS_ADMISSION_H
#define GT_HARNESS_ADMISSION_H

#include "harness/measure.h"
#include "harness/point_map.h"
#include "harness/race.h"
#include "harness/search.h"

/* A point that gets a row, with the timing of the entrant that gives the same launch. */
typedef struct gt_listing {
    gt_point point;
    size_t entrant;
} gt_listing;

typedef struct gt_session {
    const gt_measurement *job;
    gt_runner *runner;
    gt_arena *arena; /* the result's */
    gt_arena scratch;
    gt_error *error;
    gt_random random;
    gt_space space;
    gt_search *search;
    size_t limit;
    gt_point_map launches; /* numbers the entrants */
    gt_race race;
    gt_listing *listings;
    size_t listing_count;
    gt_point waiting[GT_BATCH_SIZE]; /* proposed, and perhaps still being built */
    size_t waiting_count;
    size_t proposed;
    double fastest_us;
    double sample_us;
    double baseline_us;
    double checking_s; /* spent on the first checks of the entrants */
    double race_s;     /* that the latest race took, or 0 */
    double prepared_s;
    double deadline_s;
} gt_session;

/* Lists the space, and starts the first builds. */
bool gt_begin_search(gt_session *self);

/* The default goes first: it gives the expected output, and the measure of what a hang is. */
bool gt_admit_anchors(gt_session *self);

/* The shortlist, or else what the search proposes, as far as the time allows. */
bool gt_admit_others(gt_session *self);

/* Runs a task on the entrants listed. Those that fail it get their outcome, and no time. */
bool gt_run_entrants(gt_session *self, gt_task task, const size_t *entrants, size_t count,
                     double *times_us);

#endif
