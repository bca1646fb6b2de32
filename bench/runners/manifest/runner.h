/* The runner of a kernel that a manifest describes. */
#ifndef GT_MANIFEST_RUNNER_H
#define GT_MANIFEST_RUNNER_H

#include "harness/runner.h"
#include "runners/manifest/module.h"

/* One call of a candidate, with the manifest's arguments evaluated. */
typedef struct gt_candidate_call {
    const gt_device *device;
    const gt_module *module;
    const gt_instance *instance;
    const gt_call *call;
    const gt_point *point;
} gt_candidate_call;

/* Queues a call in place of the plain launch. */
typedef struct gt_launcher {
    const char *name;
    gt_status (*launch)(const gt_candidate_call *candidate);
} gt_launcher;

/* The launcher may be NULL. */
gt_runner *gt_manifest_runner(gt_arena *arena, const gt_manifest *manifest,
                              const gt_launcher *launcher);

#endif
