/* The function and its kernels in one configuration. normalize_config.h includes this once for
 * each. */
#define BLOCK_SIZE GRIDTUNE_VALUE(BLOCK_SIZE)
#define ITEMS GRIDTUNE_VALUE(ITEMS)
#define largest_in_block GRIDTUNE_OWN(largest_in_block)
#define find_maxima GRIDTUNE_OWN(find_maxima)
#define scale_by_maxima GRIDTUNE_OWN(scale_by_maxima)
#define scale_to_unit GRIDTUNE_OWN(scale_to_unit)
#include "normalize.h"

static void GRIDTUNE_OWN(launch)(float *out, const float *in, int n)
{
    static float maxima[GRIDTUNE_VALUE(PARTS)];
    printf("block_size=%d items=%d parts=%d\n", BLOCK_SIZE, ITEMS, GRIDTUNE_VALUE(PARTS));
    scale_to_unit(out, in, n, (float *)to_device(maxima, sizeof maxima), GRIDTUNE_VALUE(PARTS),
                  NULL);
}
