/* Empties the caches before a call that is timed cold. */
#ifndef GT_HARNESS_EVICT_H
#define GT_HARNESS_EVICT_H

#include "harness/buffer.h"

/* Queues what takes these buffers out of every cache. */
gt_status gt_evict(gt_device *device, gt_buffers buffers);

#endif
