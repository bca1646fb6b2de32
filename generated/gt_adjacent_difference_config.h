/* The tuned configurations of gt_adjacent_difference.
 * Rendered by `gridtune render` from the results. Do not edit.
 *
 * Define GRIDTUNE_EACH as the name of a file before including this one. That file is included once
 * for each configuration, and sees GRIDTUNE_VALUE(PARAMETER) and GRIDTUNE_OWN(name). Then list what
 * it defined with gridtune_gt_adjacent_difference_all_<variant>(name), and take the one that gridtune_gt_adjacent_difference_choose gives. */
#ifndef GT_ADJACENT_DIFFERENCE_CONFIG_H
#define GT_ADJACENT_DIFFERENCE_CONFIG_H

#define GT_ADJACENT_DIFFERENCE_ARCH_OTHER 0
#define GT_ADJACENT_DIFFERENCE_ARCH_SM_90 1

#define GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1 0
#define GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 1
#define GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4 2
#define GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 3

#define GT_ADJACENT_DIFFERENCE_SIZE_SMALL 0
#define GT_ADJACENT_DIFFERENCE_SIZE_MEDIUM 1
#define GT_ADJACENT_DIFFERENCE_SIZE_CACHED 2
#define GT_ADJACENT_DIFFERENCE_SIZE_BEYOND_CACHE 3
#define GT_ADJACENT_DIFFERENCE_SIZE_LARGE 4

#define GT_ADJACENT_DIFFERENCE_LOAD_DIRECT 0
#define GT_ADJACENT_DIFFERENCE_LOAD_STRIPED 1
#define GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED 2
#define GT_ADJACENT_DIFFERENCE_LOAD_TRANSPOSED 3

#define GT_ADJACENT_DIFFERENCE_STORE_DIRECT 0
#define GT_ADJACENT_DIFFERENCE_STORE_STRIPED 1
#define GT_ADJACENT_DIFFERENCE_STORE_VECTORISED 2
#define GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED 3

/* Each architecture's block_size, items, load, store. They are constant expressions if the arguments are. */
#define GT_ADJACENT_DIFFERENCE_CONFIG(pick, arch, variant, size) ( \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES1, SMALL) ? pick(128, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES1, MEDIUM) ? pick(512, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES1, CACHED) ? pick(128, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES1, BEYOND_CACHE) ? pick(128, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES1, LARGE) ? pick(128, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES2, SMALL) ? pick(512, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES2, MEDIUM) ? pick(256, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES2, CACHED) ? pick(256, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES2, BEYOND_CACHE) ? pick(64, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES2, LARGE) ? pick(64, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES4, SMALL) ? pick(256, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES4, MEDIUM) ? pick(256, 16, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES4, CACHED) ? pick(256, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES4, BEYOND_CACHE) ? pick(128, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES4, LARGE) ? pick(128, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES8, SMALL) ? pick(256, 4, GT_ADJACENT_DIFFERENCE_LOAD_STRIPED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES8, MEDIUM) ? pick(256, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES8, CACHED) ? pick(128, 8, GT_ADJACENT_DIFFERENCE_LOAD_STRIPED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES8, BEYOND_CACHE) ? pick(64, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_STRIPED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES8, LARGE) ? pick(128, 4, GT_ADJACENT_DIFFERENCE_LOAD_TRANSPOSED, GT_ADJACENT_DIFFERENCE_STORE_STRIPED) : \
    /* The defaults. */ \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 ? pick(256, 8, GT_ADJACENT_DIFFERENCE_LOAD_TRANSPOSED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED) : \
    (pick(256, 16, GT_ADJACENT_DIFFERENCE_LOAD_TRANSPOSED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED) + 0 * ((arch) + (variant) + (size))))

#define GT_ADJACENT_DIFFERENCE_BLOCK_SIZE(arch, variant, size) \
    GT_ADJACENT_DIFFERENCE_CONFIG(GT_ADJACENT_DIFFERENCE_PICK_BLOCK_SIZE, arch, variant, size)
#define GT_ADJACENT_DIFFERENCE_ITEMS(arch, variant, size) \
    GT_ADJACENT_DIFFERENCE_CONFIG(GT_ADJACENT_DIFFERENCE_PICK_ITEMS, arch, variant, size)
