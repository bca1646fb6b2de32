/* The job of a generator in cuRAND's layout.
 *
 * Its lanes are substreams that take turns. A turn is a chunk, but its length depends on the
 * output, so after calls for several outputs the lanes stand at unrelated steps, which only the
 * device's memory knows. cuRAND gives each lane one thread. Here a GPU cuts a lane's turns into
 * segments, and a thread jumps to the start of each. */
#ifndef GT_LOOPS_TURN_JOB_H
#define GT_LOOPS_TURN_JOB_H

#include "random/loops/job.h"

typedef struct gt_turn_job {
    gt_job job;
    const uint32_t *jumps;
    uint32_t segments;
    uint32_t block_lanes; /* a multiple of GT_TEAM. All segments of a lane are in one block */
    /* For a large lambda, cuRAND makes two Poisson values from a pair of words. A lane with one
     * value in a turn keeps the second as a spare, until its next turn in such a call. */
    bool draws_pairs;
} gt_turn_job;

/* X(enumerator, name, words converted together, bytes of an element). */
#define GT_TURN_CONVERSIONS(X)                  \
    X(GT_UNIFORM_U32, _uniform_u32, 1, 4)       \
    X(GT_UNIFORM_F32, _uniform_f32, 1, 4)       \
    X(GT_UNIFORM_F64, _uniform_f64, 2, 8)       \
    X(GT_NORMAL_F32, _normal_f32, 2, 4)         \
    X(GT_NORMAL_F64, _normal_f64, 4, 8)         \
    X(GT_LOG_NORMAL_F32, _log_normal_f32, 2, 4) \
    X(GT_LOG_NORMAL_F64, _log_normal_f64, 4, 8) \
    X(GT_POISSON_U32, _poisson_u32, 1, 4)

/* A segment starts at a step of eight significant bits, from 2^6 to below 2^20. One table of jumps
 * then serves calls of every length, and no segment is more than a few percent too long. */
#define GT_SEGMENT_STARTS (14U << 7)
#define GT_FIRST_START_BITS 0x42800000U

GT_INLINE uint32_t gt_nearest_start(uint32_t step)
{
    return (uint32_t)gt_f32_of_bits((gt_bits_of_f32((float)step) + 0x8000U) & 0xffff0000U);
}

GT_INLINE uint32_t gt_start_index(uint32_t start)
{
    return (gt_bits_of_f32((float)start) - GT_FIRST_START_BITS) >> 16;
}

GT_INLINE uint32_t gt_start_at(uint32_t index)
{
    return (uint32_t)gt_f32_of_bits(GT_FIRST_START_BITS + (index << 16));
}

#endif
