/* c = a * b, in row-major order, where n is a multiple of 256.
 * It needs the macros BLOCK_X, BLOCK_Y, TILE_X, TILE_Y and DEPTH. */

/* A block makes this much of c, from DEPTH columns of a and rows of b at a time. */
#define WIDTH (BLOCK_X * TILE_X)
#define HEIGHT (BLOCK_Y * TILE_Y)

#if defined(__CUDACC__) || defined(__HIP__)

__global__ void __launch_bounds__(BLOCK_X *BLOCK_Y)
    matmul(float *__restrict__ c, const float *__restrict__ a, const float *__restrict__ b, int n)
{
    __shared__ float of_a[DEPTH][HEIGHT + 1];
    __shared__ float of_b[DEPTH][WIDTH];
    const int thread = threadIdx.y * BLOCK_X + threadIdx.x;
    const int left = blockIdx.x * WIDTH;
    const int top = blockIdx.y * HEIGHT;
    float sums[TILE_Y][TILE_X] = {};
    for (int first = 0; first < n; first += DEPTH) {
        for (int i = thread; i < HEIGHT * DEPTH; i += BLOCK_X * BLOCK_Y) {
            of_a[i % DEPTH][i / DEPTH] = a[(top + i / DEPTH) * n + first + i % DEPTH];
        }
        for (int i = thread; i < DEPTH * WIDTH; i += BLOCK_X * BLOCK_Y) {
            of_b[i / WIDTH][i % WIDTH] = b[(first + i / WIDTH) * n + left + i % WIDTH];
        }
        __syncthreads();
#pragma unroll 4
        for (int k = 0; k < DEPTH; ++k) {
#pragma unroll
            for (int i = 0; i < TILE_Y * TILE_X; ++i) {
                sums[i / TILE_X][i % TILE_X] += of_a[k][threadIdx.y + i / TILE_X * BLOCK_Y] *
                                                of_b[k][threadIdx.x + i % TILE_X * BLOCK_X];
            }
        }
        __syncthreads();
    }
#pragma unroll
    for (int i = 0; i < TILE_Y * TILE_X; ++i) {
        const int y = top + threadIdx.y + i / TILE_X * BLOCK_Y;
        c[y * n + left + threadIdx.x + i % TILE_X * BLOCK_X] = sums[i / TILE_X][i % TILE_X];
    }
}

#else

static void matmul(float *restrict c, const float *restrict a, const float *restrict b, int n)
{
#pragma omp parallel for collapse(2)
    for (int top = 0; top < n; top += HEIGHT) {
        for (int left = 0; left < n; left += WIDTH) {
            float sums[HEIGHT][WIDTH] = {{0}};
            for (int step = 0; step < n / DEPTH * HEIGHT; ++step) {
                const int y = step % HEIGHT;
                const int first = step / HEIGHT * DEPTH;
                for (int k = first; k < first + DEPTH; ++k) {
                    for (int x = 0; x < WIDTH; ++x) {
                        sums[y][x] += a[(top + y) * n + k] * b[k * n + left + x];
                    }
                }
            }
            for (int i = 0; i < HEIGHT * WIDTH; ++i) {
                c[(top + i / WIDTH) * n + left + i % WIDTH] = sums[i / WIDTH][i % WIDTH];
            }
        }
    }
}

#endif
