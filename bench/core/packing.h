/* A row has room for the most parameters that a kernel can have. To hold many records, their rows
 * are packed while they are not in use, and their cases' `rows` are then NULL.
 *
 * Both functions leave alone a record that has no `row_arena`, or is in that state already. */
#ifndef GT_CORE_PACKING_H
#define GT_CORE_PACKING_H

#include "core/record.h"

void gt_pack_rows(gt_record *record);
void gt_unpack_rows(gt_record *record);

#endif
