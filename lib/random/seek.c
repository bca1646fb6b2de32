/* Moving a generator within its stream, and saving where it stands. */
#include "random/capture.h"
#include "random/turns.h"

/* Offsets stay below 2^62 groups, and no program generates as many again. */
#define MAX_GROUP ((uint64_t)1 << 63)

static gt_checkpoint checkpoint_of(const gt_generator *generator)
{
    const bool has_output = generator->last_output != GT_OUTPUT_COUNT;
    return (gt_checkpoint){.version = GT_CHECKPOINT_VERSION,
                           .engine = generator->engine,
                           .seed = generator->seed,
                           .offset_words = generator->offset_words,
                           .group = generator->position.group,
                           .byte = generator->position.byte,
                           .last_output = has_output ? generator->last_output : GT_NO_OUTPUT};
}

static void adopt(gt_generator *generator, const gt_checkpoint *checkpoint)
{
    generator->has_state = generator->has_state && generator->seed == checkpoint->seed;
    generator->seed = checkpoint->seed;
    generator->offset_words = checkpoint->offset_words;
    generator->position = (gt_position){checkpoint->group, checkpoint->byte};
    generator->last_output =
        checkpoint->last_output == GT_NO_OUTPUT ? GT_OUTPUT_COUNT : checkpoint->last_output;
}

/* The lanes follow when a call needs them, unless a graph may get there first. */
static gt_status move_to(gt_generator *generator, const gt_checkpoint *checkpoint)
{
    const gt_checkpoint before = checkpoint_of(generator);
    adopt(generator, checkpoint);
    const gt_status status = generator->cursor ? gt_write_cursor(generator) : GT_OK;
    if (status != GT_OK) {
        adopt(generator, &before);
    }
    return status;
}

static gt_status start_at(gt_generator *generator, uint64_t seed, uint64_t offset_words)
{
    return move_to(generator, &(gt_checkpoint){.seed = seed,
                                               .offset_words = offset_words,
                                               .group = offset_words / 4,
                                               .byte = (uint32_t)(offset_words % 4 * 4),
                                               .last_output = GT_NO_OUTPUT});
}

gt_status gt_set_offset(gt_generator *generator, uint64_t offset_words)
{
    return generator ? start_at(generator, generator->seed, offset_words) : GT_ERROR_ARGUMENT;
}

gt_status gt_set_seed(gt_generator *generator, uint64_t seed)
{
    return generator ? start_at(generator, seed, generator->offset_words) : GT_ERROR_ARGUMENT;
}

gt_status gt_save_position(gt_generator *generator, gt_checkpoint *checkpoint)
{
    if (!generator || !checkpoint) {
        return GT_ERROR_ARGUMENT;
    }
    if (generator->cursor) {
        GT_TRY(gt_read_cursor(generator));
    }
    *checkpoint = checkpoint_of(generator);
    return GT_OK;
}

static bool is_reachable(const gt_checkpoint *checkpoint)
{
    const size_t multiple = checkpoint->last_output == GT_NO_OUTPUT
                                ? sizeof(uint32_t)
                                : gt_output_element_bytes((gt_output)checkpoint->last_output);
    return checkpoint->group < MAX_GROUP && checkpoint->byte < GT_GROUP_BYTES && multiple > 0 &&
           checkpoint->byte % multiple == 0;
}

gt_status gt_restore_position(gt_generator *generator, const gt_checkpoint *checkpoint)
{
    if (!generator || !checkpoint) {
        return GT_ERROR_ARGUMENT;
    }
    if (checkpoint->version != GT_CHECKPOINT_VERSION || checkpoint->engine != generator->engine ||
        !is_reachable(checkpoint)) {
        return GT_ERROR_CHECKPOINT;
    }
    return move_to(generator, checkpoint);
}

static gt_status ready_lanes(gt_generator *generator)
{
    return gt_takes_turns(&generator->kernels)
               ? gt_seed_turns(generator)
               : gt_move_lanes(generator, generator->position, generator->kernels.lanes - 1);
}

/* Each generator's work goes on its own stream, and each waits for the other's. */
static gt_status copy_lanes(gt_generator *to, gt_generator *from)
{
    const gt_backend *backend = to->backend;
    GT_TRY(backend->refuse_capture(to->stream));
    GT_TRY(backend->refuse_capture(from->stream));
    GT_TRY(gt_order_begin(&from->order, backend, from->stream));
    GT_TRY(gt_order_end(&from->order, backend, from->stream, ready_lanes(from)));
    GT_TRY(gt_seed_deferred(from, from->kernels.lanes)); /* once, instead of in every copy */
    GT_TRY(gt_order_begin(&from->order, backend, to->stream));
    GT_TRY(gt_order_begin(&to->order, backend, to->stream));
    to->has_state = false;
    /* Lanes that take turns need the jump table in every call, and not only to be seeded. */
    const bool copies_jumps = gt_takes_turns(&to->kernels);
    const size_t bytes =
        copies_jumps ? gt_state_allocation_bytes(&to->kernels) : to->kernels.state_bytes;
    gt_status status = backend->copy(to->state, from->state, bytes, to->stream);
    status = gt_order_end(&from->order, backend, to->stream, status);
    GT_TRY(gt_order_end(&to->order, backend, to->stream, status));
    to->has_state = true;
    to->state_chunk = from->state_chunk;
    to->turn_values_taken = from->turn_values_taken;
    to->unseeded = from->unseeded;
    return GT_OK;
}

gt_status gt_copy_position(gt_generator *to, gt_generator *from)
{
    if (!to || !from || to->engine != from->engine || to->device != from->device) {
        return GT_ERROR_ARGUMENT;
    }
    gt_checkpoint checkpoint;
    GT_TRY(gt_save_position(from, &checkpoint));
    if (to->state && to != from && !to->cursor && !from->cursor) {
        gt_scope scope;
        GT_TRY(gt_scope_enter(&scope, to->device));
        GT_TRY(gt_scope_leave(&scope, copy_lanes(to, from)));
        to->seed = from->seed;
    }
    return move_to(to, &checkpoint);
}
