/* The tuned configurations of gt_transform.
 * Rendered by `gridtune render` from the results. Do not edit.
 *
 * Each parameter is a macro of the architecture, the variant and the size class. It is a constant
 * expression if they are, in C, C++, device code and #if. */
#ifndef GT_TRANSFORM_CONFIG_H
#define GT_TRANSFORM_CONFIG_H

#define GT_TRANSFORM_ARCH_OTHER 0
#define GT_TRANSFORM_ARCH_SM_90 1

#define GT_TRANSFORM_VARIANT_BYTES1 0
#define GT_TRANSFORM_VARIANT_BYTES2 1
#define GT_TRANSFORM_VARIANT_BYTES4 2
#define GT_TRANSFORM_VARIANT_BYTES8 3

#define GT_TRANSFORM_SIZE_LARGE 0

/* block_size, items */
#define GT_TRANSFORM_CONFIG(pick, arch, variant, size) ( \
    GT_TRANSFORM_IS(arch, variant, size, SM_90, BYTES1, LARGE) ? pick(128, 32) : \
    /* The defaults. */ \
    (variant) == GT_TRANSFORM_VARIANT_BYTES2 ? pick(512, 8) : \
    (variant) == GT_TRANSFORM_VARIANT_BYTES4 ? pick(512, 4) : \
    (variant) == GT_TRANSFORM_VARIANT_BYTES8 ? pick(512, 2) : \
    (pick(512, 16) + 0 * ((arch) + (variant) + (size))))

#define GT_TRANSFORM_BLOCK_SIZE(arch, variant, size) \
    GT_TRANSFORM_CONFIG(GT_TRANSFORM_PICK_BLOCK_SIZE, arch, variant, size)
#define GT_TRANSFORM_ITEMS(arch, variant, size) \
    GT_TRANSFORM_CONFIG(GT_TRANSFORM_PICK_ITEMS, arch, variant, size)

#define GT_TRANSFORM_PICK_BLOCK_SIZE(block_size, items) (block_size)
#define GT_TRANSFORM_PICK_ITEMS(block_size, items) (items)
#define GT_TRANSFORM_IS(arch, variant, size, A, V, S) ((arch) == GT_TRANSFORM_ARCH_##A && \
    (variant) == GT_TRANSFORM_VARIANT_##V && (size) == GT_TRANSFORM_SIZE_##S)

/* The architecture that this pass of the compiler makes code for. A GPU compiler's host pass cannot
 * tell, so in a build for one GPU define GRIDTUNE_FOR_<its architecture>, and both passes agree. */
#if defined(GRIDTUNE_FOR_sm_90) || (defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900)
#define GT_TRANSFORM_TARGET_ARCH GT_TRANSFORM_ARCH_SM_90
#else
#define GT_TRANSFORM_TARGET_ARCH GT_TRANSFORM_ARCH_OTHER
#endif

#if !defined(__CUDACC_RTC__) && !defined(__HIPCC_RTC__)
#include <string.h>

/* For choosing at run time. It takes "sm_90", or "gfx90a" with or without its feature suffix. */
static inline int gt_transform_arch_named(const char *name)
{
    static const char *const names[] = {"", "sm_90"};
    const size_t length = strcspn(name, ":");
    int arch = 1;
    while (arch > 0 && (strncmp(name, names[arch], length) != 0 || names[arch][length] != '\0')) {
        --arch;
    }
    return arch;
}
#endif

#endif
