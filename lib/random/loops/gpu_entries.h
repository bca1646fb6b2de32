/* Stamps out a GPU entry point per output for the including file's
 *
 *     GT_BODY void gt_run(const gt_job *, gt_place, gt_conversion, uint32_t substreams);
 *
 * and, where GT_HAS_SUBSTREAMS is 1, per number of substreams. */
#ifndef GT_LOOPS_GPU_ENTRIES_H
#define GT_LOOPS_GPU_ENTRIES_H

#include "random/outputs/gpu_emit.h"

/* A thread with state for four words needs more registers than the largest blocks leave. */
#if GT_HAS_SUBSTREAMS
#define GT_BLOCK_LIMIT(substreams) (GT_MAX_BLOCK_SIZE / ((substreams) == 4 ? 2 : 1))
#elif defined(GT_LANES)
#define GT_BLOCK_LIMIT(substreams) (GT_MAX_BLOCK_SIZE / 2)
#else
#define GT_BLOCK_LIMIT(substreams) GT_MAX_BLOCK_SIZE
#endif

#define GT_ENTRY(output, name, words, element_bytes, substreams)                         \
    GT_KERNEL(GT_JOIN(GT_NAME, name, _##substreams), gt_job, GT_BLOCK_LIMIT(substreams), \
              gt_run(job, place, gt_conversion_of(output, words, element_bytes), substreams))

#define GT_LIST_ENTRY(output, name, substreams)                           \
    kernels->kernels[output][(substreams) / 2] =                          \
        gt_kernel_of((const void *)GT_JOIN(GT_NAME, name, _##substreams), \
                     threads_per_chunk / (substreams), output);

#if GT_HAS_SUBSTREAMS
/* One substream suits only the outputs that convert each word alone. */
#define GT_IF_ALONE_1(...) __VA_ARGS__
#define GT_IF_ALONE_2(...)
#define GT_IF_ALONE_4(...)
#define GT_ENTRIES(output, name, words, element_bytes)                   \
    GT_IF_ALONE_##words(GT_ENTRY(output, name, words, element_bytes, 1)) \
        GT_ENTRY(output, name, words, element_bytes, 2)                  \
            GT_ENTRY(output, name, words, element_bytes, 4)
#define GT_LIST_ENTRIES(output, name, words, element_bytes)                            \
    GT_IF_ALONE_##words(GT_LIST_ENTRY(output, name, 1)) GT_LIST_ENTRY(output, name, 2) \
        GT_LIST_ENTRY(output, name, 4)
#else
#define GT_ENTRIES(output, name, words, element_bytes) \
    GT_ENTRY(output, name, words, element_bytes, 1)
#define GT_LIST_ENTRIES(output, name, words, element_bytes) GT_LIST_ENTRY(output, name, 1)
#endif

GT_CONVERSIONS(GT_ENTRIES)

/* The twisters, whose substreams span several threads, have no indirect kernels. */
#if GT_HAS_SUBSTREAMS || !defined(GT_LANES)
#define GT_INDIRECT_SUBSTREAMS (GT_HAS_SUBSTREAMS ? 2 : 1)

GT_BODY void gt_run_indirect(const gt_job_address *address, gt_place place,
                             gt_conversion conversion)
{
    gt_wait_for_earlier_work(); /* which writes the job */
    const gt_job job = *address->job;
    gt_run(&job, place, conversion, GT_INDIRECT_SUBSTREAMS);
}

#define GT_INDIRECT_ENTRY(output, name, words, element_bytes)                           \
    GT_KERNEL(GT_JOIN(GT_NAME, name, _indirect), gt_job_address, GT_MAX_BLOCK_SIZE / 2, \
              gt_run_indirect(job, place, gt_conversion_of(output, words, element_bytes)))
#define GT_LIST_INDIRECT_ENTRY(output, name, words, element_bytes)    \
    kernels->kernels[output][GT_INDIRECT] =                           \
        gt_kernel_of((const void *)GT_JOIN(GT_NAME, name, _indirect), \
                     threads_per_chunk / GT_INDIRECT_SUBSTREAMS, output);
GT_CONVERSIONS(GT_INDIRECT_ENTRY)
#else
#define GT_LIST_INDIRECT_ENTRY(output, name, words, element_bytes)
#endif

static gt_output_kernel gt_kernel_of(const void *entry, uint32_t threads_per_chunk,
                                     gt_output output)
{
    const gt_output_kernel kernel = {entry, threads_per_chunk, gt_table_bytes(output)};
    return kernel;
}

static void gt_list_gpu_kernels(gt_engine_kernels *kernels, uint32_t threads_per_chunk)
{
    GT_CONVERSIONS(GT_LIST_ENTRIES)
    GT_CONVERSIONS(GT_LIST_INDIRECT_ENTRY)
}

#endif
