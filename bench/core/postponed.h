/* The cases whose latest sweep was disturbed, so that their file still has an earlier sweep's
 * timings. They are listed beside that file, which a busy machine must not change. */
#ifndef GT_CORE_POSTPONED_H
#define GT_CORE_POSTPONED_H

#include "core/record.h"

/* Names one measurement of a case, so that a later one is not taken for it. */
const char *gt_postponed_name(gt_arena *arena, const gt_record *record, const gt_case *measured);

/* Both are for a record that was read from a file. */
gt_paths gt_postponed_read(gt_arena *arena, const gt_record *record);
bool gt_postponed_write(gt_arena *arena, const gt_record *record, gt_paths names, gt_error *error);

#endif
