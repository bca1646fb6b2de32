#include "harness/evict.h"
#include "harness/probes.h"

#include <math.h>

/* A GPU's last-level cache grows with its compute units, and no runtime reports that of all. */
#define GPU_BYTES_PER_COMPUTE_UNIT 0x1.8p20
#define HOST_BYTES_PER_CORE 0x1p25
#define MAX_BYTES 0x1p29
#define LINE_BYTES 64

/* A copy leaves the cache half clean and half dirty, as a kernel that ran before would. */
static gt_status crowd_out(gt_device *device)
{
    const double each = device->backend->is_gpu ? GPU_BYTES_PER_COMPUTE_UNIT : HOST_BYTES_PER_CORE;
    const double bytes = fmin(each * device->info.compute_units, MAX_BYTES);
    const uint32_t blocks = (uint32_t)(bytes / (2 * GT_TRAFFIC_BLOCK_PAIRS * sizeof(gt_word_pair)));
    const size_t pairs = (size_t)blocks * GT_TRAFFIC_BLOCK_PAIRS;
    if (!device->filler) {
        GT_TRY(device->backend->allocate(2 * pairs * sizeof(gt_word_pair), &device->filler));
        GT_TRY(device->backend->fill(device->filler, 1, 2 * pairs * sizeof(gt_word_pair), NULL));
    }
    const gt_copy_job job = {(gt_word_pair *)device->filler + pairs, device->filler};
    return device->backend->launch(gt_probes_of(device).copy,
                                   (gt_shape){blocks, GT_TRAFFIC_BLOCK_SIZE, 0}, &job, NULL);
}

#if defined(__x86_64__)
#include <cpuid.h>

static bool flush_lines(const gt_buffer *buffer)
{
    static unsigned features; /* asking is slow in a virtual machine */
    unsigned unused = 0;
    if (!features) {
        (void)__get_cpuid_count(7, 0, &unused, &features, &unused, &unused);
    }
    for (size_t i = 0; i < buffer->bytes; i += LINE_BYTES) {
        if (features & bit_CLFLUSHOPT) {
            __asm__ volatile("clflushopt %0" : "+m"(buffer->data[i]));
        } else {
            __asm__ volatile("clflush %0" : "+m"(buffer->data[i]));
        }
    }
    __asm__ volatile("mfence" ::: "memory");
    return true;
}
#elif defined(__aarch64__) && defined(__linux__)
static bool flush_lines(const gt_buffer *buffer)
{
    uint64_t cache_type = 0;
    __asm__ volatile("mrs %0, ctr_el0" : "=r"(cache_type));
    const size_t line_bytes = (size_t)4 << (cache_type >> 16 & 15); /* the smallest of any cache */
    for (size_t i = 0; i < buffer->bytes; i += line_bytes) {
        __asm__ volatile("dc civac, %0" ::"r"(buffer->data + i) : "memory");
    }
    __asm__ volatile("dsb sy" ::: "memory");
    return true;
}
#else
static bool flush_lines(const gt_buffer *buffer)
{
    (void)buffer;
    return false;
}
#endif

gt_status gt_evict(gt_device *device, gt_buffers buffers)
{
    bool flushed = !device->backend->is_gpu;
    for (size_t i = 0; flushed && i < buffers.count; ++i) {
        flushed = flush_lines(buffers.items[i]);
    }
    return flushed ? GT_OK : crowd_out(device);
}
