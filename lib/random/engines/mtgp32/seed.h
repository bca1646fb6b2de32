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
} gt_seed_job;

GT_INLINE void gt_put_first_group(uint64_t seed, size_t index, uint32_t *words)
{
    const gt_group group = gt_philox4_32_10_group(seed, index);
    GT_UNROLL
    for (uint32_t i = 0; i < 4; ++i) {
        words[i] = group.words[i];
    }
}

GT_BODY void gt_fill_state(const gt_seed_job *job, gt_place place)
{
    GT_FOR_THREADS (thread, place) {
        const size_t index = place.block * place.block_size + thread;
        gt_put_first_group(job->seed, index, job->state + 4 * index);
    }
}

GT_KERNEL(gt_seed_at_start, gt_seed_job, GT_SEED_BLOCK_SIZE, gt_fill_state(job, place))

/* A host kernel in every build; a block is a lane. */
static void gt_seed_at_round(const void *argument, gt_place place)
{
    const gt_seed_job *job = (const gt_seed_job *)argument;
    uint32_t x[GT_STORED_WORDS + 2 * GT_DEGREE];
    uint32_t jump[GT_GF2_WORDS(GT_DEGREE)];
    gt_gf2_modulus modulus;
    for (size_t i = 0; i < GT_STORED_WORDS; i += 4) {
        gt_put_first_group(job->seed, (place.block * GT_STORED_WORDS + i) / 4, x + i);
    }
    for (size_t made = GT_WINDOW_WORDS; made < 2 * GT_DEGREE; made += GT_CHUNK_WORDS) {
        gt_extend(gt_mtgp32_set_of(place.block), x + made - GT_WINDOW_WORDS);
    }
    gt_gf2_minimal(x, GT_DEGREE, &modulus);
    gt_gf2_power(&modulus, job->round * GT_CHUNK_WORDS, jump);
    gt_gf2_jump_window(jump, modulus.degree, x, job->state + place.block * GT_STORED_WORDS,
                       GT_STORED_WORDS);
}

static gt_status gt_seed_lanes(const gt_seeding *seeding)
{
    gt_seed_job job = {seeding->state, seeding->seed, seeding->round};
    if (job.round == 0) {
        const gt_shape shape = {GT_STATE_BYTES / 16 / GT_SEED_BLOCK_SIZE, GT_SEED_BLOCK_SIZE, 0};
        return seeding->backend->launch((const void *)gt_seed_at_start, shape, &job,
                                        seeding->stream);
    }
    const gt_shape shape = {GT_LANES, 1, 0};
    job.state = (uint32_t *)malloc(GT_STATE_BYTES);
    gt_status status =
        job.state ? gt_host_backend.launch((const void *)gt_seed_at_round, shape, &job, NULL)
                  : GT_ERROR_OUT_OF_MEMORY;
    if (status == GT_OK) {
        status = seeding->backend->copy(seeding->state, job.state, GT_STATE_BYTES, seeding->stream);
    }
    free(job.state);
    return status;
}

#endif
