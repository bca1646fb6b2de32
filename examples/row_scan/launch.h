/* The kernel and its launch in one configuration. row_scan_config.h includes this once for each. */
#define BLOCK_THREADS GRIDTUNE_VALUE(BLOCK_THREADS)
#define ITEMS_PER_THREAD GRIDTUNE_VALUE(ITEMS_PER_THREAD)
#define LOAD GRIDTUNE_VALUE(LOAD)
#define STORE GRIDTUNE_VALUE(STORE)
#define SCAN GRIDTUNE_VALUE(SCAN)
#define scan_rows GRIDTUNE_OWN(scan_rows)
#include "row_scan.cuh"

static void GRIDTUNE_OWN(launch)(unsigned *out, const unsigned *in, int rows, int columns)
{
    printf("block_threads=%d items_per_thread=%d\n", BLOCK_THREADS, ITEMS_PER_THREAD);
    LAUNCH(scan_rows, rows, 1, BLOCK_THREADS, 1, out, in, columns);
}
