/* Philox in vector intrinsics. Compilers widen its 32-bit lanes to multiply them and narrow them
 * again, which takes three to four times as long. */
#ifndef GT_GENERATORS_PHILOX_HOST_H
#define GT_GENERATORS_PHILOX_HOST_H

#include "backend/vector_level.h"

#include <gridtune/kernel/portable.h>

/* Each writes `count` groups of the stream, from group `first` on, as words or as f32 uniforms.
 * The groups' indices have the same high word. */
void gt_philox_groups_avx2(uint64_t seed, uint64_t first, size_t count, bool as_f32,
                           uint32_t *words);
void gt_philox_groups_avx512(uint64_t seed, uint64_t first, size_t count, bool as_f32,
                             uint32_t *words);

#ifdef __x86_64__

#define GT_HAS_VECTOR_CHUNKS

GT_INLINE void gt_vector_chunks(gt_vector_level level, uint64_t seed, uint64_t first, size_t count,
                                bool as_f32, uint32_t *words)
{
    if (level == GT_AVX512) {
        gt_philox_groups_avx512(seed, first, count, as_f32, words);
    } else {
        gt_philox_groups_avx2(seed, first, count, as_f32, words);
    }
}

#endif

#endif
