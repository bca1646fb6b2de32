/* The kernel and its launch in one configuration. matmul_config.h includes this once for each. */
#define BLOCK_X GRIDTUNE_VALUE(BLOCK_X)
#define BLOCK_Y GRIDTUNE_VALUE(BLOCK_Y)
#define TILE_X GRIDTUNE_VALUE(TILE_X)
#define TILE_Y GRIDTUNE_VALUE(TILE_Y)
#define DEPTH GRIDTUNE_VALUE(DEPTH)
#define matmul GRIDTUNE_OWN(matmul)
#include "matmul.h"

static void GRIDTUNE_OWN(launch)(float *c, const float *a, const float *b, int n)
{
    printf("block_x=%d block_y=%d tile_x=%d tile_y=%d depth=%d\n", BLOCK_X, BLOCK_Y, TILE_X, TILE_Y,
           DEPTH);
    LAUNCH(matmul, n / WIDTH, n / HEIGHT, BLOCK_X, BLOCK_Y, c, a, b, n);
}
