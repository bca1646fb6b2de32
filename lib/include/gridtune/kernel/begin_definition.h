/* Settles the configuration of one definition. The includer defines GT_WIDEST_BYTES, and
 * GT_TUNED(name) as its rendered header's macro of that name, with GT_TUNED_LOAD and
 * GT_TUNED_STORE(arch, variant, size) and GT_ARCH_NAMED. end_definition.h undoes all this. */
#include <gridtune/kernel/tile.h>
#include <gridtune/tiles.h>

#define GT_VARIANT                                     \
    (GT_WIDEST_BYTES == 1   ? GT_TUNED(VARIANT_BYTES1) \
     : GT_WIDEST_BYTES == 2 ? GT_TUNED(VARIANT_BYTES2) \
     : GT_WIDEST_BYTES == 4 ? GT_TUNED(VARIANT_BYTES4) \
                            : GT_TUNED(VARIANT_BYTES8))

#define GT_HAS_VARIANT (GT_WIDEST_BYTES <= 8 && (GT_WIDEST_BYTES & (GT_WIDEST_BYTES - 1)) == 0)

/* Tuned values are good only together, so what a caller leaves out has its default. */
#if defined(GT_BLOCK_SIZE) || defined(GT_ITEMS) || defined(GT_LOAD) || defined(GT_STORE)
#define GT_IS_TUNED 0
#else
#define GT_IS_TUNED GT_HAS_VARIANT
#endif

#define GT_LOOK_UP(parameter, arch) \
    parameter((GT_IS_TUNED ? (arch) : GT_TUNED(ARCH_OTHER)), GT_VARIANT, GT_TUNED(SIZE_LARGE))

/* A block's tile of larger elements might not fit in shared memory. */
#define GT_METHOD(parameter, arch) (GT_WIDEST_BYTES > 128 ? GT_DIRECT : GT_LOOK_UP(parameter, arch))

#ifdef GT_BLOCK_SIZE
#define GT_BLOCK_SIZE_ON(arch) (GT_BLOCK_SIZE)
#define GT_BLOCK_BOUND (GT_BLOCK_SIZE)
#else
#define GT_BLOCK_SIZE_ON(arch) GT_LOOK_UP(GT_TUNED(BLOCK_SIZE), arch)
#define GT_BLOCK_BOUND (GT_IS_TUNED ? 1024 : GT_BLOCK_SIZE_ON(0))
#endif

#ifdef GT_ITEMS
#define GT_ITEMS_ON(arch) (GT_ITEMS)
#else
#define GT_ITEMS_ON(arch)                               \
    (GT_HAS_VARIANT ? GT_LOOK_UP(GT_TUNED(ITEMS), arch) \
                    : (int)(16 / ((GT_WIDEST_BYTES + 3) / 4) + (GT_WIDEST_BYTES > 64)))
#define GT_ITEMS GT_ITEMS_ON(GT_TUNED(TARGET_ARCH))
#endif

#ifdef GT_LOAD
#define GT_LOAD_ON(arch) (GT_LOAD)
#else
#define GT_LOAD_ON(arch) GT_METHOD(GT_TUNED_LOAD, arch)
#define GT_LOAD GT_LOAD_ON(GT_TUNED(TARGET_ARCH))
#endif

#ifdef GT_STORE
#define GT_STORE_ON(arch) (GT_STORE)
#else
#define GT_STORE_ON(arch) GT_METHOD(GT_TUNED_STORE, arch)
#define GT_STORE GT_STORE_ON(GT_TUNED(TARGET_ARCH))
#endif

#ifndef GT_SIZE_LIMIT
#define GT_SIZE_LIMIT GT_MAX_SIZE_LIMIT
#endif

static gt_tile_config GT_OWN(config)(const char *arch_name)
{
    const int arch = GT_ARCH_NAMED(arch_name);
    const gt_tile_config config = {(uint32_t)GT_BLOCK_SIZE_ON(arch), (uint32_t)GT_ITEMS_ON(arch),
                                   (uint32_t)GT_LOAD_ON(arch), (uint32_t)GT_STORE_ON(arch),
                                   GT_SIZE_LIMIT};
    (void)arch;
    return config;
}

/* Unlike GT_KERNEL, this is host code under every compiler. */
#define GT_HOST_KERNEL(name, statement)                                   \
    GT_HOST_VECTOR static void name(const void *argument, gt_place place) \
    {                                                                     \
        const gt_tile_job *job = (const gt_tile_job *)argument;           \
        statement;                                                        \
    }

#if GT_ON_GPU
#define GT_GPU_KERNEL(name, statement) GT_KERNEL(name, gt_tile_job, GT_BLOCK_BOUND, statement)
#else
#define GT_GPU_KERNEL(name, statement)
#endif

#if defined(__CUDACC__) && CUDART_VERSION >= 12010
/* The shared library has a CUDA runtime of its own, which knows this file's kernels only by handle.
 * It asks once the call's device is current, since asking can make a context. */
static const void *GT_OWN(handle)(const void *kernel)
{
    cudaKernel_t handle = NULL;
    return cudaGetKernel(&handle, kernel) == cudaSuccess ? handle : kernel;
}
static gt_gpu_code GT_OWN(code) = {GT_OWN(handle), {0}};
#else
static gt_gpu_code GT_OWN(code);
#endif

#if GT_ON_GPU
#define GT_IF_GPU(kernel) ((const void *)(kernel))
#else
#define GT_IF_GPU(kernel) NULL
#endif

#define GT_BUFFER(pointer, type)                   \
    {                                              \
        (pointer), sizeof(type), __alignof__(type) \
    }
