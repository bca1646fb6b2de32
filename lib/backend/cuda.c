/* What the GPU backend does for CUDA alone, but for contexts. */
#include "backend/vendor.h"

/* A target is a virtual architecture, as in compute_90. */
enum { NOT_ASKED = 0, UNKNOWN_TARGET = 1, FIRST_TARGET_THAT_WAITS = 90 };

/* CUDA has errors of its own for a GPU that it cannot use. */
const char *gt_vendor_obstacle(void)
{
    return NULL;
}

static const void *handle_of(const void *kernel, const gt_gpu_code *code)
{
    return code->handle_of ? code->handle_of(kernel) : kernel;
}

/* ptxVersion is what __CUDA_ARCH__ was. binaryVersion is the device's, once the driver has compiled
 * older PTX for it. */
static uint16_t ask_for_target(const void *kernel, const gt_gpu_code *code)
{
    struct cudaFuncAttributes attributes;
    if (cudaFuncGetAttributes(&attributes, handle_of(kernel, code)) != cudaSuccess) {
        (void)cudaGetLastError(); /* if it matters, the launch fails too */
        return UNKNOWN_TARGET;
    }
    return (uint16_t)attributes.ptxVersion;
}

/* Of the code that the current device runs. */
static uint32_t target_of(const void *kernel, gt_gpu_code *code)
{
    int device = 0;
    if (cudaGetDevice(&device) != cudaSuccess || device >= GT_NOTED_DEVICES) {
        return ask_for_target(kernel, code);
    }
    uint16_t target = __atomic_load_n(&code->targets[device], __ATOMIC_RELAXED);
    if (target == NOT_ASKED) {
        target = ask_for_target(kernel, code);
        __atomic_store_n(&code->targets[device], target, __ATOMIC_RELAXED);
    }
    return target;
}

gt_status gt_vendor_launch_early(const void *kernel, gt_gpu_code *code, gt_shape shape,
                                 const void *job, void *stream)
{
    const void *handle = handle_of(kernel, code);
#if CUDART_VERSION >= 11080
    if (target_of(kernel, code) >= FIRST_TARGET_THAT_WAITS) {
        void *arguments[] = {(void *)job};
        cudaLaunchAttribute early = {.id = cudaLaunchAttributeProgrammaticStreamSerialization,
                                     .val.programmaticStreamSerializationAllowed = 1};
        const cudaLaunchConfig_t config = {{shape.grid_size, 1, 1},
                                           {shape.block_size, 1, 1},
                                           shape.shared_bytes,
                                           stream,
                                           &early,
                                           1};
        return gt_status_of(cudaLaunchKernelExC(&config, handle, arguments));
    }
#endif
    return gt_gpu_launch(handle, shape, job, stream);
}
