#include "harness/fence.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* From this version on, HIP lays the structures below out as CUDA does. */
#define FIRST_HIP_DRIVER 60000000

/* CUDA's CUmemAllocationProp and CUmemAccessDesc. */
enum { PINNED = 1, ON_DEVICE = 1, READ_AND_WRITE = 3 };
typedef struct properties {
    int type;
    int handle_types;
    int location_type;
    int device;
    void *unused[4];
} properties;

typedef struct permission {
    int location_type;
    int device;
    int flags;
} permission;

static struct memory_api {
    int (*granularity)(size_t *bytes, const properties *wanted, int option);
    int (*reserve)(void **start, size_t bytes, size_t alignment, void *hint, uint64_t flags);
    int (*create)(void **handle, size_t bytes, const properties *wanted, uint64_t flags);
    int (*map)(void *start, size_t bytes, size_t offset, void *handle, uint64_t flags);
    int (*permit)(void *start, size_t bytes, const permission *permissions, size_t count);
    int (*release)(void *handle);
    int (*unmap)(void *start, size_t bytes);
    int (*unreserve)(void *start, size_t bytes);
} api;

static bool find_api(const gt_device *device)
{
    static const char *const names[] = {"MemGetAllocationGranularity",
                                        "MemAddressReserve",
                                        "MemCreate",
                                        "MemMap",
                                        "MemSetAccess",
                                        "MemRelease",
                                        "MemUnmap",
                                        "MemAddressFree"};
    void *functions[sizeof names / sizeof *names];
    if (api.granularity) {
        return true;
    }
    if (strcmp(device->info.backend, "hip") == 0 &&
        strtol(device->info.driver, NULL, 10) < FIRST_HIP_DRIVER) {
        return false;
    }
    for (size_t i = 0; i < sizeof names / sizeof *names; ++i) {
        functions[i] = gt_driver_function(device, names[i]);
        if (!functions[i]) {
            return false;
        }
    }
    memcpy(&api, functions, sizeof api);
    return true;
}

static size_t round_up(size_t bytes, size_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

static bool map_on_gpu(const gt_device *device, size_t bytes, gt_mapping *mapping)
{
    const properties wanted = {.type = PINNED, .location_type = ON_DEVICE, .device = device->index};
    const permission access = {ON_DEVICE, device->index, READ_AND_WRITE};
    size_t page_bytes = 0;
    void *reserved = NULL;
    void *handle = NULL;
    if (!find_api(device) || api.granularity(&page_bytes, &wanted, 0) != 0 || page_bytes == 0) {
        return false;
    }
    bytes = round_up(bytes, page_bytes);
    if (api.reserve(&reserved, bytes + 2 * GT_FENCE_BYTES, 0, NULL, 0) != 0) {
        return false;
    }
    *mapping = (gt_mapping){(unsigned char *)reserved + GT_FENCE_BYTES, bytes, true};
    const bool created = api.create(&handle, bytes, &wanted, 0) == 0;
    const bool mapped = created && api.map(mapping->start, bytes, 0, handle, 0) == 0 &&
                        api.permit(mapping->start, bytes, &access, 1) == 0;
    if (created) { /* the memory lasts until it is unmapped */
        (void)api.release(handle);
    }
    if (!mapped) {
        gt_unmap(device, mapping);
    }
    return mapped;
}

static bool map_on_host(const gt_device *device, size_t bytes, gt_mapping *mapping)
{
    bytes = round_up(bytes, (size_t)sysconf(_SC_PAGESIZE));
    void *reserved =
        mmap(NULL, bytes + 2 * GT_FENCE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (reserved == MAP_FAILED) {
        return false;
    }
    *mapping = (gt_mapping){(unsigned char *)reserved + GT_FENCE_BYTES, bytes, true};
    const bool mapped = mprotect(mapping->start, bytes, PROT_READ | PROT_WRITE) == 0;
    if (!mapped) {
        gt_unmap(device, mapping);
    }
    return mapped;
}

gt_status gt_map(const gt_device *device, size_t bytes, gt_mapping *mapping)
{
    if (!device->sanitized &&
        (device->backend->is_gpu ? map_on_gpu : map_on_host)(device, bytes, mapping)) {
        return GT_OK;
    }
    void *memory = NULL;
    const gt_status status = device->backend->allocate(bytes, &memory);
    *mapping = (gt_mapping){memory, bytes, false};
    return status;
}

void gt_unmap(const gt_device *device, const gt_mapping *mapping)
{
    const size_t reserved_bytes = mapping->bytes + 2 * GT_FENCE_BYTES;
    if (!mapping->fenced) {
        (void)device->backend->release(mapping->start);
    } else if (device->backend->is_gpu) {
        (void)device->backend->wait_device();
        (void)api.unmap(mapping->start, mapping->bytes);
        (void)api.unreserve(mapping->start - GT_FENCE_BYTES, reserved_bytes);
    } else {
        (void)munmap(mapping->start - GT_FENCE_BYTES, reserved_bytes);
    }
}
