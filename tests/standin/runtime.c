/* A stand-in for the HIP runtime, with one GPU of an architecture that does not exist. It runs
 * kernels in the emulator, at once, and times them with a clock of its own: a launch takes less
 * the nearer its block size is to 128. That gives a sweep something certain to find.
 *
 * STANDIN_LOG names a file that gets a line for each launch. STANDIN_BROKEN makes the GPU unusable.
 * STANDIN_GPUS is their number. STANDIN_FAULT is a block size whose second launch in a process
 * faults, after which every call there fails; the fault also creates the file STANDIN_WEDGE, and
 * the GPU is unusable while that exists. STANDIN_KFD is the errno of an attempt to use /dev/kfd.
 */
#include "emulator.h"
#include "standin.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MEMORY_BYTES ((size_t)4 << 30)
#define SHARED_BYTES 65536
#define COMPUTE_UNITS 4

struct ihipEvent_t {
    double microseconds;
    bool flushes;
};

standin_counts standin_so_far;

static pthread_mutex_t launching = PTHREAD_MUTEX_INITIALIZER;
static double clock_us;
static int current_device;
static int suspect_launches;

static int setting(const char *name, int usual)
{
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : usual;
}

static hipError_t health(void)
{
    const char *wedge = getenv("STANDIN_WEDGE");
    if (suspect_launches >= 2) {
        if (wedge) {
            (void)close(creat(wedge, 0600));
        }
        return hipErrorIllegalAddress;
    }
    const bool broken = getenv("STANDIN_BROKEN") || (wedge && access(wedge, F_OK) == 0);
    return broken ? hipErrorNotInitialized : hipSuccess;
}

static hipError_t queued_on(hipStream_t stream)
{
    const hipError_t error = standin_use_stream(stream);
    return error ? error : health();
}

/* It replaces the C library's, so that the machine's own driver has no say. */
int access(const char *name, int type)
{
    if (strcmp(name, "/dev/kfd") != 0) {
        return faccessat(AT_FDCWD, name, type, 0);
    }
    errno = setting("STANDIN_KFD", 0);
    return errno ? -1 : 0;
}

hipError_t hipGetDeviceCount(int *count)
{
    *count = setting("STANDIN_KFD", 0) ? 0 : setting("STANDIN_GPUS", 1);
    return *count > 0 ? health() : hipErrorNoDevice;
}

hipError_t hipGetDevice(int *deviceId)
{
    *deviceId = current_device;
    return hipSuccess;
}

static hipError_t check_device(int device)
{
    return device >= 0 && device < setting("STANDIN_GPUS", 1) ? hipSuccess : hipErrorInvalidDevice;
}

hipError_t hipSetDevice(int deviceId)
{
    current_device = check_device(deviceId) == hipSuccess ? deviceId : current_device;
    return check_device(deviceId);
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *prop, int deviceId)
{
    ++standin_so_far.property_queries;
    *prop = (hipDeviceProp_t){
        .name = "Stand-in GPU", .gcnArchName = "gfx9999:xnack-", .totalGlobalMem = MEMORY_BYTES};
    return check_device(deviceId);
}

hipError_t hipDeviceGetAttribute(int *pi, hipDeviceAttribute_t attr, int deviceId)
{
    switch (attr) {
    case hipDeviceAttributeMultiprocessorCount:
        *pi = COMPUTE_UNITS;
        break;
    case hipDeviceAttributeMaxThreadsPerBlock:
    case hipDeviceAttributeMaxThreadsPerMultiProcessor:
        *pi = EMULATOR_MAX_THREADS;
        break;
    case hipDeviceAttributeMaxSharedMemoryPerBlock:
        *pi = SHARED_BYTES;
        break;
    default:
        *pi = 0;
    }
    return check_device(deviceId);
}

hipError_t hipDriverGetVersion(int *driverVersion)
{
    *driverVersion = 1;
    return hipSuccess;
}

hipError_t hipPeekAtLastError(void)
{
    return health();
}

