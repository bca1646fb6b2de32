/* The kernel and its launch in one configuration. reduction_config.h includes this once for each.
 */
#define BLOCK_SIZE GRIDTUNE_VALUE(BLOCK_SIZE)
#define ITEMS GRIDTUNE_VALUE(ITEMS)
#define METHOD GRIDTUNE_VALUE(METHOD)
#define add_up GRIDTUNE_OWN(add_up)
#include "reduction.h"

static void GRIDTUNE_OWN(launch)(T *sum, const T *in, long n)
{
    printf("block_size=%d items=%d\n", BLOCK_SIZE, ITEMS);
    LAUNCH(add_up, GRIDTUNE_VALUE(BLOCKS_PER_CU) * compute_units(), 1, BLOCK_SIZE, 1, sum, in, n);
}
