/* Philox in vector intrinsics. Compilers widen its 32-bit lanes to multiply them and narrow them
 * again, which takes three to four times as long. */
#ifndef GT_GENERATORS_PHILOX_HOST_H
#define GT_GENERATORS_PHILOX_HOST_H

#include "backend/vector_level.h"

#include <gridtune/kernel/portable.h>

/* Each writes `count` groups of the stream, from group `first` on, as words or as f32 uniforms. */
void gt_philox_groups_avx2(uint64_t seed, uint64_t first, size_t count, bool as_f32,
                           uint32_t *words);
void gt_philox_groups_avx512(uint64_t seed, uint64_t first, size_t count, bool as_f32,
                             uint32_t *words);

#ifdef __x86_64__
#define GT_VECTOR_CHUNKS(level) \
    ((level) == GT_AVX512 ? gt_philox_groups_avx512 : gt_philox_groups_avx2)
#endif

#endif
