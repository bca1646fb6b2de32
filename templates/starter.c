/* y += a * x, for a GPU or the host. gridtune.json describes it. */
#include <stdint.h>

#if !defined(GRIDTUNE) && !defined(GRIDTUNE_OWN)

/* ---- What your program calls. The rendered header reads this file again for each of its
 * configurations, which gives each its own kernel and launch. ---- */

typedef float T;
#define GRIDTUNE_EACH "../saxpy.c" /* from the header's folder */
#include "generated/saxpy_config.h"

/* Get `device` once, from gridtune_saxpy_current_device(). */
void run_saxpy(gridtune_saxpy_device device, T *y, const T *x, T a, int64_t n)
{
    static void (*const launches[])(T *, const T *, T, int64_t) = {gridtune_saxpy_all_f32(launch)};
    launches[gridtune_saxpy_choose(device, SAXPY_VARIANT_F32, (uint64_t)n)](y, x, a, n);
}

#else

/* ---- The kernel. While tuning, gridtune defines T, BLOCK_SIZE and ITEMS. ---- */

#ifdef GRIDTUNE_OWN
#define BLOCK_SIZE GRIDTUNE_VALUE(BLOCK_SIZE)
#define ITEMS GRIDTUNE_VALUE(ITEMS)
#define saxpy GRIDTUNE_OWN(saxpy)
#endif

#if defined(__CUDACC__) || defined(__HIP__)

#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

__global__ void saxpy(T *__restrict__ y, const T *__restrict__ x, T a, int64_t n)
{
    const int64_t first = (int64_t)blockIdx.x * BLOCK_SIZE * ITEMS + threadIdx.x;
#pragma unroll
    for (int item = 0; item < ITEMS; ++item) {
        const int64_t i = first + item * BLOCK_SIZE;
        if (i < n) {
            y[i] += a * x[i];
        }
    }
}

/* clang-format off */
#define SHAPE(n) <<<(unsigned)(((n) - 1) / (BLOCK_SIZE * ITEMS) + 1), BLOCK_SIZE>>>
/* clang-format on */

#else

/* On the host the entry is called once, and shares out the work itself. */
void saxpy(T *restrict y, const T *restrict x, T a, int64_t n)
{
#pragma omp parallel for simd schedule(static, BLOCK_SIZE *ITEMS)
    for (int64_t i = 0; i < n; ++i) {
        y[i] += a * x[i];
    }
}

#define SHAPE(n)

#endif

#ifdef GRIDTUNE_OWN
static void GRIDTUNE_OWN(launch)(T *y, const T *x, T a, int64_t n)
{
    saxpy SHAPE(n)(y, x, a, n);
}
#endif

#endif
