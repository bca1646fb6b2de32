/* The host makes the first of mt19937's lanes that are wanted. Each launch then doubles the lanes,
 * by one jump from each. */
#ifndef GT_GENERATORS_MT19937_SEED_H
#define GT_GENERATORS_MT19937_SEED_H

#include <stdlib.h>
#include <string.h>

#define GT_JUMP_WORDS GT_GF2_WORDS(GT_DEGREE)

/* The authors' two ways of seeding: from one word, and from a key of several. */
static void gt_first_state(uint64_t seed, uint32_t *x)
{
    const uint32_t key[2] = {(uint32_t)seed, (uint32_t)(seed >> 32)};
    x[0] = key[1] ? 19650218U : key[0];
    for (uint32_t i = 1; i < GT_WINDOW_WORDS; ++i) {
        x[i] = 1812433253U * (x[i - 1] ^ x[i - 1] >> 30) + i;
    }
    if (key[1] == 0) {
        return;
    }
    uint32_t previous = x[0];
    for (uint32_t n = 0; n < 2 * GT_WINDOW_WORDS - 1; ++n) {
        const uint32_t i = 1 + n % (GT_WINDOW_WORDS - 1);
        const uint32_t mixed = previous ^ previous >> 30;
        x[i] = n < GT_WINDOW_WORDS ? (x[i] ^ mixed * 1664525U) + key[n % 2] + n % 2
                                   : (x[i] ^ mixed * 1566083941U) - i;
        previous = x[i];
    }
    x[0] = 0x80000000U;
}

/* Enough of a sequence to find its characteristic polynomial. */
typedef struct gt_sample {
    uint32_t x[2 * GT_DEGREE];
    gt_gf2_modulus modulus;
} gt_sample;

static void gt_take_sample(uint64_t seed, gt_sample *sample)
{
    gt_first_state(seed, sample->x);
    gt_extend(sample->x, 2 * GT_DEGREE - GT_WINDOW_WORDS);
    gt_gf2_minimal(sample->x, GT_DEGREE, &sample->modulus);
}

/* Jump i moves 2^i lanes. */
static void gt_compute_jumps(uint32_t *jumps)
{
    gt_sample sample;
    uint32_t jump[GT_JUMP_WORDS];
    gt_take_sample(1, &sample);
    gt_gf2_power(&sample.modulus, 1, jump);
    for (uint32_t level = 0; level < GT_LANES_LOG2; ++level) {
        gt_gf2_square(&sample.modulus, jump, level == 0 ? GT_SPACING_LOG2 : 1);
        for (uint32_t i = 0; i < GT_JUMP_WORDS; ++i) {
            *jumps++ = jump[i];
        }
    }
}

typedef struct gt_jump_job {
    uint32_t *state;
    const uint32_t *jump;
    uint32_t lanes; /* that it moves */
} gt_jump_job;

#if GT_GPU_COMPILER

/* A thread sums one word of the new window. The sequence passes through shared memory, a stretch of
 * GT_STRETCH_WORDS at a time. */
#define GT_JUMP_BLOCK_SIZE 640U
#define GT_STRETCH_WORDS (32 * 104U)
#define GT_JUMP_SHARED_BYTES (4 * (GT_STRETCH_WORDS + GT_WINDOW_WORDS))

GT_BODY void gt_jump_lane(const gt_jump_job *job, gt_place place)
{
    const uint32_t independent = 208; /* a divisor of the stretch, at most 624 - 397 */
    const uint32_t own = gt_min_u32(place.thread, GT_WINDOW_WORDS - 1);
    const bool active = place.thread < GT_WINDOW_WORDS;
    uint32_t *x = (uint32_t *)place.shared;
    uint32_t word = job->state[place.block * GT_STORED_WORDS + own];
    uint32_t sum = 0;
    for (uint32_t stretch = 0; stretch < GT_JUMP_WORDS; stretch += GT_STRETCH_WORDS / 32) {
        if (active) {
            x[own] = word;
        }
        gt_block_barrier();
        for (uint32_t made = 0; made < GT_STRETCH_WORDS; made += independent) {
            if (place.thread < independent) {
                gt_extend(x + made + place.thread, 1);
            }
            gt_block_barrier();
        }
        for (uint32_t i = 0; i < GT_STRETCH_WORDS / 32; ++i) {
            const uint32_t terms = job->jump[stretch + i];
            GT_UNROLL
            for (uint32_t bit = 0; bit < 32; ++bit) {
                if (terms >> bit & 1) {
                    sum ^= x[32 * i + bit + own];
                }
            }
        }
        word = x[GT_STRETCH_WORDS + own];
        gt_block_barrier();
    }
    if (active) {
        job->state[(job->lanes + place.block) * GT_STORED_WORDS + own] = sum;
    }
}

