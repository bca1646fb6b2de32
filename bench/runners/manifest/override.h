/* Makes it an error for a source to define a macro anew that a candidate was given. Compilers only
 * warn of that, and the results would then be for a value that was never compiled. */
#ifndef GT_MANIFEST_OVERRIDE_H
#define GT_MANIFEST_OVERRIDE_H

#include "runners/manifest/includes.h"

/* The lines that define the macro before the source. */
const char *gt_watched_definition(gt_arena *arena, const char *macro, const char *value);

/* The lines after the source that check it. `includes` are searched for the file to blame. */
const char *gt_override_check(gt_arena *arena, const gt_includes *includes, const char *macro,
                              const char *value);

#endif
