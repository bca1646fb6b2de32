/* MT19937, from Matsumoto and Nishimura, "Mersenne Twister", 1998, in 2048 lanes that are 2^1000
 * outputs apart. */
#define GT_NAME mt19937
#define GT_LANES_LOG2 11U
#define GT_LANES (1U << GT_LANES_LOG2)
#define GT_SPACING_LOG2 1000U
#define GT_CHUNK_WORDS 624U
#define GT_THREADS_PER_CHUNK 32U
#define GT_WINDOW_WORDS 624U
#define GT_STORED_WORDS 624U
#define GT_MIDDLE 397U
#define GT_DEGREE 19937U

#include "random/jump/gf2.h"
#include "random/loops/lanes.h"

/* x[i + 624], from x[i], x[i + 1] and x[i + 397]. */
GT_INLINE uint32_t gt_twist(uint32_t oldest, uint32_t second, uint32_t middle)
{
    const uint32_t joined = (oldest & 0x80000000U) | (second & 0x7fffffffU);
    return middle ^ joined >> 1 ^ (second & 1) * 0x9908b0dfU;
}

GT_INLINE uint32_t gt_temper(uint32_t y)
{
    y ^= y >> 11;
    y ^= y << 7 & 0x9d2c5680U;
    y ^= y << 15 & 0xefc60000U;
    return y ^ y >> 18;
}

/* Appends `count` words to the window at x. */
GT_INLINE void gt_extend(uint32_t *x, size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        x[i + GT_WINDOW_WORDS] = gt_twist(x[i], x[i + 1], x[i + GT_MIDDLE]);
    }
}

#include "random/engines/mt19937/seed.h"

#if GT_ON_GPU

#include "random/engines/mt19937/gpu.h"

#else

GT_INLINE void gt_twist_words(uint32_t *x, const uint32_t *second, const uint32_t *middle,
                              size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        x[i] = gt_twist(x[i], second[i], middle[i]);
    }
}

/* In stretches of whole vectors. The two vectors whose inputs wrap around the window get copies. */
GT_INLINE void gt_make_chunk(uint32_t lane, uint32_t *restrict x, uint32_t *restrict words)
{
    enum {
        VECTOR = 16,
        LAG = GT_WINDOW_WORDS - GT_MIDDLE,
        WRAP = LAG - LAG % VECTOR,
        AFTER = WRAP + VECTOR,
        LAST = GT_WINDOW_WORDS - VECTOR
    };
    uint32_t wrapped[2 * VECTOR];
    (void)lane;
    gt_twist_words(x, x + 1, x + GT_MIDDLE, WRAP);
    memcpy(wrapped, x + LAST, sizeof wrapped / 2);
    memcpy(wrapped + VECTOR, x, sizeof wrapped / 2);
    gt_twist_words(x + WRAP, x + WRAP + 1, wrapped + VECTOR - LAG % VECTOR, VECTOR);
    gt_twist_words(x + AFTER, x + AFTER + 1, x + AFTER - LAG, LAST - AFTER);
    gt_twist_words(x + LAST, wrapped + 1, x + LAST - LAG, VECTOR);
    for (size_t i = 0; i < GT_CHUNK_WORDS; ++i) {
        words[i] = gt_temper(x[i]);
    }
}

#include "random/loops/twister_host.h"

#endif

GT_DESCRIBE(kernels)
{
    kernels->chunk_words = GT_CHUNK_WORDS;
    kernels->lanes = GT_LANES;
    kernels->state_bytes = sizeof(uint32_t) * GT_LANES * GT_STORED_WORDS;
    kernels->seed = gt_seed_lanes;
    kernels->jump_words = GT_LANES_LOG2 * GT_JUMP_WORDS;
    kernels->compute_jumps = gt_compute_jumps;
#if GT_ON_GPU
    kernels->shared_bytes_per_thread = sizeof(uint32_t) * GT_WINDOW_WORDS / GT_THREADS_PER_CHUNK;
    gt_list_gpu_kernels(kernels, GT_THREADS_PER_CHUNK);
#else
    kernels->lanes_seeded_together = 1;
    gt_list_host_kernel(kernels, gt_generate_block, GT_THREADS_PER_CHUNK);
#endif
}
