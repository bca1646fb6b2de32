#define GT_NAME philox4_32_10
#define GT_CHUNK_WORDS 4U

#include <gridtune/kernel/philox.h>
#include <gridtune/kernel/threads.h>

#if !GT_ON_GPU
#include "random/engines/philox4_32_10/host.h"
#endif

GT_INLINE void gt_chunk(uint64_t seed, uint64_t index, uint32_t one, uint32_t *words)
{
    (void)one;
    const gt_group group = gt_philox4_32_10_group(seed, index);
    GT_UNROLL
    for (uint32_t i = 0; i < GT_CHUNK_WORDS; ++i) {
        words[i] = group.words[i];
    }
}

#include "random/loops/counter.h"
