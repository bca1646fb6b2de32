/* The host backend: OpenMP over a launch's blocks. Every call is synchronous. */
#include "backend/backend.h"
#include "backend/fork.h"
#include "backend/outline.h"
#include "backend/vector_level.h"

#include <gridtune/gridtune.h>
#include <gridtune/kernel/threads.h>

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#ifdef __x86_64__
#include <cpuid.h>

static void name_processor(gt_device_info *info)
{
    unsigned brand[13] = {0};
    /* Every x86-64 processor has these leaves, and in a virtual machine each question is slow. */
    for (size_t i = 0; i < 3; ++i) {
        unsigned *part = brand + 4 * i;
        __cpuid(0x80000002U + (unsigned)i, part[0], part[1], part[2], part[3]);
    }
    const char *name = (const char *)brand + strspn((const char *)brand, " ");
    size_t length = strlen(name);
    while (length > 0 && name[length - 1] == ' ') {
        --length;
    }
    (void)snprintf(info->name, sizeof info->name, "%.*s", (int)length, name);
}

static void name_architecture(gt_device_info *info)
{
    static const char *const names[] = {"x86_64", "x86_64_v3", "x86_64_v4"};
    (void)snprintf(info->arch, sizeof info->arch, "%s", names[gt_widest_vector_level()]);
}
#else
static void name_processor(gt_device_info *info)
{
    (void)snprintf(info->name, sizeof info->name, "%s processor", info->arch);
}

static void name_architecture(gt_device_info *info)
{
    struct utsname system = {0};
    (void)uname(&system);
    (void)snprintf(info->arch, sizeof info->arch, "%.60s", system.machine);
}
#endif

static gt_status host_count(int *count)
{
    *count = 1;
    return GT_OK;
}

static gt_status read_outline(int device, gt_device_info *info)
{
    (void)device;
    *info = (gt_device_info){
        .backend = "host",
        .max_block_size = GT_MAX_BLOCK_SIZE,
        .max_threads_per_cu = GT_MAX_BLOCK_SIZE,
    };
    name_architecture(info);
    name_processor(info);
    return GT_OK;
}

static gt_status host_outline(int device, gt_device_info *info)
{
    static gt_kept_outline kept;
    GT_TRY(gt_outline_once(&kept, read_outline, device, info));
    info->compute_units = (uint32_t)omp_get_max_threads(); /* the caller may change it */
    return GT_OK;
}

static gt_status host_describe(int device, gt_device_info *info)
{
    (void)device;
    info->memory_bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    return GT_OK;
}

static gt_status host_enter(int device, int *previous)
{
    *previous = device;
    return GT_OK;
}

static gt_status host_leave(int device, int previous)
{
    (void)device;
    (void)previous;
    return GT_OK;
}

static gt_status host_allocate(size_t bytes, void **memory)
{
    const size_t alignment = 256; /* what GPU allocators give */
    return posix_memalign(memory, alignment, bytes) == 0 ? GT_OK : GT_ERROR_OUT_OF_MEMORY;
}

static gt_status host_release(void *memory)
{
    free(memory);
    return GT_OK;
}

static gt_status host_copy(void *to, const void *from, size_t bytes, void *stream)
{
    (void)stream;
    memcpy(to, from, bytes);
    return GT_OK;
}

static gt_status host_fill(void *memory, int byte, size_t bytes, void *stream)
{
    (void)stream;
    memset(memory, byte, bytes);
    return GT_OK;
}

static gt_status host_prepare(const void *kernel, uint32_t shared_bytes, uint32_t *max_block_size)
{
    (void)kernel;
    (void)shared_bytes;
    *max_block_size = GT_MAX_BLOCK_SIZE;
    return GT_OK;
}

static void run_block(gt_host_kernel *run, gt_shape shape, const void *job, uint32_t block)
{
    run(job, (gt_place){0, block, shape.block_size, shape.grid_size, NULL});
}

static void run_blocks(gt_host_kernel *run, gt_shape shape, const void *job)
{
#pragma omp parallel for schedule(static)
    for (uint32_t block = 0; block < shape.grid_size; ++block) {
        run_block(run, shape, job, block);
    }
}

static gt_status host_launch(const void *kernel, gt_shape shape, const void *job, void *stream)
{
    (void)stream;
    if (shape.grid_size == 0 || shape.block_size == 0 || shape.block_size > GT_MAX_BLOCK_SIZE) {
        return GT_ERROR_CONFIG;
    }
    if (shape.grid_size == 1 || omp_get_max_threads() == 1) {
        /* Even a region of one thread costs a system call. */
        for (uint32_t block = 0; block < shape.grid_size; ++block) {
            run_block((gt_host_kernel *)kernel, shape, job, block);
        }
    } else if (gt_may_have_lost_threads()) {
        /* A nested region starts threads of its own, and a region of one thread needs none. */
#pragma omp parallel num_threads(1)
        run_blocks((gt_host_kernel *)kernel, shape, job);
    } else {
        run_blocks((gt_host_kernel *)kernel, shape, job);
    }
    return GT_OK;
}

static gt_status host_launch_early(const void *kernel, gt_gpu_code *code, gt_shape shape,
                                   const void *job, void *stream)
{
    (void)code;
    return host_launch(kernel, shape, job, stream);
}

static gt_status host_stream_is_idle(void *stream)
{
    (void)stream;
    return GT_OK;
}

static gt_status host_is_captured(void *stream, bool *is_captured)
{
    (void)stream;
    *is_captured = false;
    return GT_OK;
}

static gt_status host_wait_device(void)
{
    return GT_OK;
}

static gt_status host_event_create(void **event)
{
    return host_allocate(sizeof(struct timespec), event);
}

static gt_status host_stream_wait(void *stream, void *event)
{
    (void)event;
    return host_stream_is_idle(stream);
}

static gt_status host_event_record(void *event, void *stream)
{
    (void)stream;
    return clock_gettime(CLOCK_MONOTONIC, event) == 0 ? GT_OK : GT_ERROR_DEVICE;
}

static gt_status host_event_elapsed(void *start, void *stop, double *microseconds)
{
    const struct timespec *from = start;
    const struct timespec *to = stop;
    *microseconds =
        (double)(to->tv_sec - from->tv_sec) * 1e6 + (double)(to->tv_nsec - from->tv_nsec) / 1e3;
    return GT_OK;
}

const gt_backend gt_host_backend = {
    .is_gpu = false,
    .count = host_count,
    .outline = host_outline,
    .describe = host_describe,
    .enter = host_enter,
    .leave = host_leave,
    .allocate = host_allocate,
    .release = host_release,
    .copy = host_copy,
    .fill = host_fill,
    .prepare = host_prepare,
    .launch = host_launch,
    .launch_early = host_launch_early,
    .is_captured = host_is_captured,
    .refuse_capture = host_stream_is_idle,
    .wait_stream = host_stream_is_idle,
    .wait_device = host_wait_device,
    .event_create = host_event_create,
    .marker_create = host_event_create,
    .stream_wait = host_stream_wait,
    .event_destroy = host_release,
    .event_record = host_event_record,
    .event_elapsed = host_event_elapsed,
};
