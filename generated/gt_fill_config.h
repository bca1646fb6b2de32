/* The tuned configurations of gt_fill.
 * Rendered by `gridtune render` from the results. Do not edit.
 *
 * Each parameter is a macro of the architecture, the variant and the size class. It is a constant
 * expression if they are, in C, C++, device code and #if. */
#ifndef GT_FILL_CONFIG_H
#define GT_FILL_CONFIG_H

#define GT_FILL_ARCH_OTHER 0
#define GT_FILL_ARCH_SM_90 1

#define GT_FILL_VARIANT_WHOLE 0
#define GT_FILL_VARIANT_INT8 1
#define GT_FILL_VARIANT_INT16 2
#define GT_FILL_VARIANT_INT32 3
#define GT_FILL_VARIANT_INT64 4
#define GT_FILL_VARIANT_F16 5
#define GT_FILL_VARIANT_F32 6
#define GT_FILL_VARIANT_F64 7

#define GT_FILL_SIZE_LARGE 0

/* block_size, items */
#define GT_FILL_CONFIG(pick, arch, variant, size) ( \
    GT_FILL_IS(arch, variant, size, SM_90, INT8, LARGE) ? pick(64, 16) : \
    GT_FILL_IS(arch, variant, size, SM_90, INT16, LARGE) ? pick(64, 16) : \
    GT_FILL_IS(arch, variant, size, SM_90, INT32, LARGE) ? pick(128, 16) : \
    GT_FILL_IS(arch, variant, size, SM_90, INT64, LARGE) ? pick(128, 16) : \
    GT_FILL_IS(arch, variant, size, SM_90, F32, LARGE) ? pick(128, 8) : \
    GT_FILL_IS(arch, variant, size, SM_90, F64, LARGE) ? pick(128, 8) : \
    /* The defaults. */ \
    (pick(256, 4) + 0 * ((arch) + (variant) + (size))))

#define GT_FILL_BLOCK_SIZE(arch, variant, size) \
    GT_FILL_CONFIG(GT_FILL_PICK_BLOCK_SIZE, arch, variant, size)
#define GT_FILL_ITEMS(arch, variant, size) \
    GT_FILL_CONFIG(GT_FILL_PICK_ITEMS, arch, variant, size)

#define GT_FILL_PICK_BLOCK_SIZE(block_size, items) (block_size)
#define GT_FILL_PICK_ITEMS(block_size, items) (items)
#define GT_FILL_IS(arch, variant, size, A, V, S) ((arch) == GT_FILL_ARCH_##A && \
    (variant) == GT_FILL_VARIANT_##V && (size) == GT_FILL_SIZE_##S)

/* The architecture that this pass of the compiler makes code for. A GPU compiler's host pass cannot
 * tell, so in a build for one GPU define GRIDTUNE_FOR_<its architecture>, and both passes agree. */
#if defined(GRIDTUNE_FOR_sm_90) || (defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900)
#define GT_FILL_TARGET_ARCH GT_FILL_ARCH_SM_90
#else
#define GT_FILL_TARGET_ARCH GT_FILL_ARCH_OTHER
#endif

#if !defined(__CUDACC_RTC__) && !defined(__HIPCC_RTC__)
#include <string.h>

/* For choosing at run time. It takes "sm_90", or "gfx90a" with or without its feature suffix. */
static inline int gt_fill_arch_named(const char *name)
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
