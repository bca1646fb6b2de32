/* Many records, from files and folders, in an order that does not depend on how they were found. */
#ifndef GT_CORE_RESULTS_H
#define GT_CORE_RESULTS_H

#include "core/record.h"

/* Sorted by kernel, then architecture, then newest first. */
typedef struct gt_results {
    gt_record *records;
    size_t count;
} gt_results;

typedef struct gt_paths {
    const char **items;
    size_t count;
} gt_paths;

/* Each file in `roots`, and every *.json under each folder, once and sorted. Names that start with
 * a dot are skipped, which leaves them free for locks and journals. */
bool gt_results_find(gt_arena *arena, gt_paths roots, gt_paths *files, gt_error *error);

/* Reads every record of one kernel on one architecture, "<folder>/<arch>-<any>/<kernel>.json",
 * and adopts the parameters of `like`, which also gives the kernel and architecture. Records that
 * have other parameters are left out. The folder need not exist. */
bool gt_results_read_group(gt_arena *arena, const char *folder, const gt_record *like,
                           gt_results *group, gt_error *error);

void gt_results_sort(gt_results *results);

/* The records from `first` on that share its kernel and architecture. */
gt_results gt_results_group_at(const gt_results *results, size_t first);

#endif
