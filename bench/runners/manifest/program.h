/* The text that is compiled for one candidate: its macros, the user's source, and our glue. */
#ifndef GT_MANIFEST_PROGRAM_H
#define GT_MANIFEST_PROGRAM_H

#include "runners/manifest/manifest.h"

/* One compilation. */
typedef struct gt_unit {
    size_t variant;
    gt_role role;
    gt_point point; /* zero where the compiler does not see a parameter */
} gt_unit;

gt_unit gt_unit_of(const gt_manifest *manifest, size_t variant, gt_role role,
                   const gt_point *point);

typedef struct gt_program {
    const gt_source *source;
    const char *name; /* of the source, for messages */
    size_t preamble;  /* the bytes of it before the macros; gt_program_of leaves this 0 */
    const char *macros;
    const char *glue;
    bool is_library;  /* for the host to load; or else code for a GPU */
    gt_paths symbols; /* of code for a GPU: the kernel, and then the variables' addresses */
    bool has_vendor_library;
    gt_paths include_dirs;
    gt_paths flags;
} gt_program;

gt_program gt_program_of(gt_arena *arena, const gt_manifest *manifest, gt_target_kind kind,
                         const gt_unit *unit);

/* With `stop`, a directive that follows the preamble, nothing at all comes before the source. */
const char *gt_program_text(gt_arena *arena, const gt_program *program, const char *stop);

#endif
