/* The kernels of a generator that interleaves 131072 substreams word by word. Its file defines
 * GT_NAME, GT_SPACING_LOG2, GT_STATE_WORDS, a gt_state in the form that steps fastest,
 * GT_STEPS_PER_PASS (after which the state's registers are back in their places), and:
 *
 *     gt_unpack(state, words), gt_pack(state, words)   between a gt_state and its stored words
 *     gt_next(state)                                   steps, and returns the output
 *     gt_first_state(seed, words)                      substream 0, on the host
 *     gt_find_jump(steps, log2_scale, jump)            for steps * 2^log2_scale, on the host
 *     gt_apply_jump(words, jump)
 *
 * Word i of substream k is stored at state[i * GT_SUBSTREAMS + k]. */
#ifndef GT_LOOPS_INTERLEAVED_H
#define GT_LOOPS_INTERLEAVED_H

#define GT_SUBSTREAMS 131072U
#define GT_CHUNK_WORDS 4U
#define GT_LANES (GT_SUBSTREAMS / GT_CHUNK_WORDS)
#define GT_THREADS_PER_CHUNK 4U
#define GT_HAS_SUBSTREAMS 1

#include "random/loops/interleaved_seed.h"
#include "random/loops/lanes.h"

#if GT_ON_GPU
#include "random/loops/interleaved_gpu.h"
#else
#include "random/loops/interleaved_host.h"
#endif

GT_DESCRIBE(kernels)
{
    kernels->chunk_words = GT_CHUNK_WORDS;
    kernels->lanes = GT_LANES;
    kernels->has_substreams = true;
    kernels->state_bytes = sizeof(uint32_t) * GT_STATE_WORDS * GT_SUBSTREAMS;
    kernels->seed = gt_seed_substreams;
    kernels->jump_words = GT_JUMP_WORDS * (GT_NEAR_SUBSTREAMS + GT_FAR_JUMPS);
    kernels->compute_jumps = gt_compute_jumps;
#if GT_ON_GPU
    kernels->stage_bytes_per_thread = GT_STAGES ? GT_STAGE_BYTES_PER_THREAD : 0;
    gt_list_gpu_kernels(kernels, GT_THREADS_PER_CHUNK);
#else
    kernels->lanes_seeded_together = GT_RUN_LANES;
    gt_list_host_kernel(kernels, gt_generate_block, GT_THREADS_PER_CHUNK);
#endif
}

#endif
