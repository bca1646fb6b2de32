/* Keeps two processes from changing a results folder at once. */
#ifndef GT_CORE_LOCK_H
#define GT_CORE_LOCK_H

#include "core/arena.h"

typedef struct gt_lock {
    const char *path;
    int descriptor;
} gt_lock;

/* Waits for it. The folder must exist. */
bool gt_lock_folder(gt_arena *arena, const char *folder, gt_lock *lock, gt_error *error);
void gt_unlock_folder(const gt_lock *lock);

#endif
