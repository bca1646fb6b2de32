/* The worker's open device, and sums over its memory. */
#ifndef GT_HARNESS_DEVICE_H
#define GT_HARNESS_DEVICE_H

#include "backend/backend.h"
#include "core/record.h"
#include "harness/probes.h"

#define GT_DEVICE_BEST (-2) /* GPU 0, or the host if there is no GPU */

#define GT_MAX_EXPECTATIONS 2048
#define GT_MAX_TALLIES (4 * GT_MAX_EXPECTATIONS)

typedef enum gt_expected_kind {
    GT_EXPECT_GUARDS,
    GT_EXPECT_OUTPUT,
    GT_EXPECT_INPUT,
    GT_EXPECT_NO_MISSES
} gt_expected_kind;

/* A sum that is queued, and what it should come to. buffer.h makes and judges these. */
typedef struct gt_expectation {
    gt_expected_kind kind;
    const struct gt_buffer *buffer;
    uint64_t items;
    uint64_t sum;
    size_t tally;
} gt_expectation;

typedef struct gt_device {
    int index;
    const gt_backend *backend;
    gt_device_info info;
    bool sanitized;            /* a sanitizer watches this process, and nothing else is checked */
    double spin_passes_per_us; /* for gt_device_hold */
    void *filler;              /* for gt_evict */
    uint64_t *tallies;         /* on the device: each sum gets one, and the unused are zero */
    size_t tallies_used;
    gt_expectation expectations[GT_MAX_EXPECTATIONS];
    size_t expectation_count;
    size_t failed_checks; /* after each, any buffer may hold anything */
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

gt_probes gt_probes_of(const gt_device *device);

/* A function of CUDA's driver or HIP's runtime, by its name without "cu" or "hip"; or NULL. */
void *gt_driver_function(const gt_device *device, const char *name);

/* Queues so many dependent steps of arithmetic in each block. */
gt_status gt_device_spin(gt_device *device, uint32_t blocks, double passes);

/* Keeps a GPU busy for a while, so that the work queued meanwhile runs without gaps. */
gt_status gt_device_hold(gt_device *device, double microseconds);

/* Where the job of the next sum must add up. */
uint64_t *gt_device_tally(const gt_device *device);

/* Both run a kernel that ends in gt_block_sum over `items`. The second waits for the sum. */
gt_status gt_device_queue_sum(gt_device *device, const void *kernel, const void *job,
                              uint64_t items);
gt_status gt_device_reduce(gt_device *device, const void *kernel, const void *job, uint64_t items,
                           uint64_t *sum);

/* Makes room for more sums, unless some are still expected. */
gt_status gt_device_reuse_tallies(gt_device *device);

#endif