#define GT_ADJACENT_DIFFERENCE_LOAD(arch, variant, size) \
    GT_ADJACENT_DIFFERENCE_CONFIG(GT_ADJACENT_DIFFERENCE_PICK_LOAD, arch, variant, size)
#define GT_ADJACENT_DIFFERENCE_STORE(arch, variant, size) \
    GT_ADJACENT_DIFFERENCE_CONFIG(GT_ADJACENT_DIFFERENCE_PICK_STORE, arch, variant, size)

#define GT_ADJACENT_DIFFERENCE_PICK_BLOCK_SIZE(block_size, items, load, store) block_size
#define GT_ADJACENT_DIFFERENCE_PICK_ITEMS(block_size, items, load, store) items
#define GT_ADJACENT_DIFFERENCE_PICK_LOAD(block_size, items, load, store) load
#define GT_ADJACENT_DIFFERENCE_PICK_STORE(block_size, items, load, store) store
#define GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, A, V, S) ((arch) == GT_ADJACENT_DIFFERENCE_ARCH_##A && \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_##V && (size) == GT_ADJACENT_DIFFERENCE_SIZE_##S)

/* The distinct configurations of each variant, by number. */
#define gridtune_gt_adjacent_difference_value(name, variant, number) gridtune_gt_adjacent_difference_config(GT_ADJACENT_DIFFERENCE_PICK_##name, variant, number)
#define gridtune_gt_adjacent_difference_config(pick, variant, number) ( \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1 && (number) == 1 ? pick(128, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1 && (number) == 2 ? pick(256, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1 && (number) == 3 ? pick(512, 16, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1 && (number) == 4 ? pick(512, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 && (number) == 1 ? pick(64, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 && (number) == 2 ? pick(128, 16, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_STRIPED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 && (number) == 3 ? pick(128, 16, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 && (number) == 4 ? pick(128, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 && (number) == 5 ? pick(256, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 && (number) == 6 ? pick(512, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 && (number) == 7 ? pick(512, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4 && (number) == 1 ? pick(128, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4 && (number) == 2 ? pick(256, 4, GT_ADJACENT_DIFFERENCE_LOAD_DIRECT, GT_ADJACENT_DIFFERENCE_STORE_STRIPED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4 && (number) == 3 ? pick(256, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4 && (number) == 4 ? pick(256, 16, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4 && (number) == 5 ? pick(256, 16, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4 && (number) == 6 ? pick(512, 16, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 1 ? pick(64, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_STRIPED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 2 ? pick(128, 4, GT_ADJACENT_DIFFERENCE_LOAD_TRANSPOSED, GT_ADJACENT_DIFFERENCE_STORE_STRIPED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 3 ? pick(128, 8, GT_ADJACENT_DIFFERENCE_LOAD_STRIPED, GT_ADJACENT_DIFFERENCE_STORE_STRIPED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 4 ? pick(128, 8, GT_ADJACENT_DIFFERENCE_LOAD_STRIPED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 5 ? pick(256, 2, GT_ADJACENT_DIFFERENCE_LOAD_DIRECT, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 6 ? pick(256, 4, GT_ADJACENT_DIFFERENCE_LOAD_STRIPED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 7 ? pick(256, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 8 ? pick(512, 8, GT_ADJACENT_DIFFERENCE_LOAD_STRIPED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED) : \
    GT_ADJACENT_DIFFERENCE_CONFIG(pick, GT_ADJACENT_DIFFERENCE_ARCH_OTHER, variant, number))
