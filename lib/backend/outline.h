/* Keeps what never changes about a device, so that asking for it again costs one copy. */
#ifndef GT_BACKEND_OUTLINE_H
#define GT_BACKEND_OUTLINE_H

#include "backend/backend.h"

#include <stdatomic.h>

/* Starts as all zeros, and is written once. */
typedef struct gt_kept_outline {
    atomic_bool is_claimed;
    atomic_bool is_ready;
    gt_device_info info;
} gt_kept_outline;

/* No thread waits for another, so a fork at any moment leaves the child able to go on. */
static inline gt_status gt_outline_once(gt_kept_outline *kept,
                                        gt_status (*read)(int device, gt_device_info *info),
                                        int device, gt_device_info *info)
{
    if (atomic_load_explicit(&kept->is_ready, memory_order_acquire)) {
        *info = kept->info;
        return GT_OK;
    }
    GT_TRY(read(device, info));
    if (!atomic_exchange(&kept->is_claimed, true)) {
        kept->info = *info;
        atomic_store_explicit(&kept->is_ready, true, memory_order_release);
    }
    return GT_OK;
}

#endif
