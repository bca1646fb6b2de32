/* Many records, from files and folders, in an order that does not depend on how they were found. */
#ifndef GT_CORE_RESULTS_H
#define GT_CORE_RESULTS_H

#include "core/record.h"

/* Sorted by kernel, then architecture, then newest first. */
typedef struct gt_results {
    gt_record *records;
    size_t count;
} gt_results;

/* Each file in `roots`, and every *.json under each folder, once and sorted. Names that start with
 * a dot are skipped, which leaves them free for locks and journals. */
bool gt_results_find(gt_arena *arena, gt_paths roots, gt_paths *files, gt_error *error);

/* Reads every record of the kernel and architecture of `like`:
 * "<folder>/<arch>-<any>/<kernel>.json". The folder need not exist. */
bool gt_results_read_group(gt_arena *arena, const char *folder, const gt_record *like,
                           gt_results *group, gt_error *error);

void gt_results_sort(gt_results *results);

/* Of records for the same kernel and device, leaves only the one that counts: the newest, or the
 * newest that is not stale, and a sweep's before an import. Says which it leaves out. */
void gt_results_drop_doubles(gt_results *results);

/* The records of a group that are of the latest source: those that are not stale or, if all are,
 * those of the same source as the newest. The others must not overrule them. */
gt_results gt_results_current(gt_arena *arena, gt_results group);

/* How many of the records have the case. */
size_t gt_results_with_case(gt_results results, const char *variant, const char *rung);

/* The records from `first` on that share its kernel and architecture. */
gt_results gt_results_group_at(const gt_results *results, size_t first);

#endif
