/* How a counter-based generator's GPU kernel arranges a tile. None of it changes a value. */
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

#endif
