/* Which compiler serves a manifest's candidates, its reference and its judge. */
#ifndef GT_MANIFEST_TOOLCHAINS_H
#define GT_MANIFEST_TOOLCHAINS_H

#include "runners/manifest/compiler.h"

#include <gridtune/device.h>

/* It must be in shared memory, since compilers are identified in processes of their own. */
typedef struct gt_toolchains {
    gt_toolchain by_role[GT_ROLES]; /* zeroed where there is no entry */
    gt_toolchain identified[GT_COMPILERS];
    gt_error failure;
} gt_toolchains;

bool gt_toolchains_choose(gt_toolchains *all, const gt_manifest *manifest,
                          const gt_device_info *device, gt_error *error);

/* Changes nothing if the vendor's compiler is not at hand. */
void gt_turn_to_vendor(gt_toolchains *all, gt_role role);

bool gt_toolchains_use_runtime(const gt_toolchains *all);

#endif
