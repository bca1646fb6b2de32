/* Runs the search on recorded timings, with no device. */
#ifndef GT_SEARCH_REPLAY_H
#define GT_SEARCH_REPLAY_H

#include "harness/search.h"

/* A case that was measured in full, as a space. */
typedef struct gt_recording {
    const gt_case *measured;
    gt_space space;
    double optimum_us; /* infinite if nothing works */
} gt_recording;

gt_recording gt_recording_of(gt_arena *arena, const gt_record *record, const gt_case *measured);

typedef struct gt_replay {
    gt_case seen;
    double loss;            /* the best time found over the optimum, less 1 */
    size_t trials_to_close; /* to come within 5% of the optimum; 0 if it never did */
} gt_replay;

/* With 0 trials, it runs until the search stops by itself. News reaches the search as late as it
 * can in a sweep: only when it will propose no more without. */
gt_replay gt_replay_search(gt_arena *arena, const gt_recording *recording, size_t trials,
                           gt_hints hints, uint32_t seed);

#endif
