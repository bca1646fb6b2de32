/* Kernel entry points and what their threads can do, on each backend.
 *
 * A kernel takes one argument, its job. On a GPU its body runs once per thread. On the host it
 * runs once per block, and loops over the block's threads itself. */
#ifndef GRIDTUNE_KERNEL_THREADS_H
#define GRIDTUNE_KERNEL_THREADS_H

#include <gridtune/kernel/portable.h>

/* Where a body runs. */
typedef struct gt_place {
    uint32_t thread; /* 0 on the host */
    uint32_t block;
    uint32_t block_size;
    uint32_t grid_size;
    unsigned char *shared; /* the launch's shared bytes, aligned to 16; NULL on the host */
} gt_place;

typedef void gt_host_kernel(const void *job, gt_place place);

/* Threads that can shuffle and synchronise without a block barrier. Hardware has 32 or 64 lanes,
 * and a team is never more than that. */
#define GT_TEAM 32U

#if GT_GPU_COMPILER

#define GT_ON_GPU 1
#define GT_BODY static __device__ inline __attribute__((always_inline))
#define GT_EXPORT extern "C"

/* Defines the kernel `name`. The statement sees `job`, a pointer to const, and `place`. */
#define GT_KERNEL(name, job_type, max_block_size, statement)                                  \
    static __global__ void __launch_bounds__(max_block_size, 1) name(const job_type argument) \
    {                                                                                         \
        extern __shared__ uint4 gt_shared_memory[];                                           \
        const job_type *job = &argument;                                                      \
        const gt_place place = {threadIdx.x, blockIdx.x, blockDim.x, gridDim.x,               \
                                (unsigned char *)gt_shared_memory};                           \
        statement;                                                                            \
    }

GT_BODY void gt_block_barrier(void)
{
    __syncthreads();
}

GT_BODY void gt_team_barrier(void)
{
#ifdef __HIP__
    __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "wavefront");
    __builtin_amdgcn_wave_barrier();
#else
    __syncwarp();
#endif
}

/* The value that lane `lane` modulo GT_TEAM of this team passes. Every thread of the team must call
 * it. */
GT_BODY uint32_t gt_team_shuffle(uint32_t value, uint32_t lane)
{
#ifdef __HIP__
    return __shfl(value, (int)(lane % GT_TEAM), GT_TEAM);
#else
    return __shfl_sync(0xffffffffU, value, (int)lane, GT_TEAM);
#endif
}

#else

#define GT_BODY GT_INLINE
#define GT_EXPORT

#define GT_KERNEL(name, job_type, max_block_size, statement)              \
    GT_HOST_VECTOR static void name(const void *argument, gt_place place) \
    {                                                                     \
        const job_type *job = (const job_type *)argument;                 \
        statement;                                                        \
    }

/* An emulator builds the GPU form of a kernel with cc, and supplies these functions. */
#ifdef GT_EMULATED_GPU
#define GT_ON_GPU 1
void gt_block_barrier(void);
void gt_team_barrier(void);
uint32_t gt_team_shuffle(uint32_t value, uint32_t lane);
#else
#define GT_ON_GPU 0
#endif

#endif

/* A kernel that was launched early calls this before it touches memory that other work may use. */
GT_BODY void gt_wait_for_earlier_work(void)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

/* Compiles a function once per level of x86-64 vector instructions; the loader picks one. */
#if !GT_ON_GPU && defined(__x86_64__) && __GNUC__ >= 12 && !defined(__clang__)
#define GT_HOST_VECTOR __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define GT_HOST_VECTOR
#endif

/* Declares that the passes of the next loop on the host are independent. */
#if defined(_OPENMP) && !GT_ON_GPU
#define GT_SIMD GT_PRAGMA(omp simd)
#else
#define GT_SIMD
#endif

/* Runs the next statement for each thread of the block: once on a GPU, and in a loop on the host.
 */
#if GT_ON_GPU
#define GT_FOR_THREADS(name, place) \
    for (size_t name = (place).thread; (name) == (place).thread; ++(name))
#else
#define GT_FOR_THREADS(name, place) for (size_t name = 0; (name) < (place).block_size; ++(name))
#endif

/* A kernel file is compiled once per backend, so what it exports is named for the backend. */
#if GT_ON_GPU
#define GT_FOR_BACKEND(name) name##_gpu
#else
#define GT_FOR_BACKEND(name) name##_host
#endif

#endif
