/* The text that is compiled for one candidate: its macros, the user's source, and our entry. */
#ifndef GT_MANIFEST_PROGRAM_H
#define GT_MANIFEST_PROGRAM_H

#include "runners/manifest/manifest.h"

/* What a host library exports. It takes a pointer to each argument, as a GPU launch does. */
#define GT_HOST_ENTRY "gridtune_call"

/* One compilation. */
typedef struct gt_unit {
    size_t variant;
    bool reference;
    gt_point point; /* zero where a parameter is no macro */
} gt_unit;

gt_unit gt_unit_of(const gt_manifest *manifest, size_t variant, bool reference,
                   const gt_point *point);

typedef struct gt_program {
    const char *prologue;
    const gt_source *source;
    const char *epilogue;
    const char *entry;
    gt_paths include_dirs;
    gt_paths flags;
} gt_program;

gt_program gt_program_of(gt_arena *arena, const gt_manifest *manifest, gt_target_kind kind,
                         const gt_unit *unit);

#endif
