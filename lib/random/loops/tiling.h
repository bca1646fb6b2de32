/* How a counter-based generator's GPU kernel arranges its work. None of it changes a value. */
#ifndef GT_LOOPS_TILING_H
#define GT_LOOPS_TILING_H

#include "random/loops/job.h"

#define GT_MOST_TILE_WORDS 16U

typedef struct gt_tiling {
    /* Per thread. More spread the loop's own cost, but hold back the first store. */
    uint32_t words;
    /* Each chunk seems to need the one before, which is then converted meanwhile. Otherwise the
     * compiler puts all the special functions last, and teams queue for them. */
    bool is_staggered;
    /* The key seems to differ between threads. An NVIDIA instruction takes one operand that they
     * share, and a multiply-add is quicker if that is the job's `one`. */
    bool has_own_key;
} gt_tiling;

/* A team for each of a compute unit's four schedulers. */
#define GT_SLICE_THREADS (4U * GT_TEAM)

/* Every block's first slice is numbered before any block's second. A last round with work for only
 * the first teams is then shared by all the compute units, however wide the blocks are. */
GT_INLINE uint32_t gt_team_number(gt_place place)
{
    const uint32_t before = place.thread / GT_SLICE_THREADS * GT_SLICE_THREADS;
    const uint32_t width = gt_min_u32(place.block_size - before, GT_SLICE_THREADS);
    return (before * place.grid_size + place.block * width + place.thread - before) / GT_TEAM;
}

#endif
