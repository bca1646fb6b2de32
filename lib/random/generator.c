/* A generator's life, and moving it within its stream. */
#include "random/generator.h"

#include <stdlib.h>

gt_status gt_create(gt_generator **generator, gt_engine engine, int device)
{
    if (!generator) {
        return GT_ERROR_ARGUMENT;
    }
    *generator = NULL;
    if (!gt_engine_name(engine)) {
        return GT_ERROR_ARGUMENT;
    }
    gt_scope scope;
    GT_TRY(gt_scope_enter(&scope, device));
    gt_generator *made = calloc(1, sizeof *made);
    if (!made) {
        return gt_scope_leave(&scope, GT_ERROR_OUT_OF_MEMORY);
    }
    made->engine = engine;
    made->device = device;
    made->backend = scope.backend;
    made->vector_level = gt_widest_vector_level();
    made->last_output = GT_OUTPUT_COUNT;
    gt_describe_engine(engine, scope.backend, &made->kernels);
    const size_t bytes = made->kernels.state_bytes + sizeof(uint32_t) * made->kernels.jump_words;
    void *state = NULL;
    gt_status status = scope.backend->outline(device, &made->info);
    if (status == GT_OK && bytes > 0) {
        status = scope.backend->allocate(bytes, &state);
    }
    if (status != GT_OK) {
        free(made);
        return gt_scope_leave(&scope, status);
    }
    made->state = state;
    gt_find_tuned(made, gt_selector_of(engine));
    *generator = made;
    return gt_scope_leave(&scope, GT_OK);
}

static gt_status release_all(gt_generator *generator)
{
    const gt_backend *backend = generator->backend;
    const gt_status statuses[] = {
        generator->state ? backend->release(generator->state) : GT_OK,
        generator->poisson.memory ? backend->release(generator->poisson.memory) : GT_OK,
        generator->order.marker ? backend->event_destroy(generator->order.marker) : GT_OK,
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; ++i) {
        GT_TRY(statuses[i]);
    }
    return GT_OK;
}

gt_status gt_destroy(gt_generator *generator)
{
    if (!generator) {
        return GT_OK;
    }
    gt_scope scope;
    gt_status status = gt_scope_enter(&scope, generator->device);
    if (status == GT_OK) {
        status = gt_scope_leave(&scope, release_all(generator));
    }
    free(generator);
    return status;
}

gt_status gt_set_offset(gt_generator *generator, uint64_t offset_words)
{
    if (!generator) {
        return GT_ERROR_ARGUMENT;
    }
    generator->offset_words = offset_words;
    generator->position = (gt_position){offset_words / 4, (uint32_t)(offset_words % 4 * 4)};
    generator->last_output = GT_OUTPUT_COUNT;
    return GT_OK;
}

gt_status gt_set_seed(gt_generator *generator, uint64_t seed)
{
    if (!generator) {
        return GT_ERROR_ARGUMENT;
    }
    generator->has_state = generator->has_state && generator->seed == seed;
    generator->seed = seed;
    return gt_set_offset(generator, generator->offset_words);
}

gt_status gt_set_stream(gt_generator *generator, void *stream)
{
    if (!generator) {
        return GT_ERROR_ARGUMENT;
    }
    generator->stream = stream;
    return GT_OK;
}

/* Each generator's work goes on its own stream, and each waits for the other's. */
static gt_status copy_lanes(gt_generator *to, gt_generator *from)
{
    const gt_backend *backend = to->backend;
    GT_TRY(backend->refuse_capture(to->stream));
    GT_TRY(backend->refuse_capture(from->stream));
    GT_TRY(gt_order_begin(&from->order, backend, from->stream));
    GT_TRY(gt_order_end(&from->order, backend, from->stream, gt_move_lanes(from, from->position)));
    GT_TRY(gt_seed_deferred(from, from->kernels.lanes)); /* once, instead of in every copy */
    GT_TRY(gt_order_begin(&from->order, backend, to->stream));
    GT_TRY(gt_order_begin(&to->order, backend, to->stream));
    to->has_state = false;
    gt_status status = backend->copy(to->state, from->state, to->kernels.state_bytes, to->stream);
    status = gt_order_end(&from->order, backend, to->stream, status);
    GT_TRY(gt_order_end(&to->order, backend, to->stream, status));
    to->has_state = true;
    to->state_chunk = from->state_chunk;
    to->unseeded = from->unseeded;
    return GT_OK;
}

gt_status gt_copy_position(gt_generator *to, gt_generator *from)
{
    if (!to || !from || to->engine != from->engine || to->device != from->device) {
        return GT_ERROR_ARGUMENT;
    }
    gt_scope scope;
    GT_TRY(gt_scope_enter(&scope, to->device));
    const gt_status status = to->state && to != from ? copy_lanes(to, from) : GT_OK;
    if (status == GT_OK) {
        to->seed = from->seed;
        to->offset_words = from->offset_words;
        to->position = from->position;
        to->last_output = from->last_output;
    }
    return gt_scope_leave(&scope, status);
}