/* The first that the compiler sees the same values in, or 0 for another vendor's; and every number that any variant has. */
#define gridtune_gt_adjacent_difference_build(variant, number) ( \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1 && (number) == 1 ? gridtune_gt_adjacent_difference_on_cuda(, 1) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1 && (number) == 2 ? gridtune_gt_adjacent_difference_on_cuda(, 1) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1 && (number) == 3 ? gridtune_gt_adjacent_difference_on_cuda(, 3) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1 && (number) == 4 ? gridtune_gt_adjacent_difference_on_cuda(, 1) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 && (number) == 1 ? gridtune_gt_adjacent_difference_on_cuda(, 1) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 && (number) == 2 ? gridtune_gt_adjacent_difference_on_cuda(, 2) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 && (number) == 3 ? gridtune_gt_adjacent_difference_on_cuda(, 3) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 && (number) == 4 ? gridtune_gt_adjacent_difference_on_cuda(, 1) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 && (number) == 5 ? gridtune_gt_adjacent_difference_on_cuda(, 1) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 && (number) == 6 ? gridtune_gt_adjacent_difference_on_cuda(, 6) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 && (number) == 7 ? gridtune_gt_adjacent_difference_on_cuda(, 1) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4 && (number) == 1 ? gridtune_gt_adjacent_difference_on_cuda(, 1) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4 && (number) == 2 ? gridtune_gt_adjacent_difference_on_cuda(, 2) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4 && (number) == 3 ? gridtune_gt_adjacent_difference_on_cuda(, 1) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4 && (number) == 4 ? gridtune_gt_adjacent_difference_on_cuda(, 4) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4 && (number) == 5 ? gridtune_gt_adjacent_difference_on_cuda(, 5) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4 && (number) == 6 ? gridtune_gt_adjacent_difference_on_cuda(, 5) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 1 ? gridtune_gt_adjacent_difference_on_cuda(, 1) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 2 ? gridtune_gt_adjacent_difference_on_cuda(, 2) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 3 ? gridtune_gt_adjacent_difference_on_cuda(, 3) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 4 ? gridtune_gt_adjacent_difference_on_cuda(, 4) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 5 ? gridtune_gt_adjacent_difference_on_cuda(, 5) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 6 ? gridtune_gt_adjacent_difference_on_cuda(, 6) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 7 ? gridtune_gt_adjacent_difference_on_cuda(, 7) : \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 && (number) == 8 ? gridtune_gt_adjacent_difference_on_cuda(, 4) : \
    0 * ((variant) + (number)))
#define gridtune_gt_adjacent_difference_numbers(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8)

/* Another vendor's configurations are not compiled, and the default stands in for them. */
#if (defined(__CUDACC__) && !defined(__HIP__))
#define gridtune_gt_adjacent_difference_on_cuda(name, number) name##number
#else
#define gridtune_gt_adjacent_difference_on_cuda(name, number) name##0
#endif
#define gridtune_gt_adjacent_difference_all_bytes1(name) name##_bytes1_0, \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes1_, 1), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes1_, 2), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes1_, 3), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes1_, 4)
#define gridtune_gt_adjacent_difference_all_bytes2(name) name##_bytes2_0, \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes2_, 1), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes2_, 2), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes2_, 3), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes2_, 4), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes2_, 5), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes2_, 6), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes2_, 7)
#define gridtune_gt_adjacent_difference_all_bytes4(name) name##_bytes4_0, \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes4_, 1), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes4_, 2), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes4_, 3), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes4_, 4), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes4_, 5), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes4_, 6)
#define gridtune_gt_adjacent_difference_all_bytes8(name) name##_bytes8_0, \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes8_, 1), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes8_, 2), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes8_, 3), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes8_, 4), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes8_, 5), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes8_, 6), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes8_, 7), \
    gridtune_gt_adjacent_difference_on_cuda(name##_bytes8_, 8)

/* The architecture that is being compiled for. It must be the same in every pass of a GPU compiler,
 * or a launch would disagree with its kernel, so where it cannot be, using it is an error. */
#define gridtune_gt_adjacent_difference_passes_differ _Pragma("GCC error \"GT_ADJACENT_DIFFERENCE_TARGET_ARCH would differ between the passes of this build; use GRIDTUNE_EACH, or define GRIDTUNE_FOR_<architecture>\"") 0
#define gridtune_gt_adjacent_difference_arch_of(n) ((n) == 900 ? GT_ADJACENT_DIFFERENCE_ARCH_SM_90 : GT_ADJACENT_DIFFERENCE_ARCH_OTHER)
#define gridtune_gt_adjacent_difference_kind_of(n) ((n) == 900 ? 1 : 0)
#define gridtune_gt_adjacent_difference_alike(a, n) (!(n) || gridtune_gt_adjacent_difference_kind_of(a) == gridtune_gt_adjacent_difference_kind_of(n))
#define gridtune_gt_adjacent_difference_all_alike(a, n1, n2, n3, n4, n5, n6, n7, n8, n9, n10, n11, n12, n13, n14, n15, n16, n17, n18, n19, n20, n21, n22, n23, more, ...) (!(more) \
 && gridtune_gt_adjacent_difference_alike(a, n1) && gridtune_gt_adjacent_difference_alike(a, n2) && gridtune_gt_adjacent_difference_alike(a, n3) && gridtune_gt_adjacent_difference_alike(a, n4) \
 && gridtune_gt_adjacent_difference_alike(a, n5) && gridtune_gt_adjacent_difference_alike(a, n6) && gridtune_gt_adjacent_difference_alike(a, n7) && gridtune_gt_adjacent_difference_alike(a, n8) \
 && gridtune_gt_adjacent_difference_alike(a, n9) && gridtune_gt_adjacent_difference_alike(a, n10) && gridtune_gt_adjacent_difference_alike(a, n11) && gridtune_gt_adjacent_difference_alike(a, n12) \
 && gridtune_gt_adjacent_difference_alike(a, n13) && gridtune_gt_adjacent_difference_alike(a, n14) && gridtune_gt_adjacent_difference_alike(a, n15) && gridtune_gt_adjacent_difference_alike(a, n16) \
 && gridtune_gt_adjacent_difference_alike(a, n17) && gridtune_gt_adjacent_difference_alike(a, n18) && gridtune_gt_adjacent_difference_alike(a, n19) && gridtune_gt_adjacent_difference_alike(a, n20) \
 && gridtune_gt_adjacent_difference_alike(a, n21) && gridtune_gt_adjacent_difference_alike(a, n22) && gridtune_gt_adjacent_difference_alike(a, n23))
