/* Status codes, devices and their memory: what every part of libgridtune shares. */
#ifndef GRIDTUNE_DEVICE_H
#define GRIDTUNE_DEVICE_H

#include <stddef.h>
#include <stdint.h>

#define GT_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gt_status {
    GT_OK,
    GT_ERROR_ARGUMENT,
    GT_ERROR_ALIGNMENT,
    GT_ERROR_DISTRIBUTION,
    GT_ERROR_CONFIG,
    GT_ERROR_OUT_OF_MEMORY,
    GT_ERROR_NO_DEVICE,
    GT_ERROR_NO_KERNEL,
    GT_ERROR_DEVICE,
    GT_ERROR_CAPTURE,
    GT_ERROR_OVERLAP,
    GT_ERROR_RANGE,
    GT_ERROR_CHECKPOINT
} gt_status;

GT_API const char *gt_status_message(gt_status status);

/* The GPU runtime's own words for this thread's latest failure, or "" if it has none. */
GT_API const char *gt_runtime_message(void);

/* GPUs are numbered from 0, as their runtime numbers them. */
#define GT_DEVICE_HOST (-1)

typedef struct gt_device_info {
    const char *backend; /* "host", "cuda" or "hip" */
    char name[256];
    char arch[64];   /* without its feature suffix: "gfx90a", "sm_90", "x86_64_v3" */
    char driver[64]; /* version of the driver; empty on the host */
    uint32_t compute_units;
    uint32_t max_block_size;
    uint32_t max_threads_per_cu;
    uint32_t max_shared_bytes; /* per block */
    uint64_t memory_bytes;
} gt_device_info;

/* Counts GPUs. No GPU or no driver gives 0; a GPU that is present but unusable is an error. */
GT_API gt_status gt_device_count(int *count);
GT_API gt_status gt_device_query(int device, gt_device_info *info);

/* Enough to use any backend without its runtime's headers. gt_write and gt_read wait for the
 * work queued on `stream`, and then for the copy. */
GT_API gt_status gt_allocate(int device, size_t bytes, void **memory);
GT_API gt_status gt_free(int device, void *memory);
GT_API gt_status gt_write(int device, void *memory, const void *host, size_t bytes, void *stream);
GT_API gt_status gt_read(int device, void *host, const void *memory, size_t bytes, void *stream);

#ifdef __cplusplus
}
#endif

#endif
