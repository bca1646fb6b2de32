#include "random/capture.h"
#include "random/cursor.h"

#include <stdlib.h>

/* Beyond the whole chunks of its length, a call may pass over the rest of one, and end in another.
 */
#define SPARE_CHUNKS 3

typedef struct gt_kept_table {
    struct gt_kept_table *next;
    gt_poisson_store store;
} gt_kept_table;

static gt_status first_failure(gt_status first, gt_status second)
{
    return first != GT_OK ? first : second;
}

/* Work that a graph relies on, but must not repeat, runs at once on a stream of its own. */
static gt_status end_aside(const gt_backend *backend, void *stream, gt_status status)
{
    status = first_failure(status, backend->wait_stream(stream));
    return first_failure(status, backend->stream_destroy(stream));
}

static gt_status write_cursor(gt_generator *generator)
{
    const gt_backend *backend = generator->backend;
    const gt_mark_job job = {generator->cursor,
                             {generator->seed, generator->position, generator->last_output}};
    if (generator->state) {
        generator->has_state = false; /* replays have moved the lanes who knows how far */
        GT_TRY(gt_move_lanes(generator, generator->position, 0));
    }
    return backend->launch(GT_OF_BACKEND(backend, gt_cursor_kernels)().set_mark,
                           (gt_shape){1, 1, 0}, &job, generator->stream);
}

static gt_status write_cursor_aside(gt_generator *generator)
{
    void *captured = generator->stream;
    void *aside = NULL;
    GT_TRY(generator->backend->stream_create(&aside));
    generator->stream = aside;
    const gt_status status = write_cursor(generator);
    generator->stream = captured;
    return end_aside(generator->backend, aside, status);
}

/* The lanes are seeded again in new memory. Nothing outside the graph can wait for the stream that
 * is being captured, and earlier work there may still use the old ones. */
static gt_status make_cursor(gt_generator *generator)
{
    const gt_backend *backend = generator->backend;
    if (!generator->kernels.kernels[GT_UNIFORM_U32][GT_INDIRECT].entry) {
        return GT_ERROR_CAPTURE;
    }
    const size_t cursor_bytes = (sizeof(gt_cursor) + 255) / 256 * 256;
    void *memory = NULL;
    GT_TRY(
        backend->allocate(cursor_bytes + gt_state_allocation_bytes(&generator->kernels), &memory));
    generator->cursor = memory;
    generator->earlier_state = generator->state;
    generator->state = generator->state ? (uint32_t *)memory + cursor_bytes / 4 : NULL;
    generator->has_jumps = false;
    const gt_status status = write_cursor_aside(generator);
    if (status != GT_OK) {
        generator->cursor = NULL;
        generator->state = generator->earlier_state;
        generator->has_state = generator->has_jumps = false;
        (void)backend->release(memory);
    }
    return status;
}

gt_status gt_join_capture(gt_generator *generator)
{
    uint64_t number = 0;
    if (!generator->cursor) {
        GT_TRY(make_cursor(generator));
    }
    GT_TRY(generator->backend->capture_number(generator->stream, &number));
    /* A graph cannot wait for anything outside it. Whoever replays it decides that order. */
    generator->captured_order.is_marked &= number == generator->capture_number;
    generator->capture_number = number;
    return GT_OK;
}