#define gridtune_gt_adjacent_difference_first_of(a, ...) gridtune_gt_adjacent_difference_arch_of(a)
#define gridtune_gt_adjacent_difference_of_targets(macro, ...) macro(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
#if defined(GRIDTUNE_FOR_sm_90)
#define GT_ADJACENT_DIFFERENCE_TARGET_ARCH GT_ADJACENT_DIFFERENCE_ARCH_SM_90
#define gridtune_gt_adjacent_difference_has_one_target
#elif defined(__CUDACC__) && defined(__CUDA_ARCH_LIST__)
#if gridtune_gt_adjacent_difference_of_targets(gridtune_gt_adjacent_difference_all_alike, __CUDA_ARCH_LIST__)
#define GT_ADJACENT_DIFFERENCE_TARGET_ARCH gridtune_gt_adjacent_difference_of_targets(gridtune_gt_adjacent_difference_first_of, __CUDA_ARCH_LIST__)
#define gridtune_gt_adjacent_difference_has_one_target
#else
#define GT_ADJACENT_DIFFERENCE_TARGET_ARCH gridtune_gt_adjacent_difference_passes_differ
#endif
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900 && (defined(__CUDACC_RTC__) || defined(__HIPCC_RTC__))
#define GT_ADJACENT_DIFFERENCE_TARGET_ARCH GT_ADJACENT_DIFFERENCE_ARCH_SM_90
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900
#define GT_ADJACENT_DIFFERENCE_TARGET_ARCH gridtune_gt_adjacent_difference_passes_differ
#else
#define GT_ADJACENT_DIFFERENCE_TARGET_ARCH GT_ADJACENT_DIFFERENCE_ARCH_OTHER
#if defined(__CUDACC__) && !defined(__HIP__)
#define gridtune_gt_adjacent_difference_has_one_target
#endif
#endif

#if !defined(__CUDACC_RTC__) && !defined(__HIPCC_RTC__)
#include <stdio.h>
#include <string.h>
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

typedef struct {
    int arch;
    int model; /* the architecture again, unless the model has rows of its own */
} gridtune_gt_adjacent_difference_device;

/* It takes "sm_90", or "gfx90a" with or without its feature suffix. */
static inline gridtune_gt_adjacent_difference_device gridtune_gt_adjacent_difference_device_named(const char *arch, const char *model, unsigned units)
{
    static const struct {
        const char *arch, *model;
        unsigned units;
    } known[] = {
        {"", NULL, 0},
        {"sm_90", NULL, 0},
        {"sm_90", "NVIDIA H100 80GB HBM3", 132},
    };
    const size_t length = strcspn(arch, ":");
    gridtune_gt_adjacent_difference_device device = {0, 0};
    for (int i = 1; i < (int)(sizeof known / sizeof *known); ++i) {
        if (strncmp(arch, known[i].arch, length) == 0 && known[i].arch[length] == '\0') {
            if (!known[i].model) {
                device.arch = device.model = i;
            } else if (known[i].units == units && strcmp(known[i].model, model) == 0) {
                device.model = i;
            }
        }
    }
    return device;
}

