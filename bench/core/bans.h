/* The configurations that were caught giving a wrong result or crashing. A fault may show only now
 * and then, so one that was caught is never tried again while the code and its checks are the same.
 */
#ifndef GT_CORE_BANS_H
#define GT_CORE_BANS_H

#include "core/description.h"

/* A timeout, a refused launch and a failed build can be the machine's fault, and do not count. */
bool gt_was_caught(const gt_row *row);

/* The row with which a point was caught, or NULL. */
const gt_row *gt_ban_on(const gt_record *record, const char *variant, const gt_point *point);

/* What the variant's bans depend on, besides the source files. */
const char *gt_basis_of(const gt_description *description, const char *variant);

/* Both add to a record whose bans, if it has any, came from them. The first bans the rows of a case
 * that were caught, and returns how many of those are new. */
size_t gt_ban_caught(gt_arena *arena, const gt_description *description, gt_record *record,
                     const gt_case *measured);
void gt_bans_merge(gt_arena *arena, gt_record *to, const gt_record *from);

/* Makes each banned configuration fail in all the cases of its variant. */
void gt_enforce_bans(gt_arena *arena, gt_record *record);

#endif
