#include "random/engines/philox4_32_10/host.h"

#ifdef __x86_64__

#include <immintrin.h>

#define GT_TARGET GT_TARGET_AVX512

typedef uint32_t gt_vector __attribute__((vector_size(64)));

#define GT_PICK(a, b, i, j, k, l) \
    ((gt_vector)_mm512_shuffle_ps((__m512)(a), (__m512)(b), _MM_SHUFFLE(l, k, j, i)))

GT_TARGET GT_INLINE gt_vector gt_multiply_even(gt_vector a, gt_vector b)
{
    return (gt_vector)_mm512_mul_epu32((__m512i)a, (__m512i)b);
}

GT_TARGET GT_INLINE gt_vector gt_xor3(gt_vector a, gt_vector b, gt_vector c)
{
    return (gt_vector)_mm512_ternarylogic_epi32((__m512i)a, (__m512i)b, (__m512i)c, 0x96);
}

GT_TARGET GT_INLINE gt_vector gt_uniforms_f32(gt_vector a)
{
    const __m512 unit = _mm512_set1_ps(0x1p-32F);
    return (gt_vector)_mm512_fmadd_ps(_mm512_cvtepu32_ps((__m512i)a), unit, unit);
}

GT_TARGET GT_INLINE void gt_store_first(uint32_t *words, gt_vector a, size_t groups)
{
    _mm512_mask_storeu_epi32(words, (__mmask16)((1U << 4 * groups) - 1), (__m512i)a);
}

#include "random/engines/philox4_32_10/vectors.h"

GT_TARGET void gt_philox_groups_avx512(uint64_t seed, uint64_t first, size_t count, bool as_f32,
                                       uint32_t *words)
{
    gt_make_groups(seed, first, count, as_f32, words);
}

#endif
