/* The memory limit, measured. It does not follow from what a runtime reports: HIP gives the memory
 * controller's clock, which is a different fraction of the data rate on each kind of memory. */
#ifndef GT_HARNESS_BANDWIDTH_H
#define GT_HARNESS_BANDWIDTH_H

#include "harness/device.h"

/* The best rate at which a plain kernel writes or reads a buffer that is larger than the caches.
 * It is 0 for the host, and if the device has no room for the buffer. */
uint64_t gt_measure_bytes_per_second(const gt_device *device);

#endif
