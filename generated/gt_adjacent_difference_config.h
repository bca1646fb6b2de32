/* The tuned configurations of gt_adjacent_difference.
 * Rendered by `gridtune render` from the results. Do not edit.
 *
 * Each parameter is a macro of the architecture, the variant and the size class. It is a constant
 * expression if they are, in C, C++, device code and #if. */
#ifndef GT_ADJACENT_DIFFERENCE_CONFIG_H
#define GT_ADJACENT_DIFFERENCE_CONFIG_H

#define GT_ADJACENT_DIFFERENCE_ARCH_OTHER 0
#define GT_ADJACENT_DIFFERENCE_ARCH_SM_90 1

#define GT_ADJACENT_DIFFERENCE_VARIANT_BYTES1 0
#define GT_ADJACENT_DIFFERENCE_VARIANT_BYTES2 1
#define GT_ADJACENT_DIFFERENCE_VARIANT_BYTES4 2
#define GT_ADJACENT_DIFFERENCE_VARIANT_BYTES8 3

#define GT_ADJACENT_DIFFERENCE_SIZE_LARGE 0

#define GT_ADJACENT_DIFFERENCE_LOAD_DIRECT 0
#define GT_ADJACENT_DIFFERENCE_LOAD_STRIPED 1
#define GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED 2
#define GT_ADJACENT_DIFFERENCE_LOAD_TRANSPOSED 3

#define GT_ADJACENT_DIFFERENCE_STORE_DIRECT 0
#define GT_ADJACENT_DIFFERENCE_STORE_STRIPED 1
#define GT_ADJACENT_DIFFERENCE_STORE_VECTORISED 2
#define GT_ADJACENT_DIFFERENCE_STORE_TRANSPOSED 3

/* block_size, items, load, store */
#define GT_ADJACENT_DIFFERENCE_CONFIG(pick, arch, variant, size) ( \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES1, LARGE) ? pick(128, 32, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES2, LARGE) ? pick(128, 16, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES4, LARGE) ? pick(256, 4, GT_ADJACENT_DIFFERENCE_LOAD_VECTORISED, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
    GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, SM_90, BYTES8, LARGE) ? pick(128, 4, GT_ADJACENT_DIFFERENCE_LOAD_DIRECT, GT_ADJACENT_DIFFERENCE_STORE_VECTORISED) : \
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

#define GT_ADJACENT_DIFFERENCE_PICK_BLOCK_SIZE(block_size, items, load, store) (block_size)
#define GT_ADJACENT_DIFFERENCE_PICK_ITEMS(block_size, items, load, store) (items)
#define GT_ADJACENT_DIFFERENCE_PICK_LOAD(block_size, items, load, store) (load)
#define GT_ADJACENT_DIFFERENCE_PICK_STORE(block_size, items, load, store) (store)
#define GT_ADJACENT_DIFFERENCE_IS(arch, variant, size, A, V, S) ((arch) == GT_ADJACENT_DIFFERENCE_ARCH_##A && \
    (variant) == GT_ADJACENT_DIFFERENCE_VARIANT_##V && (size) == GT_ADJACENT_DIFFERENCE_SIZE_##S)

/* The architecture that this pass of the compiler makes code for. A GPU compiler's host pass cannot
 * tell, so in a build for one GPU define GRIDTUNE_FOR_<its architecture>, and both passes agree. */
#if defined(GRIDTUNE_FOR_sm_90) || (defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900)
#define GT_ADJACENT_DIFFERENCE_TARGET_ARCH GT_ADJACENT_DIFFERENCE_ARCH_SM_90
#else
#define GT_ADJACENT_DIFFERENCE_TARGET_ARCH GT_ADJACENT_DIFFERENCE_ARCH_OTHER
#endif

#if !defined(__CUDACC_RTC__) && !defined(__HIPCC_RTC__)
#include <string.h>

/* For choosing at run time. It takes "sm_90", or "gfx90a" with or without its feature suffix. */
static inline int gt_adjacent_difference_arch_named(const char *name)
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
