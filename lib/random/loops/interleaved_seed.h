/* Seeds the substreams of an interleaved generator in two launches: the first 256 are jumps from
 * substream 0, and every other is a jump from one of those. */
#ifndef GT_LOOPS_INTERLEAVED_SEED_H
#define GT_LOOPS_INTERLEAVED_SEED_H

#include "random/loops/job.h"

#define GT_NEAR_SUBSTREAMS 256U
#define GT_FAR_JUMPS (GT_SUBSTREAMS / GT_NEAR_SUBSTREAMS)

typedef struct gt_spread_job {
    uint32_t *state;
    const uint32_t *jumps;
    uint32_t first[GT_STATE_WORDS];
} gt_spread_job;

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

/* Its own function, since OpenMP would keep an array declared in a vector loop in memory. */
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
    GT_SIMD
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
    gt_first_state(seeding->seed, job.first);
    if (seeding->round > 0) {
        uint32_t jump[GT_JUMP_WORDS];
        gt_find_jump(seeding->round, 0, jump);
        gt_apply_jump(job.first, jump);
    }
    GT_TRY(seeding->backend->launch((const void *)gt_seed_near, near, &job, seeding->stream));
    return seeding->backend->launch((const void *)gt_seed_far, far, &job, seeding->stream);
}

static void gt_compute_jumps(uint32_t *jumps)
{
    for (size_t i = 0; i < GT_NEAR_SUBSTREAMS + GT_FAR_JUMPS; ++i) {
        const size_t substreams =
            i < GT_NEAR_SUBSTREAMS ? i : (i - GT_NEAR_SUBSTREAMS) * GT_NEAR_SUBSTREAMS;
        gt_find_jump(substreams, GT_SPACING_LOG2, jumps + GT_JUMP_WORDS * i);
    }
}

#endif
