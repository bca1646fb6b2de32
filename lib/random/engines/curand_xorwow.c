/* xorwow with cuRAND's seeding constants, in the layout of its default ordering. Word i of lane k
 * is stored at state[i * GT_LANES + k]. Seeding gives lane 0 the substream whose turn is next. That
 * shows when a graph, whose calls start at fixed lanes, is replayed after a new seed. */
#define GT_NAME curand_xorwow
#define GT_LANES 4096U
#define GT_TURN_VALUES 1U
#define GT_SEEDING_RENUMBERS true

#include "random/engines/xorwow/step.h"
#include "random/loops/turn_job.h"

static void gt_first_state(uint64_t seed, uint32_t *words)
{
    gt_disturbed_state(1099087573U * ((uint32_t)seed ^ 0xaad26b49U),
                       2591861531U * ((uint32_t)(seed >> 32) ^ 0xf7dcefddU), words);
}

#include "random/jump/binary_substreams.h"

/* The jump table has the jumps to substreams below GT_RADIX, those to its multiples, and then one
 * for each step at which a segment can start. */
#define GT_RADIX 64U
#define GT_LANE_WORDS (GT_STATE_WORDS + 2)
#define GT_LANE_JUMP_WORDS (GT_JUMP_WORDS * (2 * GT_RADIX + GT_SEGMENT_STARTS))
#define GT_LEAST_SEGMENT_WORDS 64U
#define GT_TURNS_PER_PASS(words) ((words) == 1 ? 2 * GT_STEPS_PER_PASS : GT_STEPS_PER_PASS)

/* The spare is stored after the state's words, and then whether there is one. */
typedef struct gt_lane {
    gt_state state;
    uint32_t spare;
    uint32_t has_spare;
} gt_lane;

GT_INLINE void gt_lane_load(gt_lane *own, const gt_job *job, size_t lane, bool draws_pairs)
{
    const uint32_t *state = job->state;
    GT_UNROLL
    for (size_t i = 0; i < GT_STATE_WORDS; ++i, state += GT_LANES) {
        own->state.words[i] = state[lane];
    }
    own->spare = draws_pairs ? state[lane] : 0;
    own->has_spare = draws_pairs ? state[GT_LANES + lane] : 0;
}

GT_INLINE void gt_lane_save(const gt_lane *own, uint32_t *state, size_t lane, bool draws_pairs)
{
    GT_UNROLL
    for (size_t i = 0; i < GT_STATE_WORDS; ++i, state += GT_LANES) {
        state[lane] = own->state.words[i];
    }
    if (draws_pairs) {
        state[lane] = own->spare;
        state[GT_LANES + lane] = own->has_spare;
    }
}

GT_INLINE void gt_lane_next(gt_lane *own, uint32_t *words, uint32_t count, bool draws_pairs)
{
    GT_UNROLL
    for (uint32_t i = 0; i < count; ++i) {
        words[i] = own->has_spare ? own->spare : gt_next(&own->state);
        if (draws_pairs) {
            own->spare = own->has_spare ? 0 : gt_next(&own->state);
            own->has_spare ^= 1;
        }
    }
}

#if GT_ON_GPU
GT_INLINE void gt_lane_skip(gt_lane *own, const uint32_t *jumps, uint32_t words)
{
    gt_apply_jump(own->state.words, jumps + GT_JUMP_WORDS * (2 * GT_RADIX + gt_start_index(words)));
    own->spare = gt_latest_word(&own->state);
}
#endif

static void gt_first_lane(uint64_t seed, uint64_t round, gt_lane *first)
{
    gt_first_state(seed, first->state.words);
    if (round > 0) {
        uint32_t jump[GT_JUMP_WORDS];
        gt_find_jump(round, 0, jump);
        gt_apply_jump(first->state.words, jump);
    }
}

GT_INLINE void gt_lane_seed(gt_lane own, const uint32_t *jumps, uint32_t lane, uint32_t lanes_ahead,
                            uint32_t *state)
{
    const uint32_t substream = (lane + lanes_ahead) % GT_LANES;
    GT_NO_UNROLL
    for (uint32_t digit = 0; digit < 2; ++digit) {
        const size_t jump = digit ? GT_RADIX + substream / GT_RADIX : substream % GT_RADIX;
        gt_apply_jump(own.state.words, jumps + GT_JUMP_WORDS * jump);
    }
    if (substream < lanes_ahead) {
        gt_next(&own.state);
    }
    gt_lane_save(&own, state, lane, true);
}

static void gt_compute_jumps(uint32_t *jumps)
{
    for (size_t i = 0; i < 2 * GT_RADIX; ++i, jumps += GT_JUMP_WORDS) {
        gt_find_jump(i < GT_RADIX ? i : (i - GT_RADIX) * GT_RADIX, GT_SPACING_LOG2, jumps);
    }
    for (uint32_t i = 0; i < GT_SEGMENT_STARTS; ++i, jumps += GT_JUMP_WORDS) {
        gt_find_jump(gt_start_at(i), 0, jumps);
    }
}

#include "random/loops/turns.h"