const char *hipGetErrorString(hipError_t hipError)
{
    return hipError == hipSuccess ? "no error" : "the stand-in GPU failed";
}

hipError_t hipMalloc(void **ptr, size_t size)
{
    const bool fits = size <= MEMORY_BYTES && posix_memalign(ptr, 256, size) == 0;
    return fits ? standin_unsafe_call() : hipErrorOutOfMemory;
}

hipError_t hipFree(void *ptr)
{
    free(ptr);
    return standin_unsafe_call();
}

hipError_t hipMemcpyAsync(void *dst, const void *src, size_t sizeBytes, hipMemcpyKind kind,
                          hipStream_t stream)
{
    (void)kind;
    memcpy(dst, src, sizeBytes);
    return queued_on(stream);
}

hipError_t hipMemsetAsync(void *dst, int value, size_t sizeBytes, hipStream_t stream)
{
    memset(dst, value, sizeBytes);
    return queued_on(stream);
}

hipError_t hipFuncGetAttributes(struct hipFuncAttributes *attr, const void *func)
{
    (void)func;
    *attr = (struct hipFuncAttributes){.maxThreadsPerBlock = EMULATOR_MAX_THREADS,
                                       .maxDynamicSharedSizeBytes = SHARED_BYTES};
    return hipSuccess;
}

hipError_t hipFuncSetAttribute(const void *func, hipFuncAttribute attr, int value)
{
    (void)func;
    (void)attr;
    return value <= SHARED_BYTES ? hipSuccess : hipErrorInvalidValue;
}

void standin_run(const standin_launch *launch)
{
    const char *path = getenv("STANDIN_LOG");
    FILE *log = path ? fopen(path, "a") : NULL;
    if (log) {
        fprintf(log, "%u %u\n", launch->blocks, launch->block_size);
        fclose(log);
    }
    pthread_mutex_lock(&launching);
    emulate((gt_host_kernel *)launch->kernel, launch->argument, launch->blocks, launch->block_size,
            launch->shared_bytes);
    suspect_launches += (int)launch->block_size == setting("STANDIN_FAULT", 0);
    clock_us += 1000 + abs((int)launch->block_size - 128);
    pthread_mutex_unlock(&launching);
}

hipError_t hipLaunchKernel(const void *function_address, dim3 numBlocks, dim3 dimBlocks,
                           void **args, size_t sharedMemBytes, hipStream_t stream)
{
    if (numBlocks.x == 0 || dimBlocks.x == 0 || dimBlocks.x > EMULATOR_MAX_THREADS ||
        sharedMemBytes > SHARED_BYTES) {
        return hipErrorInvalidConfiguration;
    }
    standin_launch launch = {function_address, numBlocks.x, dimBlocks.x, (unsigned)sharedMemBytes,
                             args[0]};
    if (!standin_record(&launch, stream)) {
        standin_run(&launch);
    }
    return queued_on(stream);
}

hipError_t hipDeviceSynchronize(void)
{
    return health();
}

hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags)
{
    *event = calloc(1, sizeof **event);
    if (!*event) {
        return hipErrorOutOfMemory;
    }
    (*event)->flushes = !(flags & hipEventDisableSystemFence);
    return hipSuccess;
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned int flags)
{
    (void)stream;
    (void)flags;
    return hipEventSynchronize(event);
}

hipError_t hipEventDestroy(hipEvent_t event)
{
    free(event);
    return hipSuccess;
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream)
{
    event->microseconds = clock_us;
    ++standin_so_far.event_records;
    standin_so_far.cache_flushes += event->flushes;
    return queued_on(stream);
}

hipError_t hipEventSynchronize(hipEvent_t event)
{
    return event ? hipSuccess : hipErrorInvalidHandle;
}

hipError_t hipEventElapsedTime(float *ms, hipEvent_t start, hipEvent_t stop)
{
    *ms = (float)((stop->microseconds - start->microseconds) / 1000);
    return hipSuccess;
}
