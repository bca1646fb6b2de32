/* mtgp32's first state is the start of the same seed's Philox stream. A far round needs each
 * lane's characteristic polynomial, which the host's cores find. */
#ifndef GT_GENERATORS_MTGP32_SEED_H
#define GT_GENERATORS_MTGP32_SEED_H

#include <stdlib.h>
#include <string.h>

#define GT_STATE_BYTES (sizeof(uint32_t) * GT_LANES * GT_STORED_WORDS)
#define GT_SEED_BLOCK_SIZE 256U

typedef struct gt_seed_job {
    uint32_t *state;
    uint64_t seed;
    uint64_t round;
    uint32_t first_lane;
    uint32_t lanes;
} gt_seed_job;

GT_INLINE void gt_put_first_group(uint64_t seed, size_t index, uint32_t *words)
{
    const gt_group group = gt_philox4_32_10_group(seed, index);
    GT_UNROLL
    for (uint32_t i = 0; i < 4; ++i) {
        words[i] = group.words[i];
    }
}

/* Up to here a lane is stepped sooner than its polynomial is found. */
#define GT_MOST_ROUNDS_STEPPED (1U << 14)

/* On the host, in every build. */
GT_HOST_VECTOR static void gt_seed_lane(const gt_seed_job *job, uint32_t lane)
{
    const size_t window_bytes = sizeof(uint32_t) * GT_WINDOW_WORDS;
    const gt_mtgp32_set *set = gt_mtgp32_set_of(lane);
    uint32_t *stored = job->state + lane * GT_STORED_WORDS;
    uint32_t x[GT_STORED_WORDS + 2 * GT_DEGREE];
    for (size_t i = 0; i < GT_STORED_WORDS; i += 4) {
        gt_put_first_group(job->seed, (lane * GT_STORED_WORDS + i) / 4, x + i);
    }
    if (job->round <= GT_MOST_ROUNDS_STEPPED) {
        for (uint64_t round = 0; round < job->round; ++round) {
            gt_extend(set, x);
            memmove(x, x + GT_CHUNK_WORDS, window_bytes);
        }
        memcpy(stored, x, sizeof(uint32_t) * GT_STORED_WORDS);
        return;
    }
    uint32_t jump[GT_GF2_WORDS(GT_DEGREE)];
    gt_gf2_modulus modulus;
    for (size_t made = GT_WINDOW_WORDS; made < 2 * GT_DEGREE; made += GT_CHUNK_WORDS) {
        gt_extend(set, x + made - GT_WINDOW_WORDS);
    }
    gt_gf2_minimal(x, GT_DEGREE, &modulus);
    gt_gf2_power(&modulus, job->round * GT_CHUNK_WORDS, jump);
    gt_gf2_jump_window(jump, modulus.degree, x, stored, GT_STORED_WORDS);
}

static void gt_seed_block(const void *argument, gt_place place)
{
    const gt_seed_job *job = (const gt_seed_job *)argument;
    for (uint32_t i = place.block; i < job->lanes; i += place.grid_size) {
        gt_seed_lane(job, job->first_lane + i);
    }
}

static gt_status gt_seed_on_host(const gt_seed_job *job)
{
    const uint32_t lanes_per_block = job->round == 0 ? 32 : 1; /* enough to be worth a thread */
    const gt_shape shape = {(job->lanes + lanes_per_block - 1) / lanes_per_block, 1, 0};
    return gt_host_backend.launch((const void *)gt_seed_block, shape, job, NULL);
}

#if GT_ON_GPU

GT_BODY void gt_fill_state(const gt_seed_job *job, gt_place place)
{
    const size_t index = place.block * place.block_size + place.thread;
    gt_put_first_group(job->seed, index, job->state + 4 * index);
}

GT_KERNEL(gt_seed_at_start, gt_seed_job, GT_SEED_BLOCK_SIZE, gt_fill_state(job, place))

static gt_status gt_seed_lanes(const gt_seeding *seeding)
{
    gt_seed_job job = {seeding->state, seeding->seed, seeding->round, 0, GT_LANES};
    if (job.round == 0) {
        const gt_shape shape = {GT_STATE_BYTES / 16 / GT_SEED_BLOCK_SIZE, GT_SEED_BLOCK_SIZE, 0};
        return seeding->backend->launch((const void *)gt_seed_at_start, shape, &job,
                                        seeding->stream);
    }
    job.state = (uint32_t *)malloc(GT_STATE_BYTES);
    gt_status status = job.state ? gt_seed_on_host(&job) : GT_ERROR_OUT_OF_MEMORY;
    if (status == GT_OK) {
        status = seeding->backend->copy(seeding->state, job.state, GT_STATE_BYTES, seeding->stream);
    }
    free(job.state);
    return status;
}

#else

static gt_status gt_seed_lanes(const gt_seeding *seeding)
{
    const gt_seed_job job = {seeding->state, seeding->seed, seeding->round, seeding->first_lane,
                             seeding->lanes};
    return gt_seed_on_host(&job);
}

#endif

#endif
