/* Between compiler.c, rtc.c and vendor.c. */
#ifndef GT_MANIFEST_COMPILER_PARTS_H
#define GT_MANIFEST_COMPILER_PARTS_H

#include "runners/manifest/compiler.h"

bool gt_rtc_identify(gt_arena *arena, gt_toolchain *toolchain, gt_error *error);
bool gt_vendor_identify(gt_arena *arena, gt_toolchain *toolchain, gt_error *error);

/* They run in the source's folder. `flags` are the program's, less those that name a target. */
bool gt_rtc_compile(gt_arena *arena, gt_compilation *job, const char *arch, gt_paths flags,
                    gt_error *error);
bool gt_vendor_compile(gt_arena *arena, gt_compilation *job, const char *arch, gt_paths flags,
                       gt_error *error);

/* Adds a NUL and the names to GPU code. */
gt_text gt_code_with_names(gt_arena *arena, gt_text code, gt_paths names);

#endif
