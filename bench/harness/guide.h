/* Says which untried candidate is the most promising, in view of the trials so far and of hints.
 * It looks at some 1,500 at a time, so its cost does not grow with the space. */
#ifndef GT_HARNESS_GUIDE_H
#define GT_HARNESS_GUIDE_H

#include "harness/space.h"

#define GT_MAX_HINTS 8

/* Timings of the same parameters from elsewhere: another device, another case, an older source. */
typedef struct gt_hints {
    const gt_case *items[GT_MAX_HINTS];
    size_t count;
} gt_hints;

typedef struct gt_trials {
    gt_point_map points;
    double *times_us; /* by number: NAN until it is known, and INFINITY for a failure */
    size_t answered;
} gt_trials;

typedef struct gt_guide gt_guide;

/* It keeps the pointers, and sees the trials as they grow. */
gt_guide *gt_guide_create(gt_arena *arena, const gt_space *space, const gt_trials *trials,
                          gt_hints hints, gt_random *random);
void gt_guide_destroy(gt_guide *guide);

/* The caller adds the point to the trials. False if it finds none that is untried. */
bool gt_guide_suggest(gt_guide *guide, gt_point *point);

/* Whether a point is one of the space's, listed or not, and is not among the trials. */
bool gt_is_untried(const gt_space *space, const gt_trials *trials, const gt_point *point);

#endif