/* The current GPU, or in C the architecture that is compiled for. It is slow, so keep the answer. */
static inline gridtune_gt_adjacent_difference_device gridtune_gt_adjacent_difference_current_device(void)
{
#if defined(__HIP__)
    hipDeviceProp_t gpu;
    int index = 0;
    if (hipGetDevice(&index) != hipSuccess || hipGetDeviceProperties(&gpu, index) != hipSuccess) {
        return gridtune_gt_adjacent_difference_device_named("", "", 0);
    }
    return gridtune_gt_adjacent_difference_device_named(gpu.gcnArchName, gpu.name, (unsigned)gpu.multiProcessorCount);
#elif defined(__CUDACC__)
    cudaDeviceProp gpu;
    char arch[32];
    int index = 0;
    if (cudaGetDevice(&index) != cudaSuccess || cudaGetDeviceProperties(&gpu, index) != cudaSuccess) {
        return gridtune_gt_adjacent_difference_device_named("", "", 0);
    }
    snprintf(arch, sizeof arch, "sm_%d%d", gpu.major, gpu.minor);
    return gridtune_gt_adjacent_difference_device_named(arch, gpu.name, (unsigned)gpu.multiProcessorCount);
#else
    const gridtune_gt_adjacent_difference_device device = {GT_ADJACENT_DIFFERENCE_TARGET_ARCH, GT_ADJACENT_DIFFERENCE_TARGET_ARCH};
    return device;
#endif
}

typedef struct {
    int device, variant, size;
    unsigned long long from, last; /* the problem sizes that it is for */
    int number;                    /* of its configuration */
} gridtune_gt_adjacent_difference_row;

/* By size class, or by problem size if that is -1. It gives the last row if no other applies. */
static inline const gridtune_gt_adjacent_difference_row *gridtune_gt_adjacent_difference_row_for(gridtune_gt_adjacent_difference_device device, int variant, int size,
    unsigned long long n)
{
    static const gridtune_gt_adjacent_difference_row rows[] = {
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1, GT_ADJACENT_DIFFERENCE_SIZE_SMALL, 0, 1482910, 1}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1, GT_ADJACENT_DIFFERENCE_SIZE_MEDIUM, 1482911, 8388607, 4}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1, GT_ADJACENT_DIFFERENCE_SIZE_CACHED, 8388608, 33554431, 1}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1, GT_ADJACENT_DIFFERENCE_SIZE_BEYOND_CACHE, 33554432, 189812531, 1}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1, GT_ADJACENT_DIFFERENCE_SIZE_LARGE, 189812532, ~0ULL, 1}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2, GT_ADJACENT_DIFFERENCE_SIZE_SMALL, 0, 741455, 6}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2, GT_ADJACENT_DIFFERENCE_SIZE_MEDIUM, 741456, 4194303, 5}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2, GT_ADJACENT_DIFFERENCE_SIZE_CACHED, 4194304, 16777215, 5}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2, GT_ADJACENT_DIFFERENCE_SIZE_BEYOND_CACHE, 16777216, 94906265, 1}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2, GT_ADJACENT_DIFFERENCE_SIZE_LARGE, 94906266, ~0ULL, 1}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4, GT_ADJACENT_DIFFERENCE_SIZE_SMALL, 0, 370727, 3}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4, GT_ADJACENT_DIFFERENCE_SIZE_MEDIUM, 370728, 2097151, 5}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4, GT_ADJACENT_DIFFERENCE_SIZE_CACHED, 2097152, 8388607, 3}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4, GT_ADJACENT_DIFFERENCE_SIZE_BEYOND_CACHE, 8388608, 47453132, 1}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4, GT_ADJACENT_DIFFERENCE_SIZE_LARGE, 47453133, ~0ULL, 1}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8, GT_ADJACENT_DIFFERENCE_SIZE_SMALL, 0, 185363, 6}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8, GT_ADJACENT_DIFFERENCE_SIZE_MEDIUM, 185364, 1048575, 7}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8, GT_ADJACENT_DIFFERENCE_SIZE_CACHED, 1048576, 4194303, 4}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8, GT_ADJACENT_DIFFERENCE_SIZE_BEYOND_CACHE, 4194304, 23726566, 1}, /* sm_90 */
        {1, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8, GT_ADJACENT_DIFFERENCE_SIZE_LARGE, 23726567, ~0ULL, 2}, /* sm_90 */
        {2, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1, GT_ADJACENT_DIFFERENCE_SIZE_CACHED, 8388608, 33554431, 2}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {2, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1, GT_ADJACENT_DIFFERENCE_SIZE_LARGE, 189812532, ~0ULL, 3}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {2, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2, GT_ADJACENT_DIFFERENCE_SIZE_MEDIUM, 741456, 4194303, 4}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {2, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2, GT_ADJACENT_DIFFERENCE_SIZE_CACHED, 4194304, 16777215, 7}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {2, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2, GT_ADJACENT_DIFFERENCE_SIZE_BEYOND_CACHE, 16777216, 94906265, 2}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {2, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2, GT_ADJACENT_DIFFERENCE_SIZE_LARGE, 94906266, ~0ULL, 3}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {2, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4, GT_ADJACENT_DIFFERENCE_SIZE_MEDIUM, 370728, 2097151, 6}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {2, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4, GT_ADJACENT_DIFFERENCE_SIZE_CACHED, 2097152, 8388607, 4}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {2, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4, GT_ADJACENT_DIFFERENCE_SIZE_BEYOND_CACHE, 8388608, 47453132, 2}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {2, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4, GT_ADJACENT_DIFFERENCE_SIZE_LARGE, 47453133, ~0ULL, 0}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {2, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8, GT_ADJACENT_DIFFERENCE_SIZE_SMALL, 0, 185363, 3}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {2, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8, GT_ADJACENT_DIFFERENCE_SIZE_CACHED, 1048576, 4194303, 8}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {2, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8, GT_ADJACENT_DIFFERENCE_SIZE_BEYOND_CACHE, 4194304, 23726566, 5}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {2, GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8, GT_ADJACENT_DIFFERENCE_SIZE_LARGE, 23726567, ~0ULL, 0}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {-1, -1, -1, 0, 0, 0},
    };
    const gridtune_gt_adjacent_difference_row *row = rows;
    for (int pass = device.model == device.arch; pass < 2; ++pass) {
        for (row = rows; row->device >= 0; ++row) {
            if (row->device == (pass ? device.arch : device.model) && row->variant == variant &&
                (size < 0 ? row->from <= n && n <= row->last : row->size == size)) {
                return row;
            }
        }
    }
    return row;
}

