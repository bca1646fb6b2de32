/* A backend is a table of functions. A build has the host's and at most one for GPUs. */
#ifndef GT_BACKEND_BACKEND_H
#define GT_BACKEND_BACKEND_H

#include <gridtune/device.h>
#include <gridtune/kernel/gpu_code.h>

#include <stdbool.h>

typedef struct gt_shape {
    uint32_t grid_size;
    uint32_t block_size;
    uint32_t shared_bytes;
} gt_shape;

typedef struct gt_backend {
    bool is_gpu;
    gt_status (*count)(int *count);
    /* Gives the backend, name, architecture and limits. It makes no context, and after the first
     * call it only copies them. `describe` then adds the rest. */
    gt_status (*outline)(int device, gt_device_info *info);
    gt_status (*describe)(int device, gt_device_info *info);
    /* Makes `device` this thread's current one, on which every function below acts. */
    gt_status (*enter)(int device, int *previous);
    /* Undoes an `enter` that changed the device. It makes no context on the previous one. */
    gt_status (*leave)(int device, int previous);

    /* None of these disturbs the capture of another stream into a graph. */
    gt_status (*allocate)(size_t bytes, void **memory);
    /* Waits for the work that may still use the memory. */
    gt_status (*release)(void *memory);
    /* Either side may be host memory. A host source may be reused on return. */
    gt_status (*copy)(void *to, const void *from, size_t bytes, void *stream);
    gt_status (*fill)(void *memory, int byte, size_t bytes, void *stream);

    /* Readies a kernel to use the device's shared memory, and gives its largest block size. */
    gt_status (*prepare)(const void *kernel, uint32_t shared_bytes, uint32_t *max_block_size);
    /* `kernel` is defined with GT_KERNEL, and `job` is its argument. */
    gt_status (*launch)(const void *kernel, gt_shape shape, const void *job, void *stream);
    /* For a kernel that calls gt_wait_for_earlier_work. It may start while that work drains, if it
     * was compiled for an architecture on which that call does something. */
    gt_status (*launch_early)(const void *kernel, gt_gpu_code *code, gt_shape shape,
                              const void *job, void *stream);
    /* Whether the stream is being captured into a graph. GT_ERROR_CAPTURE if it would wait for one
     * that is. */
    gt_status (*is_captured)(void *stream, bool *is_captured);
    /* GT_ERROR_CAPTURE if the stream is being captured into a graph, or would wait for one that is.
     */
    gt_status (*refuse_capture)(void *stream);
    /* The host has none of these three. The number tells a stream's capture from every other. */
    gt_status (*capture_number)(void *stream, uint64_t *number);
    /* A stream that waits for no other. */
    gt_status (*stream_create)(void **stream);
    gt_status (*stream_destroy)(void *stream);
    gt_status (*wait_stream)(void *stream);
    gt_status (*wait_device)(void);

    gt_status (*event_create)(void **event);
    /* An event that takes no time stamp, for `stream_wait` alone. */
    gt_status (*marker_create)(void **event);
    gt_status (*stream_wait)(void *stream, void *event);
    gt_status (*event_destroy)(void *event);
    gt_status (*event_record)(void *event, void *stream);
    /* Waits for `stop`. */
    gt_status (*event_elapsed)(void *start, void *stop, double *microseconds);
} gt_backend;

#ifdef __cplusplus
extern "C" {
#endif

extern const gt_backend gt_host_backend;
extern const gt_backend gt_gpu_backend; /* defined only where GT_HAVE_GPU is */

/* NULL if this build cannot have such a device. */
const gt_backend *gt_backend_of(int device);

/* gt_scope_enter makes a device current, and gt_scope_leave restores the caller's. */
typedef struct gt_scope {
    const gt_backend *backend;
    int device;
    int previous;
} gt_scope;

gt_status gt_scope_enter(gt_scope *scope, int device);
/* Returns `status`, so that a function can end with it. */
gt_status gt_scope_leave(const gt_scope *scope, gt_status status);

#ifdef __cplusplus
}
#endif

/* The backend's copy of something that a kernel file exports with GT_FOR_BACKEND. */
#ifdef GT_HAVE_GPU
#define GT_OF_BACKEND(backend, name) ((backend)->is_gpu ? name##_gpu : name##_host)
#else
#define GT_OF_BACKEND(backend, name) ((void)(backend), name##_host)
#endif

/* Returns from the calling function unless the call succeeds. */
#define GT_TRY(call)                            \
    do {                                        \
        const gt_status gt_try_status = (call); \
        if (gt_try_status != GT_OK) {           \
            return gt_try_status;               \
        }                                       \
    } while (0)

#endif
