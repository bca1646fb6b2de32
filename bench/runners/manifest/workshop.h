/* A folder in the cache for the compilers' temporary files. It is locked while it is in use, so
 * that those of sweeps that were killed can be told apart and removed. */
#ifndef GT_MANIFEST_WORKSHOP_H
#define GT_MANIFEST_WORKSHOP_H

#include "core/arena.h"

/* A zeroed one is closed. */
typedef struct gt_workshop {
    const char *path;
    int lock;
} gt_workshop;

/* A failure shows when a file is written there. */
gt_workshop gt_workshop_open(gt_arena *arena, const char *cache_folder);
void gt_workshop_close(gt_workshop *workshop);

#endif
