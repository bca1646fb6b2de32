/* A runner builds, launches and checks the candidates of one kernel.
 *
 * A sweep is two processes. The parent plans and decides, and never opens the device. The worker is
 * forked from it, so it has its own copy of each runner as that was before the sweep. */
#ifndef GT_HARNESS_RUNNER_H
#define GT_HARNESS_RUNNER_H

#include "core/description.h"
#include "harness/buffer.h"

/* One thing to measure: a variant at a size. The members that gt_case has too mean the same. */
typedef struct gt_problem {
    size_t id;                   /* the runner's own, which is all that the worker is told */
    const char *const *variants; /* those that run the same code, and so share the result */
    size_t variant_count;
    const char *size_class;
    const char *rung;
    uint64_t size;
    gt_size_range range;
    double work;
    double effort; /* its share of a budget and of the progress bar; 1 is usual */
    gt_point baseline;
    /* If not 0, only about so many of the fastest at other sizes are tried, not the whole space. */
    size_t shortlist;
} gt_problem;

/* The values to try for one parameter. */
typedef struct gt_axis {
    const int64_t *values;
    size_t count;
    bool overridden; /* by the user, so the runner should not prune it */
} gt_axis;

/* For each constraint, a bit for each parameter that it has. */
typedef struct gt_couplings {
    const uint64_t *items;
    size_t count;
} gt_couplings;

/* What there is to measure on a device. The candidates are the allowed points of the axes. */
typedef struct gt_plan {
    gt_record record; /* the description's head; the runner adds the compiler and flags */
    gt_axis axes[GT_MAX_PARAMETERS];
    gt_couplings couplings;
    gt_problem *problems; /* in the order they are measured */
    size_t problem_count;
    /* Tried in order, while a problem has fewer distinct candidates than `least_candidates`. */
    gt_point *extras;
    size_t extra_count;
    size_t least_candidates; /* at most 256 */
    bool thorough;     /* it has few cases, so each can afford a larger final with longer samples */
    const char *place; /* optional: begins the message if no point is allowed */
} gt_plan;

typedef enum gt_build { GT_BUILD_PENDING, GT_BUILD_READY, GT_BUILD_FAILED } gt_build;

/* What a check starts from. Timed calls have the usual input. */
typedef enum gt_setup {
    GT_SETUP_USUAL,
    GT_SETUP_OTHER_POISON,
    GT_SETUP_OTHER_INPUT, /* the usual one will do, if there is no other */
    GT_SETUP_COUNT
} gt_setup;

typedef struct gt_runner gt_runner;

typedef struct gt_runner_ops {
    /* ---- In the parent ---- */

    /* Optional, both or neither. They enclose a sweep, and `begin` comes before the fork. */
    void (*begin)(gt_runner *runner);
    void (*end)(gt_runner *runner);

    /* A runner that builds may first be asked to plan for a guess at the device. */
    bool (*plan)(gt_runner *runner, const gt_device_info *device, gt_arena *arena, gt_plan *plan,
                 gt_error *error);
    /* Optional. Fails if the question has no answer, as with a division by zero. */
    bool (*allows)(gt_runner *runner, const gt_plan *plan, size_t problem, const gt_point *point,
                   bool *allowed, gt_error *error);

    /* Optional. False only if the constraints that have the parameter `axis` allow no point that
     * lies between these two. */
    bool (*may_allow)(gt_runner *runner, size_t problem, const gt_point *least,
                      const gt_point *most, size_t axis);
    /* Optional. The work of a candidate's call, where that is not always the problem's. */
    double (*work)(gt_runner *runner, size_t problem, const gt_point *point);

    /* Adds the files that the measurements so far depend on. */
    void (*list_sources)(gt_runner *runner, gt_source_hashes *list);
    /* Optional, for a runner that does not know when it plans. Sets the compiler and flags. */
    void (*name_compiler)(gt_runner *runner, gt_arena *arena, gt_record *record);

    /* Optional, all three or none. `build` starts compiling a candidate unless it already has, and
     * never waits; it sets the log on failure. `await_build` returns when some build may have
     * ended. `end_builds` abandons those that have not. */
    gt_build (*build)(gt_runner *runner, size_t problem, const gt_point *point, const char **log);
    void (*await_build)(gt_runner *runner);
    void (*end_builds)(gt_runner *runner);

    /* ---- In the worker ---- */

    /* Makes the buffers and the expected output of the problem that the calls below refer to. */
    bool (*prepare)(gt_runner *runner, gt_device *device, size_t problem, gt_error *error);
    /* Optional. Rewrites a point as the one that stands for all that give the same launch. */
    bool (*canonical)(gt_runner *runner, gt_point *point, gt_verdict *verdict);
    /* Makes a point the one that `launch` uses. Whatever is slow belongs here, untimed. */
    bool (*select)(gt_runner *runner, const gt_point *point, gt_verdict *verdict);
    /* Queues one call on the default stream. */
    gt_status (*launch)(gt_runner *runner);
    /* A check is `reset`, which poisons outputs and restores inputs, one launch, and `verify`.
     * That should queue expectations (see buffer.h) rather than wait. */
    gt_status (*reset)(gt_runner *runner, gt_setup setup);
    bool (*verify)(gt_runner *runner, gt_verdict *verdict);
    /* Needed if `changes_input` is set. Queues what gives the next timed call its input again. */
    gt_status (*restore)(gt_runner *runner);
    /* Optional. Queues the expectations that the buffers which are only read are unchanged. */
    gt_status (*expect_inputs)(gt_runner *runner);
    /* Frees what `prepare` made, before the worker turns to another kernel. */
    void (*release)(gt_runner *runner);
} gt_runner_ops;

/* An implementation puts this first in its own struct. */
struct gt_runner {
    const gt_runner_ops *ops;
    const gt_description *description;
    /* One of gridtune's own kernels. They have many cases and tests of their own, so their samples
     * are queued in batches, and their winners are checked for a shorter time. */
    bool built_in;

    /* Set by `prepare`. */
    gt_buffers buffers; /* that a call uses */
    bool changes_input;
};

#endif
