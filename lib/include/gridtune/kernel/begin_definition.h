/* What the definitions of a transform and of an adjacent difference share. It makes a GPU kernel
 * for each configuration that the rendered header has, and the function that picks one, so a launch
 * and its kernel agree however the file is compiled. end_definition.h forgets its macros.
 *
 * The includer defines:
 *   GT_WIDEST_BYTES   the size of the largest element
 *   GT_TUNED(name)    the rendered header's function or macro gridtune_<kernel>_<name>
 *   GT_CASE(name)     its constant GT_<KERNEL>_<NAME>
 *   GT_TUNED_METHOD(name, number)   LOAD or STORE in the configuration of that number
 *   GT_BODY_FILE      the file that defines GT_OWN(on_host) and GT_OWN(on_gpu) */
#include <gridtune/kernel/tile.h>
#include <gridtune/tiles.h>

/* Other sizes of element take the default of the largest. */
#define GT_HAS_VARIANT (GT_WIDEST_BYTES <= 8 && (GT_WIDEST_BYTES & (GT_WIDEST_BYTES - 1)) == 0)
#define GT_VARIANT                                    \
    (GT_WIDEST_BYTES == 1   ? GT_CASE(VARIANT_BYTES1) \
     : GT_WIDEST_BYTES == 2 ? GT_CASE(VARIANT_BYTES2) \
     : GT_WIDEST_BYTES == 4 ? GT_CASE(VARIANT_BYTES4) \
                            : GT_CASE(VARIANT_BYTES8))

/* Tuned values are good only together, so what a caller leaves out has its default: number 0. */
#if defined(GT_BLOCK_SIZE) || defined(GT_ITEMS) || defined(GT_LOAD) || defined(GT_STORE)
#define GT_IS_TUNED 0
#define GT_NUMBERS(X) X(0)
#else
#define GT_IS_TUNED GT_HAS_VARIANT
#define GT_NUMBERS(X) GT_TUNED(numbers)(X)
#endif

/* Each parameter in the configuration of a given number. */
#ifdef GT_BLOCK_SIZE
#define GT_BLOCK_SIZE_IN(number) (GT_BLOCK_SIZE)
#else
#define GT_BLOCK_SIZE_IN(number) GT_TUNED(value)(BLOCK_SIZE, GT_VARIANT, number)
#endif

#ifdef GT_ITEMS
#define GT_ITEMS_IN(number) (GT_ITEMS)
#else
#define GT_ITEMS_IN(number)                                      \
    (GT_HAS_VARIANT ? GT_TUNED(value)(ITEMS, GT_VARIANT, number) \
                    : (int)(16 / ((GT_WIDEST_BYTES + 3) / 4) + (GT_WIDEST_BYTES > 64)))
#endif

/* A block's tile of very large elements might not fit in shared memory. */
#ifdef GT_LOAD
#define GT_LOAD_IN(number) (GT_LOAD)
#else
#define GT_LOAD_IN(number) (GT_WIDEST_BYTES > 128 ? GT_DIRECT : GT_TUNED_METHOD(LOAD, number))
#endif

#ifdef GT_STORE
#define GT_STORE_IN(number) (GT_STORE)
#else
#define GT_STORE_IN(number) (GT_WIDEST_BYTES > 128 ? GT_DIRECT : GT_TUNED_METHOD(STORE, number))
#endif

#ifndef GT_SIZE_LIMIT
#define GT_SIZE_LIMIT GT_MAX_SIZE_LIMIT
#endif

/* A union is as large as its largest member. */
#define GT_EACH(number) char items_##number[GT_ITEMS_IN(GT_IS_TUNED * (number))];
typedef union {
    GT_NUMBERS(GT_EACH)
} GT_OWN(most_items);
#undef GT_EACH
#define GT_MOST_ITEMS sizeof(GT_OWN(most_items))

#include GT_BODY_FILE

GT_HOST_KERNEL(GT_OWN(host_kernel), GT_OWN(on_host)(job, place))

#if GT_ON_GPU
#if defined(__clang__) && defined(__cplusplus)
/* Clang optimises a function before it inlines it, and loses loops whose counts differ between its
 * callers. So each configuration gets a copy of the body. */
extern "C++" template <int> struct GT_OWN(copy) {
#include GT_BODY_FILE
};
#define GT_BODY_IN(number) GT_OWN(copy)<number>::GT_OWN(on_gpu)
#else
#define GT_BODY_IN(number) GT_OWN(on_gpu)
#endif

/* Configurations that differ only in their block size share the first one's kernel, and the others'
 * stay empty. */
#define GT_EACH(number)                                                                   \
    GT_KERNEL(GT_OWN(gpu_kernel_##number), gt_tile_job,                                   \
              GT_IS_TUNED ? GT_TUNED_BLOCK_BOUND(GT_LOAD_IN(number), GT_STORE_IN(number)) \
                          : GT_BLOCK_SIZE_IN(0),                                          \
              if (GT_TUNED(build)(GT_VARIANT, GT_IS_TUNED * (number)) == (number))        \
                  GT_BODY_IN(number)(job, place, GT_ITEMS_IN(number), GT_LOAD_IN(number), \
                                     GT_STORE_IN(number)))
GT_NUMBERS(GT_EACH)
#undef GT_EACH
#undef GT_BODY_IN
#define GT_EACH(number) (const void *)GT_OWN(gpu_kernel_##number),
#else
#define GT_EACH(number) NULL,
#endif

static gt_tile_config GT_OWN(choose)(const gt_device_info *device, size_t count)
{
    const void *const kernels[] = {GT_NUMBERS(GT_EACH)};
    const int number = GT_IS_TUNED
                           ? GT_TUNED(choose)(GT_TUNED(device_named)(device->arch, device->name,
                                                                     device->compute_units),
                                              GT_VARIANT, count)
                           : 0;
    const gt_tile_config config = {(uint32_t)GT_BLOCK_SIZE_IN(number),
                                   (uint32_t)GT_ITEMS_IN(number),
                                   (uint32_t)GT_LOAD_IN(number),
                                   (uint32_t)GT_STORE_IN(number),
                                   GT_SIZE_LIMIT,
                                   kernels[GT_TUNED(build)(GT_VARIANT, number)]};
    return config;
}
#undef GT_EACH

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