gt_status gt_launch_from_cursor(gt_generator *generator, gt_output output, gt_job *job,
                                unsigned char *out, uint64_t bytes)
{
    const gt_backend *backend = generator->backend;
    const gt_engine_kernels *kernels = &generator->kernels;
    const gt_job_address address = {&generator->cursor->job};
    for (uint64_t done = 0; done < bytes; done += GT_MAX_LAUNCH_BYTES) {
        const uint64_t part =
            bytes - done < GT_MAX_LAUNCH_BYTES ? bytes - done : GT_MAX_LAUNCH_BYTES;
        gt_ready_launch plan;
        GT_TRY(gt_plan_indirect_launch(generator, output, part,
                                       part / 4 / kernels->chunk_words + SPARE_CHUNKS, &plan));
        job->out = out + done;
        gt_finish_job(generator, output, &plan, job);
        const gt_framing_job framing = {generator->cursor,
                                        *job,
                                        part,
                                        output,
                                        (uint32_t)gt_output_element_bytes(output),
                                        kernels->chunk_words,
                                        kernels->lanes};
        GT_TRY(backend->launch_early(GT_OF_BACKEND(backend, gt_cursor_kernels)().frame_call,
                                     &generator->code, (gt_shape){1, 1, 0}, &framing,
                                     generator->stream));
        GT_TRY(backend->launch_early(plan.entry, &generator->code, plan.shape, &address,
                                     generator->stream));
    }
    return GT_OK;
}

static gt_status read_cursor(gt_generator *generator)
{
    gt_mark mark;
    GT_TRY(
        generator->backend->copy(&mark, &generator->cursor->mark, sizeof mark, generator->stream));
    GT_TRY(generator->backend->wait_stream(generator->stream));
    generator->position = mark.position;
    generator->last_output = mark.last_output;
    return GT_OK;
}

static gt_status in_order(gt_generator *generator, gt_status (*work)(gt_generator *generator))
{
    const gt_backend *backend = generator->backend;
    gt_scope scope;
    GT_TRY(gt_scope_enter(&scope, generator->device));
    gt_status status = backend->refuse_capture(generator->stream);
    status =
        status != GT_OK ? status : gt_order_begin(&generator->order, backend, generator->stream);
    if (status == GT_OK) {
        status = gt_order_end(&generator->order, backend, generator->stream, work(generator));
    }
    return gt_scope_leave(&scope, status);
}

gt_status gt_write_cursor(gt_generator *generator)
{
    return in_order(generator, write_cursor);
}

gt_status gt_read_cursor(gt_generator *generator)
{
    return in_order(generator, read_cursor);
}

static gt_status keep_table(gt_generator *generator, double lambda, gt_poisson *table)
{
    const gt_backend *backend = generator->backend;
    for (const gt_kept_table *kept = generator->kept_tables; kept; kept = kept->next) {
        if (kept->store.is_loaded && kept->store.lambda == lambda) {
            *table = kept->store.table;
            return GT_OK;
        }
    }
    gt_kept_table *made = calloc(1, sizeof *made);
    if (!made) {
        return GT_ERROR_OUT_OF_MEMORY;
    }
    made->next = generator->kept_tables;
    generator->kept_tables = made;
    void *aside = NULL;
    GT_TRY(backend->stream_create(&aside));
    const gt_status status = end_aside(
        backend, aside, gt_poisson_load(&made->store, backend, lambda, UINT64_MAX, aside));
    made->store.is_loaded = status == GT_OK;
    *table = made->store.table;
    return status;
}

gt_status gt_find_poisson(gt_generator *generator, double lambda, uint64_t values, bool is_captured,
                          gt_poisson *table)
{
    if (is_captured) {
        return keep_table(generator, lambda, table);
    }
    GT_TRY(gt_poisson_load(&generator->poisson, generator->backend, lambda, values,
                           generator->stream));
    *table = generator->poisson.table;
    return GT_OK;
}

gt_status gt_release_captured(gt_generator *generator)
{
    const gt_backend *backend = generator->backend;
    gt_status status = GT_OK;
    while (generator->kept_tables) {
        gt_kept_table *kept = generator->kept_tables;
        generator->kept_tables = kept->next;
        status = first_failure(status, backend->release(kept->store.memory));
        free(kept);
    }
    if (generator->captured_order.marker) {
        status = first_failure(status, backend->event_destroy(generator->captured_order.marker));
    }
    if (generator->cursor) {
        status = first_failure(status, backend->release(generator->cursor));
        generator->state = generator->earlier_state;
    }
    return status;
}
