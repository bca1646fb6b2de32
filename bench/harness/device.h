/* The worker's open device, and the guarded buffers on it that outputs are checked in. */
#ifndef GT_HARNESS_DEVICE_H
#define GT_HARNESS_DEVICE_H

#include "backend/backend.h"
#include "core/record.h"

#define GT_DEVICE_BEST (-2) /* GPU 0, or the host if there is no GPU */

typedef struct gt_device {
    int index;
    const gt_backend *backend;
    gt_device_info info;
    uint64_t *block_sums;      /* on the device: what each block of a reduction found */
    double spin_passes_per_us; /* for gt_device_hold */
} gt_device;

/* What became of a candidate. */
typedef struct gt_verdict {
    gt_outcome outcome;
    bool tainted; /* the worker can no longer be trusted, and must be replaced */
    char detail[200];
} gt_verdict;

void gt_verdict_set(gt_verdict *verdict, gt_outcome outcome, const char *format, ...) GT_PRINTF(3);
#define GT_REJECT(...) (gt_verdict_set(__VA_ARGS__), false)

/* Both are true for GT_OK. Otherwise one makes it a launch error and the other a device failure. */
bool gt_launched(gt_status status, gt_verdict *verdict);
bool gt_succeeded(gt_status status, const char *doing, gt_error *error);

/* Resolves GT_DEVICE_BEST, and describes the device without creating a context on it. */
bool gt_device_find(int index, gt_device *device, gt_error *error);
bool gt_device_open(gt_device *device, gt_error *error);

/* Keeps a GPU busy for a while, so that the work queued meanwhile runs without gaps. */
gt_status gt_device_hold(gt_device *device, double microseconds);

/* Runs a kernel that ends in gt_block_sum over `items`, and adds up its blocks. Waits. */
gt_status gt_device_reduce(gt_device *device, const void *kernel, const void *job, uint64_t items,
                           uint64_t *sum);

/* As an output's filling it reads as NaN in every floating type. */
#define GT_POISON 0xff

/* Device memory between two zones that nothing may write. A zeroed gt_buffer is empty. */
typedef struct gt_buffer {
    unsigned char *data;
    size_t bytes;
} gt_buffer;

gt_status gt_buffer_create(gt_device *device, size_t bytes, gt_buffer *buffer);
void gt_buffer_destroy(gt_device *device, gt_buffer *buffer);
gt_status gt_buffer_fill(gt_device *device, const gt_buffer *buffer, int byte);

/* Depends on each byte and on its position, in the guard zones too. Waits. */
gt_status gt_buffer_checksum(gt_device *device, const gt_buffer *buffer, uint64_t *checksum);

/* False, with a tainted verdict, if something wrote just outside the buffer called `name`. */
bool gt_buffer_guards_hold(gt_device *device, const gt_buffer *buffer, const char *name,
                           gt_verdict *verdict);

/* False, with the reason, unless the buffer has this checksum. */
bool gt_buffer_matches(gt_device *device, const gt_buffer *buffer, const char *name,
                       uint64_t checksum, gt_verdict *verdict);

#endif
