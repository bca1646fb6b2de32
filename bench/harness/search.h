/* Decides which candidates of a space to try, and in what order. */
#ifndef GT_HARNESS_SEARCH_H
#define GT_HARNESS_SEARCH_H

#include "harness/space.h"

typedef enum gt_strategy {
    GT_SEARCH_RANDOM,
    GT_SEARCH_CLIMB,    /* a few at random, and then the neighbours of the fastest */
    GT_SEARCH_SURROGATE /* a few at random, then as the surrogate suggests, and then climbing */
} gt_strategy;

typedef struct gt_search gt_search;

/* It proposes at most `limit` candidates of a listed space, and `start` first if that is one. */
gt_search *gt_search_begin(gt_arena *arena, gt_space *space, gt_strategy strategy, size_t limit,
                           const gt_point *start, gt_random *random);

/* False if it has no more, or must first be told how some of its proposals fared. */
bool gt_search_next(gt_search *search, gt_point *point);

/* INFINITY for a candidate that failed. */
void gt_search_tell(gt_search *search, const gt_point *point, double time_us);

#endif
