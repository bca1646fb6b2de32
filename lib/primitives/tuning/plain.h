/* What the reference kernels need: on a GPU they are launched, and on the host they are called. */
#ifndef GT_PRIMITIVES_TUNING_PLAIN_H
#define GT_PRIMITIVES_TUNING_PLAIN_H

#include <gridtune/kernel/threads.h>

#if GT_ON_GPU
#define PLAIN_KERNEL static __global__ void
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
#define THREADS (gridDim.x * blockDim.x)
#else
#define PLAIN_KERNEL static void
#define THREAD 0U
#define THREADS 1U
#endif

#endif
