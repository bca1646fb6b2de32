/* What is compiled after the user's source: checks of its signatures against the manifest, and
 * the functions that a library exports. */
#ifndef GT_MANIFEST_GLUE_H
#define GT_MANIFEST_GLUE_H

#include "runners/manifest/program.h"

/* Each is `int (void **arguments)`, with a pointer to each argument as in a GPU launch, and gives 0
 * for success. A judge's gives 0 for a right output. */
#define GT_EXPORTED_CALL "gridtune_call"
#define GT_EXPORTED_SET_UP "gridtune_set_up"
#define GT_EXPORTED_TEAR_DOWN "gridtune_tear_down"

/* `void *(int number, size_t *bytes)` gives a variable's address on the device. */
#define GT_EXPORTED_VARIABLE "gridtune_variable"

typedef enum gt_language {
    GT_IN_CXX = GT_FOR_HOST,
    GT_IN_CUDA = GT_FOR_CUDA,
    GT_IN_HIP = GT_FOR_HIP,
    GT_IN_C
} gt_language;

/* It needs no header. */
const char *gt_spell_type(const gt_element *type, gt_language language);

const char *gt_glue_for(gt_arena *arena, const gt_manifest *manifest, gt_language language,
                        const gt_unit *unit);

#endif
