/* What makes two candidates alike. Each parameter has up to four traits: the logarithm of its
 * value, how many factors of two that has, whether it is a power of two, and which value it is. So
 * a block of 128 threads can be more like one of 64 than like one of 112. */
#ifndef GT_HARNESS_TRAITS_H
#define GT_HARNESS_TRAITS_H

#include "harness/space.h"

#define GT_MAX_TRAITS (4 * GT_MAX_PARAMETERS)

/* Two levels that are 1 or more apart have nothing in common. */
typedef struct gt_trait {
    size_t axis;
    float *levels; /* by position on the axis */
    double usual_weight;
    bool marks_powers; /* its level is 1 for a power of two, and otherwise 0 */
} gt_trait;

typedef struct gt_traits {
    const gt_space *space;
    gt_trait items[GT_MAX_TRAITS];
    size_t count;
} gt_traits;

/* Leaves out those that tell no values apart, or only repeat another. */
const gt_traits *gt_traits_of(gt_arena *arena, const gt_space *space);

/* Where a value is on a sorted axis. One that is not there counts as the next that is. */
size_t gt_position_near(const gt_axis *axis, int64_t value);

/* The points' levels, by trait and then by point. */
float *gt_trait_levels(gt_arena *arena, const gt_traits *traits, const gt_point *points,
                       size_t count);

#endif
