/* A mock of CUDA with four GPUs of sm_90, which runs nothing and notes what it was asked. */
#ifndef GT_TESTS_GPU_MOCK_CUDA_H
#define GT_TESTS_GPU_MOCK_CUDA_H

#include <gridtune/tiles.h>

enum { MOCK_GPUS = 4 };

typedef struct mock_state {
    int targets[MOCK_GPUS]; /* what each finds that a kernel was compiled for; 0 to fail */

    int references[MOCK_GPUS]; /* a GPU has a context while this is above 0 */
    int stack[4];              /* of current contexts, by their GPU */
    int depth;
    int attribute_queries;
    int launch_device;
    bool launched_early;
} mock_state;

GT_API extern mock_state mock;

#endif
