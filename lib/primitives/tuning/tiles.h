/* The kernel of one configuration, as begin_definition.h makes it, and its reference. The includer
 * has defined its body, and `expected`, the plain form of one element. */
#include "primitives/tuning/plain.h"

#if GT_ON_GPU
GT_KERNEL(tune, gt_tile_job, GT_TUNED_BLOCK_BOUND(GT_LOAD, GT_STORE),
          tuned_on_gpu(job, place, GT_ITEMS, GT_LOAD, GT_STORE))
#else
GT_HOST_KERNEL(tune, tuned_on_host(job, place))
#endif

PLAIN_KERNEL plain(T *out, const T *in, uint32_t n)
{
    for (uint32_t i = THREAD; i < n; i += THREADS) {
        out[i] = expected(in, i);
    }
}
