/* out = in / max |in|, with room for `parts` values in `maxima`. It needs the macros BLOCK_SIZE and
 * ITEMS. The first pass finds the largest of each part, and the second scales. */

#if defined(__CUDACC__) || defined(__HIP__)

#ifdef __HIP__
#include <hip/hip_runtime.h>
typedef hipStream_t stream_handle;
#else
typedef cudaStream_t stream_handle;
#endif

__device__ static float largest_in_block(float own)
{
    __shared__ float largest[BLOCK_SIZE];
    largest[threadIdx.x] = own;
    for (unsigned half = BLOCK_SIZE / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) {
            largest[threadIdx.x] = own = fmaxf(own, largest[threadIdx.x + half]);
        }
    }
    __syncthreads();
    return largest[0];
}

#define FOR_OWN_ELEMENTS(i, n)                                                          \
    for (long first = (long)blockIdx.x * BLOCK_SIZE * ITEMS + threadIdx.x; first < (n); \
         first += (long)gridDim.x * BLOCK_SIZE * ITEMS)                                 \
        for (long item = 0, i = first; item < ITEMS; ++item, i += BLOCK_SIZE)

__global__ void find_maxima(float *maxima, const float *in, int n)
{
    float own = 0;
    FOR_OWN_ELEMENTS(i, n)
    {
        own = fmaxf(own, i < n ? fabsf(in[i]) : 0);
    }
    own = largest_in_block(own);
    if (threadIdx.x == 0) {
        maxima[blockIdx.x] = own;
    }
}

__global__ void scale_by_maxima(float *__restrict__ out, const float *__restrict__ in, int n,
                                const float *maxima)
{
    float own = 0;
    for (unsigned part = threadIdx.x; part < gridDim.x; part += BLOCK_SIZE) {
        own = fmaxf(own, maxima[part]);
    }
    const float factor = 1 / largest_in_block(own);
    FOR_OWN_ELEMENTS(i, n)
    {
        if (i < n) {
            out[i] = factor * in[i];
        }
    }
}

static void scale_to_unit(float *out, const float *in, int n, float *maxima, int parts,
                          stream_handle stream)
{
    find_maxima<<<parts, BLOCK_SIZE, 0, stream>>>(maxima, in, n);
    scale_by_maxima<<<parts, BLOCK_SIZE, 0, stream>>>(out, in, n, maxima);
}

#else

static void scale_to_unit(float *out, const float *in, int n, float *maxima, int parts,
                          void *stream)
{
    float largest = 0;
    (void)stream;
#pragma omp parallel for reduction(max : largest)
    for (long part = 0; part < parts; ++part) {
        float own = 0;
#pragma omp simd reduction(max : own)
        for (long i = n * part / parts; i < n * (part + 1) / parts; ++i) {
            const float magnitude = in[i] < 0 ? -in[i] : in[i];
            own = magnitude > own ? magnitude : own;
        }
        maxima[part] = own;
        largest = own > largest ? own : largest;
    }
    const float factor = 1 / largest;
#pragma omp parallel for simd
    for (int i = 0; i < n; ++i) {
        out[i] = factor * in[i];
    }
}

#endif
