/* Device memory with nothing mapped near it, so that a stray access faults. */
#ifndef GT_HARNESS_FENCE_H
#define GT_HARNESS_FENCE_H

#include "harness/device.h"

#define GT_FENCE_BYTES ((size_t)1 << 30)

typedef struct gt_mapping {
    unsigned char *start;
    size_t bytes; /* at least as many as were asked for */
    bool fenced;  /* GT_FENCE_BYTES on each side are reserved and unmapped */
} gt_mapping;

/* The mapping is not fenced if the GPU's runtime cannot reserve addresses, or a sanitizer watches.
 */
gt_status gt_map(const gt_device *device, size_t bytes, gt_mapping *mapping);
void gt_unmap(const gt_device *device, const gt_mapping *mapping);

#endif
