/* In the worker: loads a manifest's candidates, and calls and checks them. */
#ifndef GT_MANIFEST_TRIAL_H
#define GT_MANIFEST_TRIAL_H

#include "harness/point_map.h"
#include "runners/manifest/builder.h"
#include "runners/manifest/judge.h"
#include "runners/manifest/runner.h"

typedef struct gt_manifest_runner_state {
    gt_runner runner;
    const gt_manifest *manifest;
    const gt_launcher *launcher;
    gt_builder *builder;
    gt_instance *instances; /* in the parent, by problem */

    /* In the worker. */
    gt_device *device;
    gt_instance instance;
    gt_workspace workspace;
    gt_judge judge;
    gt_arena module_arena;
    gt_point_map loaded; /* numbers the modules */
    gt_module *modules;
    size_t module_count;
    gt_module *module; /* the one in use, with its point and its call; or NULL */
    gt_point point;
    gt_call call;
    int (*tear_down)(void **arguments); /* that the latest set-up still needs, or NULL */
    uint64_t fillings; /* counts the times that the buffers were given new contents */
    bool has_learnt;   /* the expected output at `learnt_point` */
    gt_point learnt_point;
    gt_verdict unlearnt; /* why not */
} gt_manifest_runner_state;

/* Sets the operations that run in the worker. */
void gt_add_trial_ops(gt_runner_ops *ops);

#endif
