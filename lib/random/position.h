/* Positions in a stream, and the part of a job that follows from them. The host works it out for
 * most calls, and a GPU for those of a generator that has been captured into a graph. */
#ifndef GT_POSITION_H
#define GT_POSITION_H

#include "random/loops/job.h"

#define GT_GROUP_BYTES 16U
/* Keeps a launch's chunk and thread numbers well within 32 bits. */
#define GT_MAX_LAUNCH_BYTES ((uint64_t)1 << 33)

/* Offsets reach 2^64 words, so a position in bytes takes two parts. */
typedef struct gt_position {
    uint64_t group;
    uint32_t byte;
} gt_position;

GT_INLINE gt_position gt_advanced(gt_position position, uint64_t bytes)
{
    const uint64_t sum = position.byte + bytes % GT_GROUP_BYTES;
    const gt_position after = {position.group + bytes / GT_GROUP_BYTES + sum / GT_GROUP_BYTES,
                               (uint32_t)(sum % GT_GROUP_BYTES)};
    return after;
}

/* `last_output` is GT_OUTPUT_COUNT after seeding or seeking. */
GT_INLINE gt_position gt_start_of_call(gt_position position, gt_output last_output,
                                       gt_output output, uint32_t element_bytes)
{
    const bool continues = last_output == output || last_output == GT_OUTPUT_COUNT;
    const uint32_t multiple = continues ? element_bytes : GT_GROUP_BYTES;
    return gt_advanced(position, (0U - position.byte) & (multiple - 1));
}

GT_INLINE uint64_t gt_chunk_at(gt_position position, uint32_t chunk_words)
{
    return position.group / (chunk_words / 4);
}

/* The bytes from the start of a chunk to a position at or after it. */
GT_INLINE uint64_t gt_bytes_from_chunk(uint64_t chunk, gt_position position, uint32_t chunk_words)
{
    return (position.group - chunk * (chunk_words / 4)) * GT_GROUP_BYTES + position.byte;
}

/* Fills in what a job writes, counting from its first chunk. Returns the chunks that it starts. */
GT_INLINE uint64_t gt_frame_job(gt_job *job, uint32_t chunk_words, uint32_t lanes, uint64_t begin,
                                uint64_t bytes)
{
    const uint64_t chunk_bytes = 4 * (uint64_t)chunk_words;
    const uint64_t round_bytes = chunk_bytes * lanes;
    job->begin = begin;
    job->end = begin + bytes;
    const uint64_t started = (job->end + chunk_bytes - 1) / chunk_bytes;
    const uint64_t rounds = job->end / round_bytes;
    job->rounds = (uint32_t)rounds;
    job->first_whole_round =
        gt_min_u32((uint32_t)((begin + round_bytes - 1) / round_bytes), job->rounds);
    job->last_completed = (uint32_t)(job->end / chunk_bytes - rounds * lanes);
    job->last_started = (uint32_t)(started - rounds * lanes);
    return started;
}

#endif
