/* The public device functions, which pick a backend and call it. */
#include "backend/backend.h"

const char *gt_status_message(gt_status status)
{
    switch (status) {
    case GT_OK:
        return "success";
    case GT_ERROR_ARGUMENT:
        return "an argument is null or out of range";
    case GT_ERROR_ALIGNMENT:
        return "the buffer is not aligned to its element type";
    case GT_ERROR_DISTRIBUTION:
        return "the mean and deviation must be finite in the output's precision, the deviation "
               "not negative, and lambda from 0 to 1e9";
    case GT_ERROR_CONFIG:
        return "the kernel cannot be launched with this configuration";
    case GT_ERROR_OUT_OF_MEMORY:
        return "out of memory";
    case GT_ERROR_NO_DEVICE:
        return "there is no such device, or the library was built without a backend for it";
    case GT_ERROR_NO_KERNEL:
        return "the library was not compiled for this GPU's architecture; rebuild it on this "
               "machine or add the architecture to GRIDTUNE_ARCHS";
    case GT_ERROR_DEVICE:
        return "the GPU runtime reported a failure";
    case GT_ERROR_CAPTURE:
        return "the stream, or one that it waits for, is being captured into a graph, which cannot "
               "hold a twister's call, a change of position, a wait, or a call in place without "
               "scratch memory from the caller";
    case GT_ERROR_OVERLAP:
        return "the buffers overlap in part; they must be separate or the very same";
    case GT_ERROR_RANGE:
        return "the range's ends must be finite, and the low end not above the high end";
    case GT_ERROR_CHECKPOINT:
        return "the checkpoint is damaged, or is from another engine or a later release";
    }
    return "unknown status";
}

#ifdef GT_HAVE_GPU
static const gt_backend *const gpu_backend = &gt_gpu_backend;
#else
static const gt_backend *const gpu_backend = NULL;

const char *gt_runtime_message(void)
{
    return "";
}
#endif

const gt_backend *gt_backend_of(int device)
{
    if (device == GT_DEVICE_HOST) {
        return &gt_host_backend;
    }
    return device >= 0 ? gpu_backend : NULL;
}

gt_status gt_scope_enter(gt_scope *scope, int device)
{
    *scope = (gt_scope){gt_backend_of(device), device, device};
    return scope->backend ? scope->backend->enter(device, &scope->previous) : GT_ERROR_NO_DEVICE;
}

gt_status gt_scope_leave(const gt_scope *scope, gt_status status)
{
    if (scope->previous == scope->device) {
        return status;
    }
    const gt_status restored = scope->backend->leave(scope->device, scope->previous);
    return status != GT_OK ? status : restored;
}

gt_status gt_device_count(int *count)
{
    if (!count) {
        return GT_ERROR_ARGUMENT;
    }
    *count = 0;
    return gpu_backend ? gpu_backend->count(count) : GT_OK;
}

gt_status gt_device_query(int device, gt_device_info *info)
{
    const gt_backend *backend = gt_backend_of(device);
    int count = 0;
    if (!info) {
        return GT_ERROR_ARGUMENT;
    }
    if (backend) {
        GT_TRY(backend->count(&count));
    }
    if (!backend || device >= count) {
        return GT_ERROR_NO_DEVICE;
    }
    GT_TRY(backend->outline(device, info));
    return backend->describe(device, info);
}

gt_status gt_allocate(int device, size_t bytes, void **memory)
{
    gt_scope scope;
    if (!memory) {
        return GT_ERROR_ARGUMENT;
    }
    *memory = NULL;
    GT_TRY(gt_scope_enter(&scope, device));
    return gt_scope_leave(&scope, scope.backend->allocate(bytes, memory));
}

gt_status gt_free(int device, void *memory)
{
    gt_scope scope;
    GT_TRY(gt_scope_enter(&scope, device));
    return gt_scope_leave(&scope, scope.backend->release(memory));
}

static gt_status copy_and_wait(int device, void *to, const void *from, size_t bytes, void *stream)
{
    gt_scope scope;
    if (bytes > 0 && (!to || !from)) {
        return GT_ERROR_ARGUMENT;
    }
    GT_TRY(gt_scope_enter(&scope, device));
    gt_status status = scope.backend->refuse_capture(stream);
    if (status == GT_OK && bytes > 0) {
        status = scope.backend->copy(to, from, bytes, stream);
    }
    return gt_scope_leave(&scope, status != GT_OK ? status : scope.backend->wait_stream(stream));
}

gt_status gt_write(int device, void *memory, const void *host, size_t bytes, void *stream)
{
    return copy_and_wait(device, memory, host, bytes, stream);
}

gt_status gt_read(int device, void *host, const void *memory, size_t bytes, void *stream)
{
    return copy_and_wait(device, host, memory, bytes, stream);
}