#else

#define GT_JUMP_BLOCK_SIZE 1U
#define GT_JUMP_SHARED_BYTES 0

GT_BODY void gt_jump_lane(const gt_jump_job *job, gt_place place)
{
    uint32_t x[GT_DEGREE + GT_WINDOW_WORDS];
    for (size_t i = 0; i < GT_WINDOW_WORDS; ++i) {
        x[i] = job->state[place.block * GT_STORED_WORDS + i];
    }
    gt_extend(x, GT_DEGREE);
    gt_gf2_jump_window(job->jump, GT_DEGREE, x,
                       job->state + (job->lanes + place.block) * GT_STORED_WORDS, GT_WINDOW_WORDS);
}

#endif

GT_KERNEL(gt_double_lanes, gt_jump_job, GT_JUMP_BLOCK_SIZE, gt_jump_lane(job, place))

/* Up to here one lane is stepped sooner than its polynomial is found. */
#define GT_MOST_ROUNDS_STEPPED 4096

static gt_status gt_first_lane(uint64_t seed, uint64_t round, uint32_t *window)
{
    if (round <= GT_MOST_ROUNDS_STEPPED) {
        uint32_t x[2 * GT_WINDOW_WORDS];
        gt_first_state(seed, window);
        for (; round > 0; --round) {
            memcpy(x, window, sizeof x / 2);
            gt_extend(x, GT_CHUNK_WORDS);
            memcpy(window, x + GT_CHUNK_WORDS, sizeof x / 2);
        }
        return GT_OK;
    }
    uint32_t jump[GT_JUMP_WORDS];
    gt_sample *sample = (gt_sample *)malloc(sizeof(gt_sample));
    if (!sample) {
        return GT_ERROR_OUT_OF_MEMORY;
    }
    gt_take_sample(seed, sample);
    gt_gf2_power(&sample->modulus, round * GT_CHUNK_WORDS, jump);
    gt_gf2_jump_window(jump, GT_DEGREE, sample->x, window, GT_WINDOW_WORDS);
    free(sample);
    return GT_OK;
}

/* Makes the lanes that follow the one at `state`, up to `count` in all. */
static gt_status gt_spread_lanes(const gt_seeding *seeding, uint32_t *state, uint32_t count)
{
    for (uint32_t level = 0, made = 1; made < count; ++level, made *= 2) {
        const gt_jump_job job = {state, seeding->jumps + level * GT_JUMP_WORDS, made};
        const gt_shape shape = {gt_min_u32(made, count - made), GT_JUMP_BLOCK_SIZE,
                                GT_JUMP_SHARED_BYTES};
        GT_TRY(
            seeding->backend->launch((const void *)gt_double_lanes, shape, &job, seeding->stream));
    }
    return GT_OK;
}

#if GT_ON_GPU

static gt_status gt_seed_lanes(const gt_seeding *seeding)
{
    uint32_t window[GT_WINDOW_WORDS];
    GT_TRY(gt_first_lane(seeding->seed, seeding->round, window));
    GT_TRY(seeding->backend->copy(seeding->state, window, sizeof window, seeding->stream));
    return gt_spread_lanes(seeding, seeding->state, GT_LANES);
}

#else

/* Keeps the part's last lane as it was seeded, which is one jump before the next part. */
static gt_status gt_seed_lanes(const gt_seeding *seeding)
{
    const size_t lane_bytes = sizeof(uint32_t) * GT_STORED_WORDS;
    const uint32_t distance = seeding->continues ? 1 : seeding->first_lane;
    uint32_t *state = seeding->state + seeding->first_lane * GT_STORED_WORDS;
    if (seeding->continues) {
        memcpy(state, seeding->kept, lane_bytes);
    } else {
        GT_TRY(gt_first_lane(seeding->seed, seeding->round, state));
    }
    for (uint32_t level = 0; level < GT_LANES_LOG2; ++level) {
        if (distance >> level & 1) {
            const gt_jump_job in_place = {state, seeding->jumps + level * GT_JUMP_WORDS, 0};
            gt_double_lanes(&in_place, (gt_place){.block_size = 1, .grid_size = 1});
        }
    }
    GT_TRY(gt_spread_lanes(seeding, state, seeding->lanes));
    memcpy(seeding->kept, state + (seeding->lanes - 1) * GT_STORED_WORDS, lane_bytes);
    return GT_OK;
}

#endif

#endif
