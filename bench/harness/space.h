/* The candidates of one problem: all of them if they can be listed, and otherwise a sample. */
#ifndef GT_HARNESS_SPACE_H
#define GT_HARNESS_SPACE_H

#include "harness/point_map.h"
#include "harness/random.h"
#include "harness/runner.h"

#define GT_MAX_LISTED ((size_t)1 << 21)
#define GT_MAX_TRIED ((size_t)1 << 16)

typedef struct gt_space {
    const gt_parameter *parameters;
    gt_axis axes[GT_MAX_PARAMETERS]; /* gt_space_list sorts their values */
    size_t axis_count;
    bool (*allows)(void *context, const gt_point *point, bool *allowed, gt_error *error);
    /* Optional: lets whole regions be skipped. See gt_runner_ops and gt_plan. */
    bool (*may_allow)(void *context, const gt_point *least, const gt_point *most, size_t axis);
    gt_couplings couplings;
    void *context;

    gt_point_map candidates;
    bool complete;
} gt_space;

bool gt_space_list(gt_arena *arena, gt_space *space, gt_random *random, gt_error *error);

/* Gives the axis a sorted copy of its values, each once. */
void gt_axis_sort(gt_arena *arena, gt_axis *axis);

#endif
