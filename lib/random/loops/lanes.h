/* The layout of a generator with state, from its GT_LANES and GT_CHUNK_WORDS. */
#ifndef GT_LOOPS_LANES_H
#define GT_LOOPS_LANES_H

#include "random/loops/job.h"

#define GT_ROUND_BYTES ((uint64_t)4 * GT_CHUNK_WORDS * GT_LANES)

/* Bytes from a job's origin to a chunk of one of its rounds. */
GT_INLINE uint64_t gt_offset_of(uint32_t round, uint32_t chunk)
{
    return round * GT_ROUND_BYTES + 4 * GT_CHUNK_WORDS * chunk;
}

#endif
