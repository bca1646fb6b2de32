#include "example.h"

#include <cub/block/block_load.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>

#define GRIDTUNE_EACH "launch.h"
#include "row_scan_config.h"

static void (*const launches[])(unsigned *, const unsigned *, int,
                                int) = {gridtune_row_scan_all_default(launch)};

enum { ROWS = 3, COLUMNS = 10007 };

static unsigned in[ROWS][COLUMNS];
static unsigned out[ROWS][COLUMNS];

int main(void)
{
    for (unsigned i = 0; i < ROWS * COLUMNS; ++i) {
        in[i / COLUMNS][i % COLUMNS] = 1 + i / COLUMNS;
    }
    unsigned *device_out = (unsigned *)to_device(out, sizeof out);
    const int number = gridtune_row_scan_choose(gridtune_row_scan_current_device(),
                                                ROW_SCAN_VARIANT_DEFAULT, COLUMNS);
    launches[number](device_out, (unsigned *)to_device(in, sizeof in), ROWS, COLUMNS);
    from_device(out, device_out, sizeof out);
    for (unsigned i = 0; i < ROWS * COLUMNS; ++i) {
        require(out[i / COLUMNS][i % COLUMNS] == (1 + i / COLUMNS) * (1 + i % COLUMNS),
                "a running sum is wrong");
    }
    return 0;
}
