/* The position of a generator that graphs use, in the device's memory, and the kernels that move
 * it. */
#ifndef GT_CURSOR_H
#define GT_CURSOR_H

#include "random/position.h"

/* The lanes, if there are any, stand at the position's chunk. */
typedef struct gt_mark {
    uint64_t seed;
    gt_position position;
    gt_output last_output;
} gt_mark;

typedef struct gt_cursor {
    gt_mark mark;
    gt_job job; /* the latest call's, which its indirect kernel reads */
} gt_cursor;

typedef struct gt_mark_job {
    gt_cursor *cursor;
    gt_mark mark;
} gt_mark_job;

typedef struct gt_framing_job {
    gt_cursor *cursor;
    gt_job job; /* but for what depends on the mark */
    uint64_t bytes;
    gt_output output;
    uint32_t element_bytes;
    uint32_t chunk_words;
    uint32_t lanes;
} gt_framing_job;

/* Each runs on one thread. */
typedef struct gt_cursor_kernels {
    const void *set_mark;   /* takes a gt_mark_job */
    const void *frame_call; /* takes a gt_framing_job, and may be launched early */
} gt_cursor_kernels;

GT_EXPORT gt_cursor_kernels gt_cursor_kernels_host(void);
GT_EXPORT gt_cursor_kernels gt_cursor_kernels_gpu(void);

#endif
