/* Makes another tuner's timings into a results file. */
#ifndef GT_FORMATS_ADOPT_H
#define GT_FORMATS_ADOPT_H

#include "core/description.h"

/* What the user says of the timings. Only the folder must be set. */
typedef struct gt_adoption {
    const char *folder;
    const char *kernel;
    const char *arch;
    const char *model;
    const char *variant;
    const char *size_class;
    const char *defaults; /* "NAME=VALUE,NAME=VALUE" */
    const gt_description *manifest;
    bool replace; /* an earlier import's differing timings may go */
} gt_adoption;

/* Takes a record from gt_timings_read. It joins what was imported for that kernel and device
 * before, and never replaces a sweep's results. */
bool gt_adopt(gt_arena *arena, const gt_adoption *asked, gt_record *record, gt_error *error);

#endif
