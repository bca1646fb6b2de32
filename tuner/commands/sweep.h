/* The step that `sweep` and `tune` share. */
#ifndef GT_COMMANDS_SWEEP_H
#define GT_COMMANDS_SWEEP_H

#include "commands/commands.h"
#include "harness/options.h"
#include "runners/library/generators.h"

typedef struct gt_sweep_request {
    gt_arena *arena;
    gt_sweep_options options;
    bool named_results;
    gt_names kernels;
    gt_sizes sizes;
    size_t shard; /* from 1 */
    size_t shard_count;
} gt_sweep_request;
extern const struct argp gt_sweep_argp;

/* Describes the device, unless there were several. */
bool gt_run_sweep(const gt_input_options *input, const gt_sweep_request *request,
                  gt_device_info *device, gt_error *error);

#endif
