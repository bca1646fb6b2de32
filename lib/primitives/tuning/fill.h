/* Random fill, as fill.json tunes it: the kernel of fill_kernels.c for the gt_range_kind KIND. */
#include "primitives/fill_body.h"
#include "primitives/tuning/fill_range.h"
#include "primitives/tuning/plain.h"

#include <gridtune/fill.h>

GT_KERNEL(tune, gt_fill_job, 1024, gt_fill_block(job, place, (gt_range_kind)KIND))

PLAIN_KERNEL plain(unsigned char *out, uint64_t bytes)
{
    const gt_range range = gt_tuning_range((gt_range_kind)KIND);
    (void)gt_fill_as_thread(out, bytes / range.element_bytes, range, GT_TUNING_SEED, THREAD,
                            THREADS);
}
