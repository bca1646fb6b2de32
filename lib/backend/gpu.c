/* The GPU backend, written against the HIP runtime API. */
#include "backend/outline.h"
#include "backend/vendor.h"

#include <stdio.h>
#include <string.h>

/* Sixteen GPUs of eight partitions each. Any beyond these are asked on every call. */
#define KEPT_DEVICES 128

typedef enum hipStreamCaptureMode capture_mode;

gt_status gt_status_of(hipError_t error)
{
    switch (error) {
    case hipSuccess:
        return GT_OK;
    case hipErrorOutOfMemory:
        return GT_ERROR_OUT_OF_MEMORY;
    case hipErrorNoDevice:
    case hipErrorInvalidDevice:
        return GT_ERROR_NO_DEVICE;
    case hipErrorNoBinaryForGpu:
    case hipErrorInvalidDeviceFunction:
        return GT_ERROR_NO_KERNEL;
    case hipErrorInvalidConfiguration:
    case hipErrorLaunchOutOfResources:
        return GT_ERROR_CONFIG;
    case hipErrorStreamCaptureImplicit:
        return GT_ERROR_CAPTURE;
    default:
        return GT_ERROR_DEVICE;
    }
}

/* Why this thread's latest count found no GPU, though one is attached. */
static _Thread_local const char *obstacle;

const char *gt_runtime_message(void)
{
    if (obstacle) {
        return obstacle;
    }
    const hipError_t error = hipPeekAtLastError();
    return error == hipSuccess ? "" : hipGetErrorString(error);
}

static gt_status gpu_count(int *count)
{
    int found = 0;
    int driver_version = 0;
    const hipError_t error = hipGetDeviceCount(&found);
    *count = error == hipSuccess ? found : 0;
    /* An absent driver and an outdated one give the same error, but only one has a version. */
    const bool no_driver = error == hipErrorInsufficientDriver &&
                           hipDriverGetVersion(&driver_version) == hipSuccess &&
                           driver_version == 0;
    const bool found_none = error == hipErrorNoDevice || no_driver;
    obstacle = found_none ? gt_vendor_obstacle() : NULL;
    if (obstacle) {
        return GT_ERROR_DEVICE;
    }
    return found_none ? GT_OK : gt_status_of(error);
}

static gt_status read_attribute(int device, hipDeviceAttribute_t attribute, uint32_t *value)
{
    int read = 0;
    GT_TRY(gt_status_of(hipDeviceGetAttribute(&read, attribute, device)));
    *value = (uint32_t)read;
    return GT_OK;
}

static gt_status read_outline(int device, gt_device_info *info)
{
    hipDeviceProp_t properties;
    GT_TRY(gt_status_of(hipGetDeviceProperties(&properties, device)));
#ifdef GT_CUDA
    *info = (gt_device_info){.backend = "cuda"};
    (void)snprintf(info->arch, sizeof info->arch, "sm_%d%d", properties.major, properties.minor);
#else
    *info = (gt_device_info){.backend = "hip"};
    (void)snprintf(info->arch, sizeof info->arch, "%.*s", (int)strcspn(properties.gcnArchName, ":"),
                   properties.gcnArchName);
#endif
    (void)snprintf(info->name, sizeof info->name, "%s", properties.name);
    GT_TRY(read_attribute(device, hipDeviceAttributeMultiprocessorCount, &info->compute_units));
    GT_TRY(read_attribute(device, hipDeviceAttributeMaxThreadsPerBlock, &info->max_block_size));
    GT_TRY(read_attribute(device, hipDeviceAttributeMaxThreadsPerMultiProcessor,
                          &info->max_threads_per_cu));
    return read_attribute(device, hipDeviceAttributeMaxSharedMemoryPerBlock,
                          &info->max_shared_bytes);
}

static gt_status gpu_outline(int device, gt_device_info *info)
{
    static gt_kept_outline kept[KEPT_DEVICES];
    return device < KEPT_DEVICES ? gt_outline_once(&kept[device], read_outline, device, info)
                                 : read_outline(device, info);
}

static gt_status gpu_describe(int device, gt_device_info *info)
{
    hipDeviceProp_t properties;
    int version = 0;
    GT_TRY(gt_status_of(hipGetDeviceProperties(&properties, device)));
    GT_TRY(gt_status_of(hipDriverGetVersion(&version)));
    info->memory_bytes = properties.totalGlobalMem;
#ifdef GT_CUDA
    (void)snprintf(info->driver, sizeof info->driver, "%d.%d", version / 1000, version % 1000 / 10);
#else
    (void)snprintf(info->driver, sizeof info->driver, "%d", version);
#endif
    return GT_OK;
}

static gt_status gpu_enter(int device, int *previous)
{
    GT_TRY(gt_status_of(hipGetDevice(previous)));
    return *previous == device ? GT_OK : gt_vendor_switch(device);
}

/* While any stream is being captured, a runtime fails calls that allocate or wait, and the capture
 * with them, in case the graph relies on them. No graph relies on ours, and these two say so. */
static capture_mode relax_capture(void)
{
    capture_mode mode = hipStreamCaptureModeRelaxed;
    (void)hipThreadExchangeStreamCaptureMode(&mode);
    return mode;
}

static gt_status restore_capture(capture_mode mode, hipError_t error)
{
    (void)hipThreadExchangeStreamCaptureMode(&mode);
    return gt_status_of(error);
}

static gt_status gpu_allocate(size_t bytes, void **memory)
{
    const capture_mode mode = relax_capture();
    return restore_capture(mode, hipMalloc(memory, bytes));
}

