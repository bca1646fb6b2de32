/* The tuned configurations of gt_transform.
 * Rendered by `gridtune render` from the results. Do not edit.
 *
 * Define GRIDTUNE_EACH as the name of a file before including this one. That file is included once
 * for each configuration, and sees GRIDTUNE_VALUE(PARAMETER) and GRIDTUNE_OWN(name). Then list what
 * it defined with gridtune_gt_transform_all_<variant>(name), and take the one that gridtune_gt_transform_choose gives. */
#ifndef GT_TRANSFORM_CONFIG_H
#define GT_TRANSFORM_CONFIG_H

#define GT_TRANSFORM_ARCH_OTHER 0
#define GT_TRANSFORM_ARCH_SM_90 1

#define GT_TRANSFORM_VARIANT_BYTES1 0
#define GT_TRANSFORM_VARIANT_BYTES2 1
#define GT_TRANSFORM_VARIANT_BYTES4 2
#define GT_TRANSFORM_VARIANT_BYTES8 3

#define GT_TRANSFORM_SIZE_SMALL 0
#define GT_TRANSFORM_SIZE_MEDIUM 1
#define GT_TRANSFORM_SIZE_CACHED 2
#define GT_TRANSFORM_SIZE_BEYOND_CACHE 3
#define GT_TRANSFORM_SIZE_LARGE 4

/* Each architecture's block_size, items. They are constant expressions if the arguments are. */
#define GT_TRANSFORM_CONFIG(pick, arch, variant, size) ( \
    GT_TRANSFORM_IS(arch, variant, size, SM_90, BYTES1, BEYOND_CACHE) ? pick(128, 32) : \
    GT_TRANSFORM_IS(arch, variant, size, SM_90, BYTES1, LARGE) ? pick(128, 32) : \
    GT_TRANSFORM_IS(arch, variant, size, SM_90, BYTES8, LARGE) ? pick(256, 2) : \
    /* The defaults. */ \
    (variant) == GT_TRANSFORM_VARIANT_BYTES2 ? pick(512, 8) : \
    (variant) == GT_TRANSFORM_VARIANT_BYTES4 ? pick(512, 4) : \
    (variant) == GT_TRANSFORM_VARIANT_BYTES8 ? pick(512, 2) : \
    (pick(512, 16) + 0 * ((arch) + (variant) + (size))))

#define GT_TRANSFORM_BLOCK_SIZE(arch, variant, size) \
    GT_TRANSFORM_CONFIG(GT_TRANSFORM_PICK_BLOCK_SIZE, arch, variant, size)
#define GT_TRANSFORM_ITEMS(arch, variant, size) \
    GT_TRANSFORM_CONFIG(GT_TRANSFORM_PICK_ITEMS, arch, variant, size)

#define GT_TRANSFORM_PICK_BLOCK_SIZE(block_size, items) block_size
#define GT_TRANSFORM_PICK_ITEMS(block_size, items) items
#define GT_TRANSFORM_IS(arch, variant, size, A, V, S) ((arch) == GT_TRANSFORM_ARCH_##A && \
    (variant) == GT_TRANSFORM_VARIANT_##V && (size) == GT_TRANSFORM_SIZE_##S)

/* The distinct configurations of each variant, by number. */
#define gridtune_gt_transform_value(name, variant, number) gridtune_gt_transform_config(GT_TRANSFORM_PICK_##name, variant, number)
#define gridtune_gt_transform_config(pick, variant, number) ( \
    (variant) == GT_TRANSFORM_VARIANT_BYTES1 && (number) == 1 ? pick(128, 32) : \
    (variant) == GT_TRANSFORM_VARIANT_BYTES1 && (number) == 2 ? pick(256, 16) : \
    (variant) == GT_TRANSFORM_VARIANT_BYTES8 && (number) == 1 ? pick(256, 2) : \
    GT_TRANSFORM_CONFIG(pick, GT_TRANSFORM_ARCH_OTHER, variant, number))
/* The first that the compiler sees the same values in, or 0 for another vendor's; and every number that any variant has. */
#define gridtune_gt_transform_build(variant, number) ( \
    (variant) == GT_TRANSFORM_VARIANT_BYTES1 && (number) == 1 ? gridtune_gt_transform_on_cuda(, 1) : \
    0 * ((variant) + (number)))
#define gridtune_gt_transform_numbers(X) X(0) X(1) X(2)

