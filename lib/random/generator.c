/* A generator's life. */
#include "random/capture.h"

#include <stdlib.h>

gt_status gt_create(gt_generator **generator, gt_engine engine, int device)
{
    if (!generator) {
        return GT_ERROR_ARGUMENT;
    }
    *generator = NULL;
    return gt_engine_name(engine) ? gt_create_any(generator, engine, device) : GT_ERROR_ARGUMENT;
}

gt_status gt_create_any(gt_generator **generator, gt_engine engine, int device)
{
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
    const size_t bytes = gt_state_allocation_bytes(&made->kernels);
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
    const gt_status captured = gt_release_captured(generator);
    const gt_status statuses[] = {
        captured,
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

gt_status gt_set_stream(gt_generator *generator, void *stream)
{
    if (!generator) {
        return GT_ERROR_ARGUMENT;
    }
    generator->stream = stream;
    return GT_OK;
}