static gt_status gpu_release(void *memory)
{
    const capture_mode mode = relax_capture();
    return restore_capture(mode, hipFree(memory));
}

static gt_status gpu_copy(void *to, const void *from, size_t bytes, void *stream)
{
    const capture_mode mode = relax_capture();
    return restore_capture(mode, hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream));
}

static gt_status gpu_fill(void *memory, int byte, size_t bytes, void *stream)
{
    return gt_status_of(hipMemsetAsync(memory, byte, bytes, stream));
}

static gt_status gpu_prepare(const void *kernel, uint32_t shared_bytes, uint32_t *max_block_size)
{
    struct hipFuncAttributes attributes;
    GT_TRY(gt_status_of(hipFuncGetAttributes(&attributes, kernel)));
    *max_block_size = (uint32_t)attributes.maxThreadsPerBlock;
    if (shared_bytes <= (uint32_t)attributes.maxDynamicSharedSizeBytes) {
        return GT_OK;
    }
    return gt_status_of(
        hipFuncSetAttribute(kernel, hipFuncAttributeMaxDynamicSharedMemorySize, (int)shared_bytes));
}

gt_status gt_gpu_launch(const void *kernel, gt_shape shape, const void *job, void *stream)
{
    void *arguments[] = {(void *)job};
    return gt_status_of(hipLaunchKernel(kernel, (dim3){shape.grid_size, 1, 1},
                                        (dim3){shape.block_size, 1, 1}, arguments,
                                        shape.shared_bytes, stream));
}

static gt_status gpu_is_captured(void *stream, bool *is_captured)
{
    enum hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
    GT_TRY(gt_status_of(hipStreamIsCapturing(stream, &capture)));
    *is_captured = capture != hipStreamCaptureStatusNone;
    return GT_OK;
}

static gt_status gpu_refuse_capture(void *stream)
{
    bool is_captured = false;
    GT_TRY(gpu_is_captured(stream, &is_captured));
    return is_captured ? GT_ERROR_CAPTURE : GT_OK;
}

static gt_status gpu_capture_number(void *stream, uint64_t *number)
{
    enum hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
    unsigned long long id = 0;
    GT_TRY(gt_status_of(hipStreamGetCaptureInfo(stream, &capture, &id)));
    *number = id;
    return GT_OK;
}

static gt_status gpu_stream_create(void **stream)
{
    hipStream_t created = NULL;
    const capture_mode mode = relax_capture();
    GT_TRY(restore_capture(mode, hipStreamCreateWithFlags(&created, hipStreamNonBlocking)));
    *stream = created;
    return GT_OK;
}

static gt_status gpu_stream_destroy(void *stream)
{
    const capture_mode mode = relax_capture();
    return restore_capture(mode, hipStreamDestroy(stream));
}

static gt_status gpu_wait_stream(void *stream)
{
    const capture_mode mode = relax_capture();
    return restore_capture(mode, hipStreamSynchronize(stream));
}

static gt_status gpu_wait_device(void)
{
    return gt_status_of(hipDeviceSynchronize());
}

static gt_status create_event(unsigned flags, void **event)
{
#ifdef hipEventDisableSystemFence
    /* Otherwise each record flushes the caches for the host, which reads only through copies. */
    flags |= hipEventDisableSystemFence;
#endif
    hipEvent_t created = NULL;
    GT_TRY(gt_status_of(hipEventCreateWithFlags(&created, flags)));
    *event = created;
    return GT_OK;
}

static gt_status gpu_event_create(void **event)
{
    return create_event(0, event);
}

static gt_status gpu_marker_create(void **event)
{
    return create_event(hipEventDisableTiming, event);
}

static gt_status gpu_stream_wait(void *stream, void *event)
{
    return gt_status_of(hipStreamWaitEvent(stream, event, 0));
}

static gt_status gpu_event_destroy(void *event)
{
    return gt_status_of(hipEventDestroy(event));
}

static gt_status gpu_event_record(void *event, void *stream)
{
    return gt_status_of(hipEventRecord(event, stream));
}

static gt_status gpu_event_elapsed(void *start, void *stop, double *microseconds)
{
    float milliseconds = 0;
    GT_TRY(gt_status_of(hipEventSynchronize(stop)));
    GT_TRY(gt_status_of(hipEventElapsedTime(&milliseconds, start, stop)));
    *microseconds = 1000.0 * milliseconds;
    return GT_OK;
}

const gt_backend gt_gpu_backend = {
    .is_gpu = true,
    .count = gpu_count,
    .outline = gpu_outline,
    .describe = gpu_describe,
    .enter = gpu_enter,
    .leave = gt_vendor_switch_back,
    .allocate = gpu_allocate,
    .release = gpu_release,
    .copy = gpu_copy,
    .fill = gpu_fill,
    .prepare = gpu_prepare,
    .launch = gt_gpu_launch,
    .launch_early = gt_vendor_launch_early,
    .is_captured = gpu_is_captured,
    .refuse_capture = gpu_refuse_capture,
    .capture_number = gpu_capture_number,
    .stream_create = gpu_stream_create,
    .stream_destroy = gpu_stream_destroy,
    .wait_stream = gpu_wait_stream,
    .wait_device = gpu_wait_device,
    .event_create = gpu_event_create,
    .marker_create = gpu_marker_create,
    .stream_wait = gpu_stream_wait,
    .event_destroy = gpu_event_destroy,
    .event_record = gpu_event_record,
    .event_elapsed = gpu_event_elapsed,
};
