/* MTGP32 with period 2^11213 - 1, from Saito and Matsumoto, "Variants of Mersenne Twister suitable
 * for graphic processors", 2013. Each of 512 lanes has its own parameter set. */
#define GT_NAME mtgp32
#define GT_LANES 512U
#define GT_CHUNK_WORDS 256U
#define GT_THREADS_PER_CHUNK 64U
#define GT_WINDOW_WORDS 351U
#define GT_STORED_WORDS 352U
#define GT_DEGREE 11213U

#include "random/engines/mtgp32/parameters.h"
#include "random/jump/gf2.h"
#include "random/loops/lanes.h"

#include <gridtune/kernel/philox.h>

GT_INLINE uint32_t gt_table_entry(const uint32_t basis[4], uint32_t index)
{
    uint32_t entry = 0;
    GT_UNROLL
    for (uint32_t bit = 0; bit < 4; ++bit) {
        entry ^= index >> bit & 1 ? basis[bit] : 0;
    }
    return entry;
}

/* From x[i], x[i + 1] and x[i + pos]. With its own entry of the recursion table it is x[i + 351].
 */
GT_INLINE uint32_t gt_twist(uint32_t oldest, uint32_t second, uint32_t middle)
{
    const uint32_t joined = (oldest & 0xfff80000U) ^ second;
    return joined ^ joined << 13 ^ middle >> 4;
}

/* From x[i + pos - 1]. The low four bits index the tempering table. */
GT_INLINE uint32_t gt_fold(uint32_t word)
{
    word ^= word >> 16;
    return word ^ word >> 8;
}

/* Appends a chunk to the window at x. */
GT_INLINE void gt_extend(const gt_mtgp32_set *set, uint32_t *x)
{
    const uint32_t *__restrict window = x;
    uint32_t *__restrict made = x + GT_WINDOW_WORDS;
    const gt_mtgp32_set own = *set;
    for (size_t i = 0; i < GT_CHUNK_WORDS; ++i) {
        const uint32_t y = gt_twist(window[i], window[i + 1], window[i + own.pos]);
        made[i] = y ^ gt_table_entry(own.recursion, y);
    }
}

#include "random/engines/mtgp32/seed.h"

#if GT_ON_GPU

#include "random/engines/mtgp32/gpu.h"

#else

GT_INLINE void gt_make_chunk(uint32_t lane, uint32_t *x, uint32_t *restrict words)
{
    const gt_mtgp32_set set = *gt_mtgp32_set_of(lane);
    gt_extend(&set, x);
    for (size_t i = 0; i < GT_CHUNK_WORDS; ++i) {
        words[i] =
            x[i + GT_WINDOW_WORDS] ^ gt_table_entry(set.tempering, gt_fold(x[i + set.pos - 1]));
    }
}

#include "random/loops/twister_host.h"

#endif

GT_DESCRIBE(kernels)
{
    kernels->chunk_words = GT_CHUNK_WORDS;
    kernels->lanes = GT_LANES;
    kernels->state_bytes = GT_STATE_BYTES;
    kernels->seed = gt_seed_lanes;
#if GT_ON_GPU
    kernels->rounds_to_discard = 1 << 20;
    kernels->shared_bytes_per_thread = sizeof(uint32_t) * GT_RING_WORDS / GT_THREADS_PER_CHUNK;
    kernels->stage_bytes_per_thread = GT_STAGE_BYTES_PER_THREAD;
    gt_list_gpu_kernels(kernels, GT_THREADS_PER_CHUNK);
#else
    kernels->rounds_to_discard = GT_MOST_ROUNDS_STEPPED;
    kernels->lanes_seeded_together = 1;
    gt_list_host_kernel(kernels, gt_generate_block, GT_THREADS_PER_CHUNK);
#endif
}
