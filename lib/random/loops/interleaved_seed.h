/* Seeds the substreams of an interleaved generator. Each is two jumps from substream 0: a near one
 * of fewer than 256 substreams, and a far one of a multiple of 256. A GPU makes the near jumps in
 * one launch and the far ones in another. */
#ifndef GT_LOOPS_INTERLEAVED_SEED_H
#define GT_LOOPS_INTERLEAVED_SEED_H

#include "backend/vector_level.h"
#include "random/loops/job.h"

#include <string.h>

#define GT_NEAR_SUBSTREAMS 256U
#define GT_FAR_JUMPS (GT_SUBSTREAMS / GT_NEAR_SUBSTREAMS)

GT_INLINE void gt_read_substream(const uint32_t *state, size_t stride, uint32_t *words)
{
    GT_UNROLL
    for (size_t i = 0; i < GT_STATE_WORDS; ++i) {
        words[i] = state[i * stride];
    }
}

GT_INLINE void gt_write_substream(uint32_t *state, size_t stride, const uint32_t *words)
{
    GT_UNROLL
    for (size_t i = 0; i < GT_STATE_WORDS; ++i) {
        state[i * stride] = words[i];
    }
}

/* Substream 0 at a round. */
static void gt_first_substream(const gt_seeding *seeding, uint32_t *words)
{
    gt_first_state(seeding->seed, words);
    if (seeding->round > 0) {
        uint32_t jump[GT_JUMP_WORDS];
        gt_find_jump(seeding->round, 0, jump);
        gt_apply_jump(words, jump);
    }
}

#if GT_ON_GPU

typedef struct gt_spread_job {
    uint32_t *state;
    const uint32_t *jumps;
    uint32_t first[GT_STATE_WORDS];
} gt_spread_job;

GT_INLINE void gt_jump_substream(const uint32_t *from, size_t stride, const uint32_t *jump,
                                 uint32_t *to)
{
    uint32_t words[GT_STATE_WORDS];
    gt_read_substream(from, stride, words);
    gt_apply_jump(words, jump);
    gt_write_substream(to, GT_SUBSTREAMS, words);
}

GT_BODY void gt_spread_near(const gt_spread_job *job, gt_place place)
{
    GT_FOR_THREADS (thread, place) {
        const size_t substream = place.block * place.block_size + thread;
        gt_jump_substream(job->first, 1, job->jumps + GT_JUMP_WORDS * substream,
                          job->state + substream);
    }
}

GT_BODY void gt_spread_far(const gt_spread_job *job, gt_place place)
{
    const size_t far = place.block + 1;
    const uint32_t *__restrict near = job->state;
    const uint32_t *__restrict jump = job->jumps + GT_JUMP_WORDS * (GT_NEAR_SUBSTREAMS + far);
    uint32_t *__restrict made = job->state + far * GT_NEAR_SUBSTREAMS;
    GT_FOR_THREADS (thread, place) {
        gt_jump_substream(near + thread, GT_SUBSTREAMS, jump, made + thread);
    }
}

GT_KERNEL(gt_seed_near, gt_spread_job, GT_NEAR_SUBSTREAMS, gt_spread_near(job, place))
GT_KERNEL(gt_seed_far, gt_spread_job, GT_NEAR_SUBSTREAMS, gt_spread_far(job, place))

static gt_status gt_seed_substreams(const gt_seeding *seeding)
{
    const gt_shape near = {GT_NEAR_SUBSTREAMS / 64, 64, 0};
    const gt_shape far = {GT_FAR_JUMPS - 1, GT_NEAR_SUBSTREAMS, 0};
    gt_spread_job job = {seeding->state, seeding->jumps, {0}};
    gt_first_substream(seeding, job.first);
    GT_TRY(seeding->backend->launch((const void *)gt_seed_near, near, &job, seeding->stream));
    return seeding->backend->launch((const void *)gt_seed_far, far, &job, seeding->stream);
}

#else

/* The substreams that share a far jump are seeded together. One thread takes this many such runs
 * before a second is worth waking. */
#define GT_RUNS_PER_BLOCK 16U
#define GT_RUN_LANES (GT_NEAR_SUBSTREAMS / GT_CHUNK_WORDS)

#ifdef GT_LINEAR_WORDS

/* Makes `count` substreams by as many jumps from one. All of them sum the same states, so those are
 * stepped once. Unlike gt_apply_jump this is short, and a program's first call loads few pages. */
