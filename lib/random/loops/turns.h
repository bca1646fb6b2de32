/* The kernels of a generator in cuRAND's layout. Its file defines GT_NAME, GT_LANES, GT_TURN_VALUES
 * (the fewest in a turn), GT_LANE_WORDS (of state), GT_SEEDING_RENUMBERS, GT_LEAST_SEGMENT_WORDS,
 * GT_TURNS_PER_PASS(words of a turn), a gt_lane, and:
 *
 *     gt_lane_load(own, job, lane, draws_pairs), gt_lane_save(own, state, lane, draws_pairs)
 *     gt_lane_next(own, words, count, draws_pairs)           a turn's words
 *     gt_lane_skip(own, jumps, words)                        over an even number of turns
 *     gt_first_lane(seed, round, first)                      substream 0, on the host
 *     gt_lane_seed(first, jumps, lane, lanes_ahead, state)   stores a lane
 *
 * If it has a jump table, it also defines GT_LANE_JUMP_WORDS and gt_compute_jumps. */
#ifndef GT_LOOPS_TURNS_H
#define GT_LOOPS_TURNS_H

#include "random/loops/turn_job.h"
#include "random/outputs/curand_convert.h"

#include <string.h>

#define GT_SEED_BLOCK 64U

GT_INLINE uint32_t gt_turn_words(gt_conversion conversion)
{
    return gt_max_u32(conversion.words, GT_TURN_VALUES * conversion.element_bytes / 4);
}

GT_INLINE bool gt_may_draw_pairs(gt_conversion conversion)
{
    return GT_TURN_VALUES == 1 && conversion.output == GT_POISSON_U32;
}

#if GT_ON_GPU
#include "random/loops/turns_gpu.h"
#else
#include "random/loops/turns_host.h"
#endif

typedef struct gt_lanes_job {
    gt_lane first;
    const uint32_t *jumps;
    uint32_t *state;
    uint32_t lanes_ahead;
} gt_lanes_job;

GT_BODY void gt_seed_each_lane(const gt_lanes_job *job, gt_place place)
{
    GT_FOR_THREADS (thread, place) {
        const uint32_t lane = place.block * place.block_size + (uint32_t)thread;
        gt_lane_seed(job->first, job->jumps, lane, job->lanes_ahead, job->state);
    }
}

GT_KERNEL(gt_seed_block, gt_lanes_job, GT_SEED_BLOCK, gt_seed_each_lane(job, place))

static gt_status gt_seed(const gt_seeding *seeding)
{
    const gt_shape shape = {GT_LANES / GT_SEED_BLOCK, GT_SEED_BLOCK, 0};
    gt_lanes_job job;
    memset(&job, 0, sizeof job);
    gt_first_lane(seeding->seed, seeding->round, &job.first);
    job.jumps = seeding->jumps;
    job.state = seeding->state;
    job.lanes_ahead = seeding->lanes_ahead;
    return seeding->backend->launch((const void *)gt_seed_block, shape, &job, seeding->stream);
}

#define GT_ENTRY(output, name, words, element_bytes)                    \
    GT_KERNEL(GT_JOIN(GT_NAME, name, ), gt_turn_job, GT_MAX_BLOCK_SIZE, \
              gt_run(job, place, gt_conversion_of(output, words, element_bytes)))
GT_TURN_CONVERSIONS(GT_ENTRY)

static void gt_list_entry(gt_engine_kernels *kernels, const void *entry, gt_conversion conversion)
{
    const gt_output_kernel kernel = {entry, 1, GT_ON_GPU ? gt_table_bytes(conversion.output) : 0};
    kernels->kernels[conversion.output][0] = kernel;
    kernels->turn_words[conversion.output] = gt_turn_words(conversion);
}

GT_DESCRIBE(kernels)
{
    kernels->chunk_words = GT_TURN_VALUES;
    kernels->lanes = GT_LANES;
    kernels->least_segment_words = GT_LEAST_SEGMENT_WORDS;
    kernels->seeding_renumbers = GT_SEEDING_RENUMBERS;
    kernels->state_bytes = sizeof(uint32_t) * GT_LANE_WORDS * GT_LANES;
    kernels->seed = gt_seed;
#ifdef GT_LANE_JUMP_WORDS
    kernels->jump_words = GT_LANE_JUMP_WORDS;
    kernels->compute_jumps = gt_compute_jumps;
#endif
#define GT_LIST_ENTRY(output, name, words, element_bytes)          \
    gt_list_entry(kernels, (const void *)GT_JOIN(GT_NAME, name, ), \
                  gt_conversion_of(output, words, element_bytes));
    GT_TURN_CONVERSIONS(GT_LIST_ENTRY)
}

#endif
