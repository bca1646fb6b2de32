/* A five-point stencil. The input has a border of one cell, so it is n + 2 cells wide.
 * It needs the macros BLOCK_X, BLOCK_Y, TILE_X, TILE_Y and LAYOUT. */

#define AVERAGE(in, n, x, y)                                                                 \
    (0.2F * ((in)[(y) * ((n) + 2) + (x) + 1] + (in)[((y) + 1) * ((n) + 2) + (x)] +           \
             (in)[((y) + 1) * ((n) + 2) + (x) + 1] + (in)[((y) + 1) * ((n) + 2) + (x) + 2] + \
             (in)[((y) + 2) * ((n) + 2) + (x) + 1]))

#if defined(__CUDACC__) || defined(__HIP__)

/* A thread makes TILE_X by TILE_Y cells. Its columns are adjacent, or a block's width apart. */
extern "C" __global__ void stencil(float *__restrict__ out, const float *__restrict__ in, int n)
{
    const bool adjacent = LAYOUT == STENCIL_LAYOUT_ADJACENT;
    const int left = blockIdx.x * BLOCK_X * TILE_X + threadIdx.x * (adjacent ? TILE_X : 1);
    const int top = (blockIdx.y * BLOCK_Y + threadIdx.y) * TILE_Y;
#pragma unroll
    for (int row = 0; row < TILE_Y; ++row) {
#pragma unroll
        for (int column = 0; column < TILE_X; ++column) {
            const int x = left + column * (adjacent ? 1 : BLOCK_X);
            const int y = top + row;
            if (x < n && y < n) {
                out[y * n + x] = AVERAGE(in, n, x, y);
            }
        }
    }
}

#ifdef GRIDTUNE /* the reference, which only tuning needs */
extern "C" __global__ void plain_stencil(float *out, const float *in, int n)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y;
    if (x < n) {
        out[y * n + x] = AVERAGE(in, n, x, y);
    }
}
#endif

#else

/* A task makes BLOCK_X by BLOCK_Y cells. */
static void stencil(float *restrict out, const float *restrict in, int n)
{
#pragma omp parallel for collapse(2)
    for (int top = 0; top < n; top += BLOCK_Y) {
        for (int left = 0; left < n; left += BLOCK_X) {
            const int right = left + BLOCK_X < n ? left + BLOCK_X : n;
            for (int y = top; y < top + BLOCK_Y && y < n; ++y) {
                for (int x = left; x < right; ++x) {
                    out[y * n + x] = AVERAGE(in, n, x, y);
                }
            }
        }
    }
}

#ifdef GRIDTUNE
static void plain_stencil(float *out, const float *in, int n)
{
    for (int i = 0; i < n * n; ++i) {
        out[i] = AVERAGE(in, n, i % n, i / n);
    }
}
#endif

#endif
