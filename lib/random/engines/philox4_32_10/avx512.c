#include "random/engines/philox4_32_10/host.h"

#ifdef __x86_64__

#include <immintrin.h>

#define GT_TARGET GT_TARGET_AVX512
#ifndef GT_TOGETHER
#define GT_TOGETHER 2U
#endif

typedef uint32_t gt_vector __attribute__((vector_size(64)));

#define GT_PICK(a, b, i, j, k, l) \
    ((gt_vector)_mm512_shuffle_ps((__m512)(a), (__m512)(b), _MM_SHUFFLE(l, k, j, i)))

GT_TARGET GT_INLINE gt_vector gt_multiply_even(gt_vector a, gt_vector b)
{
    return (gt_vector)_mm512_mul_epu32((__m512i)a, (__m512i)b);
}

GT_TARGET GT_INLINE void gt_store_first(uint32_t *words, gt_vector a, size_t count)
{
    if (count > 0) {
        _mm512_mask_storeu_epi32(words, (__mmask16)((1U << count) - 1), (__m512i)a);
    }
}

#include "random/engines/philox4_32_10/vectors.h"

GT_TARGET void gt_philox_groups_avx512(uint64_t seed, uint64_t first, size_t count, uint32_t *words)
{
    gt_make_groups(seed, first, count, words);
}

#endif
