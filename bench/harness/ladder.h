/* The candidates of a rung at which the whole space is not raced. */
#ifndef GT_HARNESS_LADDER_H
#define GT_HARNESS_LADDER_H

#include "harness/store.h"

typedef struct gt_shortlist {
    gt_point *points;
    size_t count; /* 0 if there is nothing to go by, so that the whole space must be raced */
    bool repeats; /* they are the last sweep's, so that noise at other rungs brings in nothing */
} gt_shortlist;

gt_shortlist gt_shortlist_for(const gt_store *store, const gt_problem *problem);

#endif
