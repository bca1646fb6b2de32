/* The kernel and its launch in one configuration. stencil_config.h includes this once for each. */
#define BLOCK_X GRIDTUNE_VALUE(BLOCK_X)
#define BLOCK_Y GRIDTUNE_VALUE(BLOCK_Y)
#define TILE_X GRIDTUNE_VALUE(TILE_X)
#define TILE_Y GRIDTUNE_VALUE(TILE_Y)
#define LAYOUT GRIDTUNE_VALUE(LAYOUT)
#define stencil GRIDTUNE_OWN(stencil)
#include "stencil.h"

static void GRIDTUNE_OWN(launch)(float *out, const float *in, int n)
{
    printf("block_x=%d block_y=%d tile_x=%d tile_y=%d\n", BLOCK_X, BLOCK_Y, TILE_X, TILE_Y);
    LAUNCH(stencil, (n - 1) / (BLOCK_X * TILE_X) + 1, (n - 1) / (BLOCK_Y * TILE_Y) + 1, BLOCK_X,
           BLOCK_Y, out, in, n);
}
