/* Decides which candidates of a space to try, in what order, and when to stop. */
#ifndef GT_HARNESS_SEARCH_H
#define GT_HARNESS_SEARCH_H

#include "harness/guide.h"

typedef struct gt_search_options {
    size_t limit;
    bool guided;           /* or else the order is random, and all are proposed at once */
    bool may_settle;       /* it stops once more trials are unlikely to gain 1% */
    const gt_point *start; /* tried first, if it is a candidate; may be NULL */
    gt_hints hints;
} gt_search_options;

typedef struct gt_search gt_search;

/* The space has been listed. */
gt_search *gt_search_begin(gt_arena *arena, const gt_space *space, gt_search_options options,
                           gt_random *random);

/* Frees what is not in the arena. The search may be NULL. */
void gt_search_end(gt_search *search);

/* False if it has no more, or must first be told how some of its proposals fared. */
bool gt_search_next(gt_search *search, gt_point *point);

/* INFINITY for a candidate that failed. */
void gt_search_tell(gt_search *search, const gt_point *point, double time_us);

/* Marks a case with how a search that may settle came to end. The search may be NULL. */
void gt_search_report(const gt_search *search, gt_case *measured);

#endif
