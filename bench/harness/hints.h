/* Finds the timings that can guide the search of a problem. They only order its trials. */
#ifndef GT_HARNESS_HINTS_H
#define GT_HARNESS_HINTS_H

#include "harness/guide.h"
#include "harness/store.h"

/* The nearest to the problem among this sweep's other cases, earlier results however stale, and
 * those of other devices. The store may be NULL, which gives none. */
gt_hints gt_hints_for(gt_arena *arena, const gt_store *store, const gt_problem *problem);

#endif
