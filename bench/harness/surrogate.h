/* A Gaussian process that guesses which untried candidate is fastest. It learns the ranks of times
 * rather than the times, so that a few very slow or failed candidates do not flatten the rest. */
#ifndef GT_HARNESS_SURROGATE_H
#define GT_HARNESS_SURROGATE_H

#include "harness/space.h"

/* Each pick takes time in proportion to both. */
#define GT_SURROGATE_MAX_PICKS 256
#define GT_SURROGATE_MAX_MEMBERS 16384

typedef struct gt_surrogate gt_surrogate;

/* It chooses among `members`, which are numbers of the space's candidates. */
gt_surrogate *gt_surrogate_create(gt_arena *arena, const gt_space *space, const size_t *members,
                                  size_t count);

/* Notes that the member at this position in `members` is being tried. */
void gt_surrogate_pick(gt_surrogate *surrogate, size_t position);

/* The position of the most promising member that has not been picked. `times_us` is by candidate:
 * NAN for one that is still being tried, and INFINITY for one that failed. */
size_t gt_surrogate_suggest(gt_surrogate *surrogate, const double *times_us);

#endif
