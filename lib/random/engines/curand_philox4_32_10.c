/* Philox in the layout of cuRAND's default ordering: the substream is the counter's third word. The
 * state has each lane's place in its substream, and then its key, so that replays follow a new
 * seed. */
#define GT_NAME curand_philox4_32_10
#define GT_LANES 65536U
#define GT_TURN_VALUES 4U
#define GT_SEEDING_RENUMBERS false
#define GT_LANE_WORDS 4U
#define GT_LEAST_SEGMENT_WORDS 16U
#define GT_TURNS_PER_PASS(words) (8 / (words))

#include "random/loops/turn_job.h"

#include <gridtune/kernel/philox.h>

typedef struct gt_lane {
    uint64_t group;
    uint64_t key;
    uint32_t substream;
} gt_lane;

GT_INLINE void gt_lane_load(gt_lane *own, const gt_job *job, size_t lane, bool draws_pairs)
{
    (void)draws_pairs;
    own->group = ((const uint64_t *)job->state)[lane];
    own->key = ((const uint64_t *)job->state)[GT_LANES + lane];
    own->substream = (uint32_t)lane;
}

GT_INLINE void gt_lane_save(const gt_lane *own, uint32_t *state, size_t lane, bool draws_pairs)
{
    (void)draws_pairs;
    ((uint64_t *)state)[lane] = own->group;
}

GT_INLINE void gt_lane_next(gt_lane *own, uint32_t *words, uint32_t count, bool draws_pairs)
{
    (void)draws_pairs;
    GT_UNROLL
    for (uint32_t i = 0; i < count; i += 4, ++own->group) {
        words[i] = (uint32_t)own->group;
        words[i + 1] = (uint32_t)(own->group >> 32);
        words[i + 2] = own->substream;
        words[i + 3] = 0;
        gt_philox4_32_10_block(words + i, (uint32_t)own->key, (uint32_t)(own->key >> 32));
    }
}

#if GT_ON_GPU
GT_INLINE void gt_lane_skip(gt_lane *own, const uint32_t *jumps, uint32_t words)
{
    (void)jumps;
    own->group += words / 4;
}
#endif

static void gt_first_lane(uint64_t seed, uint64_t round, gt_lane *first)
{
    first->group = round;
    first->key = seed;
}

GT_INLINE void gt_lane_seed(gt_lane own, const uint32_t *jumps, uint32_t lane, uint32_t lanes_ahead,
                            uint32_t *state)
{
    (void)jumps;
    own.group += lane < lanes_ahead;
    gt_lane_save(&own, state, lane, false);
    ((uint64_t *)state)[GT_LANES + lane] = own.key;
}

#include "random/loops/turns.h"
