/* Adds n values to *sum. It needs the type T, and the macros BLOCK_SIZE, ITEMS and METHOD. */

#if defined(__CUDACC__) || defined(__HIP__)

#ifdef __HIP__
#define SHUFFLE_DOWN(value, lanes) __shfl_down(value, lanes)
#else
#define SHUFFLE_DOWN(value, lanes) __shfl_down_sync(0xffffffffU, value, lanes)
#endif

__global__ void add_up(T *sum, const T *__restrict__ in, long n)
{
    __shared__ T partial[BLOCK_SIZE];
    const long stride = (long)gridDim.x * BLOCK_SIZE * ITEMS;
    T own = 0;
    for (long i = (long)blockIdx.x * BLOCK_SIZE * ITEMS + threadIdx.x; i < n; i += stride) {
#pragma unroll
        for (int item = 0; item < ITEMS; ++item) {
            own += i + item * BLOCK_SIZE < n ? in[i + item * BLOCK_SIZE] : 0;
        }
    }
    const int width = METHOD == REDUCTION_METHOD_SHUFFLE ? warpSize : 1;
    partial[threadIdx.x] = own;
    for (int half = BLOCK_SIZE / 2; half >= width; half /= 2) {
        __syncthreads();
        if ((int)threadIdx.x < half) {
            partial[threadIdx.x] = own += partial[threadIdx.x + half];
        }
    }
    for (int half = width / 2; half > 0; half /= 2) {
        own += SHUFFLE_DOWN(own, half);
    }
    if (threadIdx.x == 0) {
        atomicAdd(sum, own);
    }
}

#else

/* A task adds up BLOCK_SIZE * ITEMS values. */
static void add_up(T *sum, const T *in, long n)
{
    const long length = (long)BLOCK_SIZE * ITEMS;
    T total = 0;
#pragma omp parallel for reduction(+ : total)
    for (long first = 0; first < n; first += length) {
        const long end = first + length < n ? first + length : n;
        T partial = 0;
#pragma omp simd reduction(+ : partial)
        for (long i = first; i < end; ++i) {
            partial += in[i];
        }
        total += partial;
    }
    *sum += total;
}

#endif
