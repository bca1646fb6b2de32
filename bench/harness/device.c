#include "harness/device.h"
#include "harness/reduce.h"

#include <dlfcn.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_REDUCE_BLOCKS = 4096,
    GPU_BLOCK_ITEMS = 8 * GT_REDUCE_BLOCK_SIZE,
    HOST_BLOCK_ITEMS = 32768, /* fewer are not worth waking a thread */
    CALIBRATION_PASSES = 20000
};

void gt_verdict_set(gt_verdict *verdict, gt_outcome outcome, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    verdict->outcome = outcome;
    (void)vsnprintf(verdict->detail, sizeof verdict->detail, format, arguments);
    va_end(arguments);
}

static const char *explain(gt_status status)
{
    const bool vague = status == GT_ERROR_DEVICE && *gt_runtime_message();
    return vague ? gt_runtime_message() : gt_status_message(status);
}

bool gt_launched(gt_status status, gt_verdict *verdict)
{
    return status == GT_OK || GT_REJECT(verdict, GT_OUTCOME_LAUNCH_ERROR, "%s", explain(status));
}

bool gt_succeeded(gt_status status, const char *doing, gt_error *error)
{
    return status == GT_OK ||
           GT_FAIL(error, GT_EXIT_SYSTEM, "cannot %s: %s", doing, explain(status));
}

bool gt_device_find(int index, gt_device *device, gt_error *error)
{
    int gpus = 0;
    if (index != GT_DEVICE_HOST && !gt_succeeded(gt_device_count(&gpus), "use the GPU", error)) {
        return false;
    }
    if (index == GT_DEVICE_BEST) {
        index = gpus > 0 ? 0 : GT_DEVICE_HOST;
    }
    if (index >= gpus) {
        return GT_FAIL(error, GT_EXIT_INPUT,
                       "there is no GPU %d; `gridtune devices` lists what this build can use",
                       index);
    }
    *device = (gt_device){.index = index, .backend = gt_backend_of(index)};
    return gt_succeeded(gt_device_query(index, &device->info), "query the device", error);
}

gt_probes gt_probes_of(const gt_device *device)
{
    return GT_OF_BACKEND(device->backend, gt_probes)();
}

void *gt_driver_function(const gt_device *device, const char *name)
{
    const bool cuda = strcmp(device->info.backend, "cuda") == 0;
    void *library = dlopen(cuda ? "libcuda.so.1" : NULL, RTLD_LAZY);
    char full_name[64];
    (void)snprintf(full_name, sizeof full_name, "%s%s", cuda ? "cu" : "hip", name);
    return library ? dlsym(library, full_name) : NULL;
}

gt_status gt_device_spin(gt_device *device, uint32_t blocks, double passes)
{
    const gt_spin_job job = {(uint32_t)fmin(passes, 1e7), device->tallies + GT_MAX_TALLIES};
    return device->backend->launch(gt_probes_of(device).spin, (gt_shape){blocks, 64, 0}, &job,
                                   NULL);
}

static gt_status calibrate_spin(gt_device *device)
{
    const gt_backend *backend = device->backend;
    void *events[2] = {NULL, NULL};
    double microseconds = 0;
    for (size_t i = 0; i < 2; ++i) {
        GT_TRY(backend->event_create(&events[i]));
    }
    for (size_t i = 0; i < 2; ++i) {
        GT_TRY(gt_device_spin(device, 1, CALIBRATION_PASSES));
        GT_TRY(backend->event_record(events[i], NULL));
    }
    GT_TRY(backend->event_elapsed(events[0], events[1], &microseconds));
    device->spin_passes_per_us = CALIBRATION_PASSES / fmax(microseconds, 1);
    GT_TRY(backend->event_destroy(events[0]));
    return backend->event_destroy(events[1]);
}

static gt_status open_device(gt_device *device)
{
    int previous = 0;
    void *sums = NULL;
    GT_TRY(device->backend->enter(device->index, &previous));
    /* One more takes what the spinning kernel computes. */
    GT_TRY(device->backend->allocate((GT_MAX_TALLIES + 1) * sizeof(uint64_t), &sums));
    device->tallies = sums;
    device->tallies_used = GT_MAX_TALLIES;
    GT_TRY(gt_device_reuse_tallies(device));
    return device->backend->is_gpu ? calibrate_spin(device) : GT_OK;
}

bool gt_device_open(gt_device *device, gt_error *error)
{
    return gt_succeeded(open_device(device), "open the device", error);
}

gt_status gt_device_hold(gt_device *device, double microseconds)
{
    return device->backend->is_gpu
               ? gt_device_spin(device, 1, microseconds * device->spin_passes_per_us)
               : GT_OK;
}

uint64_t *gt_device_tally(const gt_device *device)
{
    return device->tallies + device->tallies_used;
}

gt_status gt_device_queue_sum(gt_device *device, const void *kernel, const void *job,
                              uint64_t items)
{
    const uint32_t resident =
        device->info.compute_units * (device->info.max_threads_per_cu / GT_REDUCE_BLOCK_SIZE);
    const uint64_t useful =
        items / (device->backend->is_gpu ? GPU_BLOCK_ITEMS : HOST_BLOCK_ITEMS) + 1;
    const uint32_t blocks =
        (uint32_t)fmax(1, fmin(fmin(resident, MAX_REDUCE_BLOCKS), (double)useful));
    const gt_shape shape = {blocks, GT_REDUCE_BLOCK_SIZE, GT_REDUCE_BLOCK_SIZE * sizeof(uint64_t)};
    if (device->tallies_used == GT_MAX_TALLIES) {
        return GT_ERROR_RANGE;
    }
    ++device->tallies_used;
    return device->backend->launch(kernel, shape, job, NULL);
}

gt_status gt_device_reduce(gt_device *device, const void *kernel, const void *job, uint64_t items,
                           uint64_t *sum)
{
    const uint64_t *tally = gt_device_tally(device);
    GT_TRY(gt_device_queue_sum(device, kernel, job, items));
    GT_TRY(gt_read(device->index, sum, tally, sizeof *sum, NULL));
    return gt_device_reuse_tallies(device);
}

gt_status gt_device_reuse_tallies(gt_device *device)
{
    const size_t used = device->tallies_used;
    if (device->expectation_count > 0 || used < GT_MAX_EXPECTATIONS) {
        return GT_OK;
    }
    device->tallies_used = 0;
    return device->backend->fill(device->tallies, 0, used * sizeof(uint64_t), NULL);
}
