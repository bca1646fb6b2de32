#include "random/cursor.h"

GT_BODY void frame(const gt_framing_job *call)
{
    gt_wait_for_earlier_work();
    gt_mark *mark = &call->cursor->mark;
    gt_job job = call->job;
    const gt_position start =
        gt_start_of_call(mark->position, mark->last_output, call->output, call->element_bytes);
    job.seed = mark->seed;
    job.first_chunk = gt_chunk_at(job.state ? mark->position : start, call->chunk_words);
    gt_frame_job(&job, call->chunk_words, call->lanes,
                 gt_bytes_from_chunk(job.first_chunk, start, call->chunk_words), call->bytes);
    call->cursor->job = job;
    mark->position = gt_advanced(start, call->bytes);
    mark->last_output = call->output;
}

GT_KERNEL(gt_set_mark, gt_mark_job, 1, (void)place; job->cursor->mark = job->mark)
GT_KERNEL(gt_frame_call, gt_framing_job, 1, (void)place; frame(job))

GT_EXPORT gt_cursor_kernels GT_FOR_BACKEND(gt_cursor_kernels)(void)
{
    const gt_cursor_kernels kernels = {(const void *)gt_set_mark, (const void *)gt_frame_call};
    return kernels;
}