/* Another vendor's configurations are not compiled, and the default stands in for them. */
#if (defined(__CUDACC__) && !defined(__HIP__))
#define gridtune_gt_transform_on_cuda(name, number) name##number
#else
#define gridtune_gt_transform_on_cuda(name, number) name##0
#endif
#define gridtune_gt_transform_all_bytes1(name) name##_bytes1_0, \
    gridtune_gt_transform_on_cuda(name##_bytes1_, 1), \
    gridtune_gt_transform_on_cuda(name##_bytes1_, 2)
#define gridtune_gt_transform_all_bytes2(name) name##_bytes2_0
#define gridtune_gt_transform_all_bytes4(name) name##_bytes4_0
#define gridtune_gt_transform_all_bytes8(name) name##_bytes8_0, \
    gridtune_gt_transform_on_cuda(name##_bytes8_, 1)

/* The architecture that is being compiled for. It must be the same in every pass of a GPU compiler,
 * or a launch would disagree with its kernel, so where it cannot be, using it is an error. */
#define gridtune_gt_transform_passes_differ _Pragma("GCC error \"GT_TRANSFORM_TARGET_ARCH would differ between the passes of this build; use GRIDTUNE_EACH, or define GRIDTUNE_FOR_<architecture>\"") 0
#define gridtune_gt_transform_arch_of(n) ((n) == 900 ? GT_TRANSFORM_ARCH_SM_90 : GT_TRANSFORM_ARCH_OTHER)
#define gridtune_gt_transform_kind_of(n) ((n) == 900 ? 1 : 0)
#define gridtune_gt_transform_alike(a, n) (!(n) || gridtune_gt_transform_kind_of(a) == gridtune_gt_transform_kind_of(n))
#define gridtune_gt_transform_all_alike(a, n1, n2, n3, n4, n5, n6, n7, n8, n9, n10, n11, n12, n13, n14, n15, n16, n17, n18, n19, n20, n21, n22, n23, more, ...) (!(more) \
 && gridtune_gt_transform_alike(a, n1) && gridtune_gt_transform_alike(a, n2) && gridtune_gt_transform_alike(a, n3) && gridtune_gt_transform_alike(a, n4) \
 && gridtune_gt_transform_alike(a, n5) && gridtune_gt_transform_alike(a, n6) && gridtune_gt_transform_alike(a, n7) && gridtune_gt_transform_alike(a, n8) \
 && gridtune_gt_transform_alike(a, n9) && gridtune_gt_transform_alike(a, n10) && gridtune_gt_transform_alike(a, n11) && gridtune_gt_transform_alike(a, n12) \
 && gridtune_gt_transform_alike(a, n13) && gridtune_gt_transform_alike(a, n14) && gridtune_gt_transform_alike(a, n15) && gridtune_gt_transform_alike(a, n16) \
 && gridtune_gt_transform_alike(a, n17) && gridtune_gt_transform_alike(a, n18) && gridtune_gt_transform_alike(a, n19) && gridtune_gt_transform_alike(a, n20) \
 && gridtune_gt_transform_alike(a, n21) && gridtune_gt_transform_alike(a, n22) && gridtune_gt_transform_alike(a, n23))
#define gridtune_gt_transform_first_of(a, ...) gridtune_gt_transform_arch_of(a)
#define gridtune_gt_transform_of_targets(macro, ...) macro(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
#if defined(GRIDTUNE_FOR_sm_90)
#define GT_TRANSFORM_TARGET_ARCH GT_TRANSFORM_ARCH_SM_90
#define gridtune_gt_transform_has_one_target
#elif defined(__CUDACC__) && defined(__CUDA_ARCH_LIST__)
#if gridtune_gt_transform_of_targets(gridtune_gt_transform_all_alike, __CUDA_ARCH_LIST__)
#define GT_TRANSFORM_TARGET_ARCH gridtune_gt_transform_of_targets(gridtune_gt_transform_first_of, __CUDA_ARCH_LIST__)
#define gridtune_gt_transform_has_one_target
#else
#define GT_TRANSFORM_TARGET_ARCH gridtune_gt_transform_passes_differ
#endif
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900 && (defined(__CUDACC_RTC__) || defined(__HIPCC_RTC__))
#define GT_TRANSFORM_TARGET_ARCH GT_TRANSFORM_ARCH_SM_90
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900
#define GT_TRANSFORM_TARGET_ARCH gridtune_gt_transform_passes_differ
#else
#define GT_TRANSFORM_TARGET_ARCH GT_TRANSFORM_ARCH_OTHER
#if defined(__CUDACC__) && !defined(__HIP__)
#define gridtune_gt_transform_has_one_target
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
} gridtune_gt_transform_device;

/* It takes "sm_90", or "gfx90a" with or without its feature suffix. */
static inline gridtune_gt_transform_device gridtune_gt_transform_device_named(const char *arch, const char *model, unsigned units)
{
    static const struct {
        const char *arch, *model;
        unsigned units;
    } known[] = {
        {"", NULL, 0},
        {"sm_90", NULL, 0},
        {"sm_90", "NVIDIA H100 80GB HBM3", 132},
        {"sm_90", "NVIDIA H200", 132},
    };
    const size_t length = strcspn(arch, ":");
    gridtune_gt_transform_device device = {0, 0};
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
static inline gridtune_gt_transform_device gridtune_gt_transform_current_device(void)
{
#if defined(__HIP__)
    hipDeviceProp_t gpu;
    int index = 0;
    if (hipGetDevice(&index) != hipSuccess || hipGetDeviceProperties(&gpu, index) != hipSuccess) {
        return gridtune_gt_transform_device_named("", "", 0);
    }
    return gridtune_gt_transform_device_named(gpu.gcnArchName, gpu.name, (unsigned)gpu.multiProcessorCount);
#elif defined(__CUDACC__)
    cudaDeviceProp gpu;
    char arch[32];
    int index = 0;
    if (cudaGetDevice(&index) != cudaSuccess || cudaGetDeviceProperties(&gpu, index) != cudaSuccess) {
        return gridtune_gt_transform_device_named("", "", 0);
    }
    snprintf(arch, sizeof arch, "sm_%d%d", gpu.major, gpu.minor);
    return gridtune_gt_transform_device_named(arch, gpu.name, (unsigned)gpu.multiProcessorCount);
#else
    const gridtune_gt_transform_device device = {GT_TRANSFORM_TARGET_ARCH, GT_TRANSFORM_TARGET_ARCH};
    return device;
#endif
}

typedef struct {
    int device, variant, size;
    unsigned long long from, last; /* the problem sizes that it is for */
    int number;                    /* of its configuration */
} gridtune_gt_transform_row;

/* By size class, or by problem size if that is -1. It gives the last row if no other applies. */
static inline const gridtune_gt_transform_row *gridtune_gt_transform_row_for(gridtune_gt_transform_device device, int variant, int size,
    unsigned long long n)
{
    static const gridtune_gt_transform_row rows[] = {
        {1, GT_TRANSFORM_VARIANT_BYTES1, GT_TRANSFORM_SIZE_SMALL, 0, 1482910, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES1, GT_TRANSFORM_SIZE_MEDIUM, 1482911, 8388607, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES1, GT_TRANSFORM_SIZE_CACHED, 8388608, 33554431, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES1, GT_TRANSFORM_SIZE_BEYOND_CACHE, 33554432, 189812531, 1}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES1, GT_TRANSFORM_SIZE_LARGE, 189812532, ~0ULL, 1}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES2, GT_TRANSFORM_SIZE_SMALL, 0, 741455, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES2, GT_TRANSFORM_SIZE_MEDIUM, 741456, 4194303, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES2, GT_TRANSFORM_SIZE_CACHED, 4194304, 16777215, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES2, GT_TRANSFORM_SIZE_BEYOND_CACHE, 16777216, 94906265, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES2, GT_TRANSFORM_SIZE_LARGE, 94906266, ~0ULL, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES4, GT_TRANSFORM_SIZE_SMALL, 0, 370727, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES4, GT_TRANSFORM_SIZE_MEDIUM, 370728, 2097151, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES4, GT_TRANSFORM_SIZE_CACHED, 2097152, 8388607, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES4, GT_TRANSFORM_SIZE_BEYOND_CACHE, 8388608, 47453132, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES4, GT_TRANSFORM_SIZE_LARGE, 47453133, ~0ULL, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES8, GT_TRANSFORM_SIZE_SMALL, 0, 185363, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES8, GT_TRANSFORM_SIZE_MEDIUM, 185364, 1048575, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES8, GT_TRANSFORM_SIZE_CACHED, 1048576, 4194303, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES8, GT_TRANSFORM_SIZE_BEYOND_CACHE, 4194304, 23726566, 0}, /* sm_90 */
        {1, GT_TRANSFORM_VARIANT_BYTES8, GT_TRANSFORM_SIZE_LARGE, 23726567, ~0ULL, 1}, /* sm_90 */
        {2, GT_TRANSFORM_VARIANT_BYTES1, GT_TRANSFORM_SIZE_BEYOND_CACHE, 33554432, 189812531, 0}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {2, GT_TRANSFORM_VARIANT_BYTES1, GT_TRANSFORM_SIZE_LARGE, 189812532, ~0ULL, 0}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {2, GT_TRANSFORM_VARIANT_BYTES8, GT_TRANSFORM_SIZE_LARGE, 23726567, ~0ULL, 0}, /* sm_90 NVIDIA H100 80GB HBM3 */
        {3, GT_TRANSFORM_VARIANT_BYTES1, GT_TRANSFORM_SIZE_LARGE, 189812532, ~0ULL, 2}, /* sm_90 NVIDIA H200 */
        {-1, -1, -1, 0, 0, 0},
    };
    const gridtune_gt_transform_row *row = rows;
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
static inline int gridtune_gt_transform_size_of(gridtune_gt_transform_device device, int variant, unsigned long long n)
{
    return gridtune_gt_transform_row_for(device, variant, -1, n)->size;
}

/* The number of the configuration to run: for such a problem, or for a size class. */
static inline int gridtune_gt_transform_choose(gridtune_gt_transform_device device, int variant, unsigned long long n)
{
    return gridtune_gt_transform_row_for(device, variant, -1, n)->number;
}

static inline int gridtune_gt_transform_choose_by_class(gridtune_gt_transform_device device, int variant, int size)
{
    return size < 0 ? 0 : gridtune_gt_transform_row_for(device, variant, size, 0)->number;
}

/* For the macros. A build with one target runs that target's code on any GPU, so it gets its own. */
static inline int gt_transform_arch_named(const char *arch)
{
#ifdef gridtune_gt_transform_has_one_target
    if (strncmp(arch, "sm_", 3) == 0 || strncmp(arch, "gfx", 3) == 0) {
        return GT_TRANSFORM_TARGET_ARCH;
    }
#endif
    return gridtune_gt_transform_device_named(arch, "", 0).arch;
}
#endif

#endif

#if defined(GRIDTUNE_EACH) && !defined(GRIDTUNE_OWN)
#define GRIDTUNE_VALUE(name) GRIDTUNE_CONFIG(GT_TRANSFORM_PICK_##name)

#if !defined(GRIDTUNE_ONLY_VARIANT) || GRIDTUNE_ONLY_VARIANT == GT_TRANSFORM_VARIANT_BYTES1
#define GRIDTUNE_VARIANT GT_TRANSFORM_VARIANT_BYTES1
#define GRIDTUNE_CONFIG(pick) pick(512, 16)
#define GRIDTUNE_OWN(name) name##_bytes1_0
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(128, 32)
#define GRIDTUNE_OWN(name) name##_bytes1_1
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(256, 16)
#define GRIDTUNE_OWN(name) name##_bytes1_2
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#endif
#undef GRIDTUNE_VARIANT
#endif

#if !defined(GRIDTUNE_ONLY_VARIANT) || GRIDTUNE_ONLY_VARIANT == GT_TRANSFORM_VARIANT_BYTES2
#define GRIDTUNE_VARIANT GT_TRANSFORM_VARIANT_BYTES2
#define GRIDTUNE_CONFIG(pick) pick(512, 8)
#define GRIDTUNE_OWN(name) name##_bytes2_0
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#undef GRIDTUNE_VARIANT
#endif

#if !defined(GRIDTUNE_ONLY_VARIANT) || GRIDTUNE_ONLY_VARIANT == GT_TRANSFORM_VARIANT_BYTES4
#define GRIDTUNE_VARIANT GT_TRANSFORM_VARIANT_BYTES4
#define GRIDTUNE_CONFIG(pick) pick(512, 4)
#define GRIDTUNE_OWN(name) name##_bytes4_0
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#undef GRIDTUNE_VARIANT
#endif

#if !defined(GRIDTUNE_ONLY_VARIANT) || GRIDTUNE_ONLY_VARIANT == GT_TRANSFORM_VARIANT_BYTES8
#define GRIDTUNE_VARIANT GT_TRANSFORM_VARIANT_BYTES8
#define GRIDTUNE_CONFIG(pick) pick(512, 2)
#define GRIDTUNE_OWN(name) name##_bytes8_0
#include GRIDTUNE_EACH /* NOLINT(bugprone-suspicious-include) */
#undef GRIDTUNE_OWN
#undef GRIDTUNE_CONFIG
#if (defined(__CUDACC__) && !defined(__HIP__))
#define GRIDTUNE_CONFIG(pick) pick(256, 2)
#define GRIDTUNE_OWN(name) name##_bytes8_1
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