GT_INLINE void gt_apply_jumps(const uint32_t *from, const uint32_t *jumps, size_t count,
                              uint32_t *to, size_t stride)
{
    enum { TERMS = 8 }; /* added in one pass over the sums */
    uint32_t polynomials[GT_JUMP_WORDS][GT_NEAR_SUBSTREAMS];
    uint32_t sums[GT_STATE_WORDS][GT_NEAR_SUBSTREAMS] = {{0}};
    for (size_t k = 0; k < count; ++k) {
        for (size_t i = 0; i < GT_JUMP_WORDS; ++i) {
            polynomials[i][k] = jumps[GT_JUMP_WORDS * k + i];
        }
    }
    gt_state state;
    gt_unpack(&state, from);
    for (uint32_t n = 0; n < GT_DEGREE; n += TERMS) {
        uint32_t terms[TERMS][GT_STATE_WORDS];
        for (size_t t = 0; t < TERMS; ++t) {
            gt_pack(&state, terms[t]);
            gt_next(&state);
        }
        for (size_t k = 0; k < count; ++k) {
            const uint32_t bits = polynomials[n / 32][k] >> n % 32;
            GT_UNROLL
            for (uint32_t t = 0; t < TERMS; ++t) {
                const uint32_t mask = (uint32_t)((int32_t)(bits << (31 - t)) >> 31);
                GT_UNROLL
                for (size_t i = 0; i < GT_LINEAR_WORDS; ++i) {
                    sums[i][k] ^= terms[t][i] & mask;
                }
            }
        }
    }
#if GT_STATE_WORDS > GT_LINEAR_WORDS
    for (size_t k = 0; k < count; ++k) {
        sums[GT_LINEAR_WORDS][k] =
            from[GT_LINEAR_WORDS] + GT_INCREMENT * polynomials[GT_JUMP_WORDS - 1][k];
    }
#endif
    for (size_t i = 0; i < GT_STATE_WORDS; ++i) {
        memcpy(to + i * stride, sums[i], sizeof(uint32_t) * count);
    }
}

#else

GT_INLINE void gt_apply_jumps(const uint32_t *from, const uint32_t *jumps, size_t count,
                              uint32_t *to, size_t stride)
{
    for (size_t k = 0; k < count; ++k) {
        uint32_t words[GT_STATE_WORDS];
        gt_read_substream(from, 1, words);
        gt_apply_jump(words, jumps + GT_JUMP_WORDS * k);
        gt_write_substream(to + k, stride, words);
    }
}

#endif

/* The far jump comes first, so that a run depends on no other. */
GT_INLINE void gt_seed_runs(const gt_seeding *seeding, uint32_t block)
{
    const uint32_t skipped = block * GT_RUNS_PER_BLOCK;
    const size_t first = seeding->first_lane / GT_RUN_LANES + skipped;
    const size_t runs = gt_min_u32(seeding->lanes / GT_RUN_LANES - skipped, GT_RUNS_PER_BLOCK);
    uint32_t starts[GT_STATE_WORDS * GT_RUNS_PER_BLOCK];
    gt_apply_jumps(seeding->kept, seeding->jumps + GT_JUMP_WORDS * (GT_NEAR_SUBSTREAMS + first),
                   runs, starts, GT_RUNS_PER_BLOCK);
    for (size_t run = 0; run < runs; ++run) {
        uint32_t start[GT_STATE_WORDS];
        gt_read_substream(starts + run, GT_RUNS_PER_BLOCK, start);
        gt_apply_jumps(start, seeding->jumps, GT_NEAR_SUBSTREAMS,
                       seeding->state + (first + run) * GT_NEAR_SUBSTREAMS, GT_SUBSTREAMS);
    }
}

GT_AT_EACH_LEVEL(gt_seed_at_level, (const gt_seeding *seeding, uint32_t block),
                 gt_seed_runs(seeding, block));

static void gt_seed_block(const void *argument, gt_place place)
{
    const gt_seeding *seeding = argument;
    gt_seed_at_level[seeding->vector_level](seeding, place.block);
}

static gt_status gt_seed_substreams(const gt_seeding *seeding)
{
    const uint32_t runs = seeding->lanes / GT_RUN_LANES;
    const gt_shape shape = {(runs + GT_RUNS_PER_BLOCK - 1) / GT_RUNS_PER_BLOCK, 1, 0};
    if (!seeding->continues) {
        gt_first_substream(seeding, seeding->kept);
    }
    return seeding->backend->launch((const void *)gt_seed_block, shape, seeding, NULL);
}

#endif

static void gt_compute_jumps(uint32_t *jumps)
{
    for (size_t i = 0; i < GT_NEAR_SUBSTREAMS + GT_FAR_JUMPS; ++i) {
        const size_t substreams =
            i < GT_NEAR_SUBSTREAMS ? i : (i - GT_NEAR_SUBSTREAMS) * GT_NEAR_SUBSTREAMS;
        gt_find_jump(substreams, GT_SPACING_LOG2, jumps + GT_JUMP_WORDS * i);
    }
}

#endif
