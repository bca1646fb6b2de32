/* A manifest as a kernel for the harness. */
#ifndef GT_MANIFEST_TUNED_H
#define GT_MANIFEST_TUNED_H

#include "harness/kernel.h"
#include "runners/manifest/manifest.h"

gt_kernel *gt_manifest_kernel(gt_arena *arena, const gt_manifest *manifest);

#endif