/* The size class of a problem whose first size variable is n, or -1 if none was measured. */
static inline int gridtune_gt_adjacent_difference_size_of(gridtune_gt_adjacent_difference_device device, int variant, unsigned long long n)
{
    return gridtune_gt_adjacent_difference_row_for(device, variant, -1, n)->size;
}

/* The number of the configuration to run: for such a problem, or for a size class. */
static inline int gridtune_gt_adjacent_difference_choose(gridtune_gt_adjacent_difference_device device, int variant, unsigned long long n)
{
    return gridtune_gt_adjacent_difference_row_for(device, variant, -1, n)->number;
}

static inline int gridtune_gt_adjacent_difference_choose_by_class(gridtune_gt_adjacent_difference_device device, int variant, int size)
{
    return size < 0 ? 0 : gridtune_gt_adjacent_difference_row_for(device, variant, size, 0)->number;
}

/* For the macros. A build with one target runs that target's code on any GPU, so it gets its own. */
static inline int gt_adjacent_difference_arch_named(const char *arch)
{
#ifdef gridtune_gt_adjacent_difference_has_one_target
    if (strncmp(arch, "sm_", 3) == 0 || strncmp(arch, "gfx", 3) == 0) {
        return GT_ADJACENT_DIFFERENCE_TARGET_ARCH;
    }
#endif
    return gridtune_gt_adjacent_difference_device_named(arch, "", 0).arch;
}
#endif

#endif

#if defined(GRIDTUNE_EACH) && !defined(GRIDTUNE_OWN)
#define GRIDTUNE_VALUE(name) GRIDTUNE_CONFIG(GT_ADJACENT_DIFFERENCE_PICK_##name)

#if !defined(GRIDTUNE_ONLY_VARIANT) || GRIDTUNE_ONLY_VARIANT == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1
#define GRIDTUNE_VARIANT GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1
#define GRIDTUNE_CONFIG(pick) pick(256, 16, GT_ADJACENT_DIFFERENCE_LOAD_TRANSPOSED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED)
#define GRIDTUNE_OWN(name) name##_bytes1_0
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(128, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED)
#define GRIDTUNE_OWN(name) name##_bytes1_1
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(256, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED)
#define GRIDTUNE_OWN(name) name##_bytes1_2
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(512, 16, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED)
#define GRIDTUNE_OWN(name) name##_bytes1_3
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(512, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED)
#define GRIDTUNE_OWN(name) name##_bytes1_4
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#undef GRIDTUNE_VARIANT
#endif

