/* The entries through which a manifest runs a tiled kernel. The includer has defined its body, and
 * `expected`, the plain form of one element. */
#ifndef GT_PRIMITIVES_TUNING_TILES_H
#define GT_PRIMITIVES_TUNING_TILES_H

#include "primitives/tuning/entry.h"

/* The flags are arguments so that the compiler knows no more of the job than in the library's
 * kernel. */
TUNING_ENTRY tune(T *out, const T *in, uint32_t n, uint32_t flags)
{
    const gt_tile_job job = {out,
                             {in, in + flags},
                             flags ? out : NULL,
                             n,
                             flags,
                             TUNING_BLOCKS(n / GT_ITEMS) - flags,
                             1,
                             {GT_ITEMS + flags, GT_LOAD, GT_STORE},
                             (flags & 1) != 0,
                             (flags & 2) != 0,
                             (flags & 4) != 0};
#if GT_ON_GPU
    tuned_on_gpu(&job, tuning_place());
#else
    FOR_HOST_BLOCKS(place, job.whole_tiles, tuned_on_host(&job, place))
#endif
}

TUNING_ENTRY plain(T *out, const T *in, uint32_t n, uint32_t flags)
{
    (void)flags;
    FOR_EACH_INDEX(i, n)
    {
        out[i] = expected(in, i);
    }
}

#endif
