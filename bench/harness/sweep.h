/* Measures kernels on a device, and saves the results. */
#ifndef GT_HARNESS_SWEEP_H
#define GT_HARNESS_SWEEP_H

#include "harness/options.h"

/* The caller must not have used a GPU or OpenMP, since the work is done in forked processes. A case
 * that cannot be measured is reported and passed over, and makes the sweep fail at its end.
 * `device` may be NULL. */
bool gt_sweep(gt_descriptions kernels, const gt_sweep_options *options, gt_device_info *device,
              gt_error *error);

/* The same on every GPU at once. Those of one model share the kernels out between them. */
bool gt_sweep_all_devices(gt_descriptions kernels, const gt_sweep_options *options,
                          gt_error *error);

/* Every count-th kernel, from the one at `index`. */
gt_descriptions gt_kernels_shard(gt_arena *arena, gt_descriptions all, size_t index, size_t count);

#endif