#if !defined(GRIDTUNE_ONLY_VARIANT) || GRIDTUNE_ONLY_VARIANT == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2
#define GRIDTUNE_VARIANT GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2
#define GRIDTUNE_CONFIG(pick) pick(256, 16, GT_ADJACENT_DIFFERENCE_LOAD_TRANSPOSED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED)
#define GRIDTUNE_OWN(name) name##_bytes2_0
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(64, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED)
#define GRIDTUNE_OWN(name) name##_bytes2_1
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(128, 16, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_STRIPED)
#define GRIDTUNE_OWN(name) name##_bytes2_2
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(128, 16, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED)
#define GRIDTUNE_OWN(name) name##_bytes2_3
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(128, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED)
#define GRIDTUNE_OWN(name) name##_bytes2_4
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(256, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED)
#define GRIDTUNE_OWN(name) name##_bytes2_5
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(512, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED)
#define GRIDTUNE_OWN(name) name##_bytes2_6
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(512, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED)
#define GRIDTUNE_OWN(name) name##_bytes2_7
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#undef GRIDTUNE_VARIANT
#endif

#if !defined(GRIDTUNE_ONLY_VARIANT) || GRIDTUNE_ONLY_VARIANT == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4
#define GRIDTUNE_VARIANT GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4
#define GRIDTUNE_CONFIG(pick) pick(256, 16, GT_ADJACENT_DIFFERENCE_LOAD_TRANSPOSED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED)
#define GRIDTUNE_OWN(name) name##_bytes4_0
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(128, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED)
#define GRIDTUNE_OWN(name) name##_bytes4_1
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(256, 4, GT_ADJACENT_DIFFERENCE_LOAD_DIRECT, GT_ADJACENT_DIFFERENCE_STORE_STRIPED)
#define GRIDTUNE_OWN(name) name##_bytes4_2
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(256, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED)
#define GRIDTUNE_OWN(name) name##_bytes4_3
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(256, 16, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED)
#define GRIDTUNE_OWN(name) name##_bytes4_4
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(256, 16, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED)
#define GRIDTUNE_OWN(name) name##_bytes4_5
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(512, 16, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED)
#define GRIDTUNE_OWN(name) name##_bytes4_6
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#undef GRIDTUNE_VARIANT
#endif

#if !defined(GRIDTUNE_ONLY_VARIANT) || GRIDTUNE_ONLY_VARIANT == GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8
#define GRIDTUNE_VARIANT GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8
#define GRIDTUNE_CONFIG(pick) pick(256, 8, GT_ADJACENT_DIFFERENCE_LOAD_TRANSPOSED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED)
#define GRIDTUNE_OWN(name) name##_bytes8_0
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(64, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_STRIPED)
#define GRIDTUNE_OWN(name) name##_bytes8_1
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(128, 4, GT_ADJACENT_DIFFERENCE_LOAD_TRANSPOSED, GT_ADJACENT_DIFFERENCE_STORE_STRIPED)
#define GRIDTUNE_OWN(name) name##_bytes8_2
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(128, 8, GT_ADJACENT_DIFFERENCE_LOAD_STRIPED, GT_ADJACENT_DIFFERENCE_STORE_STRIPED)
#define GRIDTUNE_OWN(name) name##_bytes8_3
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(128, 8, GT_ADJACENT_DIFFERENCE_LOAD_STRIPED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED)
#define GRIDTUNE_OWN(name) name##_bytes8_4
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(256, 2, GT_ADJACENT_DIFFERENCE_LOAD_DIRECT, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED)
#define GRIDTUNE_OWN(name) name##_bytes8_5
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(256, 4, GT_ADJACENT_DIFFERENCE_LOAD_STRIPED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED)
#define GRIDTUNE_OWN(name) name##_bytes8_6
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(256, 8, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED)
#define GRIDTUNE_OWN(name) name##_bytes8_7
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(512, 8, GT_ADJACENT_DIFFERENCE_LOAD_STRIPED, GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED)
#define GRIDTUNE_OWN(name) name##_bytes8_8
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#undef GRIDTUNE_VARIANT
#endif

#undef GRIDTUNE_VALUE
#undef GRIDTUNE_ONLY_VARIANT
#undef GRIDTUNE_EACH
#endif
