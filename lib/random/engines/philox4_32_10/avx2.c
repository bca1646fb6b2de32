#include "random/engines/philox4_32_10/host.h"

#ifdef __x86_64__

#include <immintrin.h>

#define GT_TARGET GT_TARGET_AVX2

typedef uint32_t gt_vector __attribute__((vector_size(32)));

#define GT_PICK(a, b, i, j, k, l) \
    ((gt_vector)_mm256_shuffle_ps((__m256)(a), (__m256)(b), _MM_SHUFFLE(l, k, j, i)))

GT_TARGET GT_INLINE gt_vector gt_multiply_even(gt_vector a, gt_vector b)
{
    return (gt_vector)_mm256_mul_epu32((__m256i)a, (__m256i)b);
}

GT_TARGET GT_INLINE gt_vector gt_xor3(gt_vector a, gt_vector b, gt_vector c)
{
    return a ^ (b ^ c); /* a is the last to be ready */
}

/* AVX2 converts only signed words. Each half converts exactly, so their sum is rounded once. */
GT_TARGET GT_INLINE gt_vector gt_uniforms_f32(gt_vector a)
{
    const __m256 unit = _mm256_set1_ps(0x1p-32F);
    const __m256 whole =
        _mm256_fmadd_ps(_mm256_cvtepi32_ps((__m256i)(a >> 16)), _mm256_set1_ps(0x1p16F),
                        _mm256_cvtepi32_ps((__m256i)(a & 0xffffU)));
    return (gt_vector)_mm256_fmadd_ps(whole, unit, unit);
}

GT_TARGET GT_INLINE void gt_store_first(uint32_t *words, gt_vector a, size_t groups)
{
    (void)groups; /* it can only be 1 */
    _mm_storeu_si128((__m128i *)words, _mm256_castsi256_si128((__m256i)a));
}

#include "random/engines/philox4_32_10/vectors.h"

GT_TARGET void gt_philox_groups_avx2(uint64_t seed, uint64_t first, size_t count, bool as_f32,
                                     uint32_t *words)
{
    gt_make_groups(seed, first, count, as_f32, words);
}

#endif
