/* Changes the current device through the driver's stack of contexts.
 *
 * cudaSetDevice cannot be undone. A thread that has chosen no device is said to be on device 0, and
 * setting that again would make a context there, with its memory, on what may be another's GPU. */
#include "backend/vendor.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

/* The driver is reached by name, so that a program starts without it. It numbers its errors as the
 * runtime does. */
static struct {
    cudaError_t (*get_device)(int *handle, int device);
    cudaError_t (*retain)(void **context, int handle);
    cudaError_t (*release)(int handle);
    cudaError_t (*push)(void *context);
    cudaError_t (*pop)(void **context);
} driver;

static void find_driver(void)
{
    static const char *const names[] = {"cuDeviceGet", "cuDevicePrimaryCtxRetain",
                                        "cuDevicePrimaryCtxRelease_v2", "cuCtxPushCurrent_v2",
                                        "cuCtxPopCurrent_v2"};
    void *functions[sizeof names / sizeof *names];
    _Static_assert(sizeof functions == sizeof driver, "one name per function");
    void *library = dlopen("libcuda.so.1", RTLD_LAZY);
    for (size_t i = 0; i < sizeof names / sizeof *names; ++i) {
        functions[i] = library ? dlsym(library, names[i]) : NULL;
        if (!functions[i]) {
            return;
        }
    }
    memcpy(&driver, functions, sizeof driver);
}

/* One reference is never given back, so that a context and its memory outlive the call. */
static gt_status keep_context(int device, int handle)
{
    static atomic_bool is_kept[GT_NOTED_DEVICES];
    void *context = NULL;
    if (device < GT_NOTED_DEVICES && is_kept[device]) {
        return GT_OK;
    }
    GT_TRY(gt_status_of(driver.retain(&context, handle)));
    if (device < GT_NOTED_DEVICES) {
        is_kept[device] = true;
    }
    return GT_OK;
}

gt_status gt_vendor_switch(int device)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int handle = 0;
    void *context = NULL;
    if (pthread_once(&once, find_driver) != 0 || !driver.get_device) {
        return GT_ERROR_DEVICE;
    }
    GT_TRY(gt_status_of(driver.get_device(&handle, device)));
    GT_TRY(keep_context(device, handle));
    /* Retaining it each time revives a context that the program has reset. */
    GT_TRY(gt_status_of(driver.retain(&context, handle)));
    const cudaError_t error = driver.push(context);
    if (error != cudaSuccess) {
        (void)driver.release(handle);
    }
    return gt_status_of(error);
}

gt_status gt_vendor_switch_back(int device, int previous)
{
    int handle = 0;
    void *context = NULL;
    (void)previous;
    GT_TRY(gt_status_of(driver.pop(&context)));
    GT_TRY(gt_status_of(driver.get_device(&handle, device)));
    return gt_status_of(driver.release(handle));
}
