/* It is built as libcuda.so.1, and the linker sends the runtime's calls here too. As in CUDA, a
 * call that needs a context and finds none makes one on GPU 0. */
#include "mock_cuda.h"

#include <cuda_runtime_api.h>

#define PASTE(a, b) a##b
#define RUNTIME(name) GT_API cudaError_t PASTE(__wrap_, name)

mock_state mock;

static bool is_gpu(int device)
{
    return device >= 0 && device < MOCK_GPUS;
}

GT_API int cuDeviceGet(int *handle, int device)
{
    *handle = device;
    return is_gpu(device) ? cudaSuccess : cudaErrorInvalidDevice;
}

GT_API int cuDevicePrimaryCtxRetain(int **context, int handle)
{
    *context = &mock.references[handle];
    ++**context;
    return cudaSuccess;
}

GT_API int cuDevicePrimaryCtxRelease_v2(int handle)
{
    --mock.references[handle];
    return cudaSuccess;
}

GT_API int cuCtxPushCurrent_v2(const int *context)
{
    mock.stack[mock.depth++] = (int)(context - mock.references);
    return cudaSuccess;
}

GT_API int cuCtxPopCurrent_v2(int **context)
{
    *context = &mock.references[mock.stack[--mock.depth]];
    return cudaSuccess;
}

RUNTIME(cudaSetDevice)(int device)
{
    mock.depth += mock.depth == 0;
    mock.stack[mock.depth - 1] = device;
    mock.references[device] += mock.references[device] == 0;
    return cudaSuccess;
}

RUNTIME(cudaGetDevice)(int *device)
{
    *device = mock.depth > 0 ? mock.stack[mock.depth - 1] : 0;
    return cudaSuccess;
}

static int need_context(void)
{
    if (mock.depth == 0) {
        (void)__wrap_cudaSetDevice(0);
    }
    return mock.stack[mock.depth - 1];
}

RUNTIME(cudaGetLastError)(void)
{
    return cudaSuccess;
}

RUNTIME(cudaGetDeviceProperties)(struct cudaDeviceProp *properties, int device)
{
    *properties = (struct cudaDeviceProp){.name = "Mock", .major = 9};
    return is_gpu(device) ? cudaSuccess : cudaErrorInvalidDevice;
}

RUNTIME(cudaDeviceGetAttribute)(int *value, enum cudaDeviceAttr attribute, int device)
{
    *value = attribute == cudaDevAttrComputeCapabilityMajor ? 9 : 1024;
    return is_gpu(device) ? cudaSuccess : cudaErrorInvalidDevice;
}

RUNTIME(cudaGetKernel)(const void **handle, const void *kernel)
{
    (void)need_context();
    *handle = kernel;
    return cudaSuccess;
}

RUNTIME(cudaFuncGetAttributes)(struct cudaFuncAttributes *attributes, const void *kernel)
{
    (void)kernel;
    ++mock.attribute_queries;
    *attributes = (struct cudaFuncAttributes){.ptxVersion = mock.targets[need_context()],
                                              .binaryVersion = 90};
    return attributes->ptxVersion ? cudaSuccess : cudaErrorInvalidDeviceFunction;
}

RUNTIME(cudaLaunchKernel)
(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes, void *stream)
{
    (void)kernel, (void)grid, (void)block, (void)arguments, (void)shared_bytes, (void)stream;
    mock.launch_device = need_context();
    mock.launched_early = false;
    return cudaSuccess;
}

RUNTIME(cudaLaunchKernelExC)(const cudaLaunchConfig_t *config, const void *kernel, void **arguments)
{
    (void)kernel, (void)arguments;
    mock.launch_device = need_context();
    mock.launched_early = config->numAttrs == 1 &&
                          config->attrs->id == cudaLaunchAttributeProgrammaticStreamSerialization &&
                          config->attrs->val.programmaticStreamSerializationAllowed;
    return cudaSuccess;
}
