/* All that the harness knows of a kernel. A generator and a user's manifest both look like this.
 *
 * A sweep is two processes. The parent plans and decides, and never opens the device. The worker is
 * forked from it, so it has its own copy of each kernel as that was before the sweep. */
#ifndef GT_HARNESS_KERNEL_H
#define GT_HARNESS_KERNEL_H

#include "core/record.h"
#include "harness/device.h"

/* One thing to measure: a variant at a size. */
typedef struct gt_problem {
    size_t id;                   /* the kernel's own, which is all that the worker is told */
    const char *const *variants; /* those that run the same code, and so share the result */
    size_t variant_count;
    const char *size_class;
    uint64_t size;
    double work;
    double effort; /* its share of a budget and of the progress bar; 1 is usual */
    gt_point baseline;
} gt_problem;

/* The values to try for one parameter. */
typedef struct gt_axis {
    const int64_t *values;
    size_t count;
    bool overridden; /* by the user, so the kernel should not prune it */
} gt_axis;

/* What there is to measure on a device. The candidates are the allowed points of the axes. */
typedef struct gt_plan {
    gt_record record; /* the kernel fills in all but the device, the date and the cases */
    gt_axis axes[GT_MAX_PARAMETERS];
    gt_problem *problems;
    size_t problem_count;
    /* Tried in order, while a problem has fewer distinct candidates than `least_candidates`. */
    gt_point *extras;
    size_t extra_count;
    size_t least_candidates; /* at most 256 */
    bool thorough;     /* it has few cases, so each can afford a larger final with longer samples */
    const char *place; /* optional: begins the message if no point is allowed */
} gt_plan;

typedef enum gt_build { GT_BUILD_PENDING, GT_BUILD_READY, GT_BUILD_FAILED } gt_build;

typedef struct gt_kernel gt_kernel;

typedef struct gt_kernel_ops {
    /* ---- In the parent ---- */

    /* Optional, both or neither. They enclose a sweep, and `begin` comes before the fork. */
    void (*begin)(gt_kernel *kernel);
    void (*end)(gt_kernel *kernel);

    /* A kernel that builds may first be asked to plan for a guess at the device. */
    bool (*plan)(gt_kernel *kernel, const gt_device_info *device, gt_arena *arena, gt_plan *plan,
                 gt_error *error);
    /* Optional. Fails if the question has no answer, as with a division by zero. */
    bool (*allows)(gt_kernel *kernel, const gt_plan *plan, size_t problem, const gt_point *point,
                   bool *allowed, gt_error *error);

    /* Optional, all three or none. `build` starts compiling a candidate unless it already has, and
     * never waits; it sets the log on failure. `await_build` returns when some build may have
     * ended. `end_builds` abandons those that have not. */
    gt_build (*build)(gt_kernel *kernel, size_t problem, const gt_point *point, const char **log);
    void (*await_build)(gt_kernel *kernel);
    void (*end_builds)(gt_kernel *kernel);

    /* ---- In the worker ---- */

    /* Makes the buffers and the expected output of the problem that the calls below refer to. */
    bool (*prepare)(gt_kernel *kernel, gt_device *device, size_t problem, gt_error *error);
    /* Optional. Rewrites a point as the one that stands for all that give the same launch. */
    bool (*canonical)(gt_kernel *kernel, gt_point *point, gt_verdict *verdict);
    /* Makes a point the one that `launch` uses. Whatever is slow belongs here, untimed. */
    bool (*select)(gt_kernel *kernel, const gt_point *point, gt_verdict *verdict);
    /* Queues one call on the default stream. */
    gt_status (*launch)(gt_kernel *kernel);
    /* A check is `reset`, which poisons outputs and restores inputs, one launch, and `verify`. */
    gt_status (*reset)(gt_kernel *kernel);
    bool (*verify)(gt_kernel *kernel, gt_verdict *verdict);
    /* Frees what `prepare` made, before the worker turns to another kernel. */
    void (*release)(gt_kernel *kernel);
} gt_kernel_ops;

/* An implementation puts this first in its own struct. */
struct gt_kernel {
    const gt_kernel_ops *ops;
    const char *name;
};

typedef struct gt_kernels {
    gt_kernel **items;
    size_t count;
} gt_kernels;

#endif
