#include "runners/manifest/workspace.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

const gt_argument *gt_workspace_argument(const gt_workspace *workspace, size_t index)
{
    return &workspace->instance->manifest->arguments[index];
}

gt_element gt_workspace_type(const gt_workspace *workspace, size_t index)
{
    const gt_instance *instance = workspace->instance;
    return *gt_argument_type(gt_workspace_argument(workspace, index),
                             &instance->manifest->variants[instance->variant]);
}

gt_element_kernels gt_workspace_kernels(const gt_workspace *workspace)
{
    return GT_OF_BACKEND(workspace->device->backend, gt_element_kernels)();
}

gt_status gt_workspace_upload(const gt_workspace *workspace, const char *path, const gt_buffer *to)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return GT_ERROR_ARGUMENT;
    }
    void *bytes = mmap(NULL, to->bytes, PROT_READ, MAP_PRIVATE, file, 0);
    (void)close(file);
    if (bytes == MAP_FAILED) {
        return GT_ERROR_OUT_OF_MEMORY;
    }
    const gt_status status = gt_write(workspace->device->index, to->data, bytes, to->bytes, NULL);
    (void)munmap(bytes, to->bytes);
    return status;
}

/* Gives a buffer what the manifest says that it holds before a call. */
static gt_status fill(const gt_workspace *workspace, size_t index, const gt_buffer *buffer)
{
    const gt_argument *argument = gt_workspace_argument(workspace, index);
    if (argument->contents.path) {
        return gt_workspace_upload(workspace, argument->contents.path, buffer);
    }
    if (argument->has_value) {
        gt_value value;
        return gt_evaluate_scalar(workspace->instance, argument, &value, &(gt_error){0})
                   ? gt_write(workspace->device->index, buffer->data, &value, buffer->bytes, NULL)
                   : GT_ERROR_RANGE;
    }
    if (!argument->random) {
        return gt_buffer_fill(workspace->device, buffer, 0);
    }
    const uint64_t first = (uint64_t)argument->integer_range[0];
    gt_random_job job = {
        .data = buffer->data,
        .count = workspace->instance->counts[index],
        .type = gt_workspace_type(workspace, index),
        .seed =
            (index + 1 + (uint64_t)workspace->draw.seed * GT_MAX_ARGUMENTS) * 0xd1b54a32d192ed03U,
        .first = first,
        .span = argument->has_range ? (uint64_t)argument->integer_range[1] - first + 1 : 0,
        .low = argument->range[0],
        .high = argument->range[1],
        .tally = gt_device_tally(workspace->device)};
    if (job.type.kind == GT_BOOLEAN) {
        job.span = argument->has_range ? job.span : 2;
    } else if (workspace->draw.halved) {
        job.span = job.span ? job.span - job.span / 2 : (uint64_t)1 << (8 * job.type.bytes - 1);
        job.high = job.low / 2 + job.high / 2;
    }
    return gt_device_queue_sum(workspace->device, gt_workspace_kernels(workspace).fill, &job,
                               job.count);
}

static size_t bytes_of(const gt_workspace *workspace, size_t index)
{
    return workspace->instance->counts[index] * gt_workspace_type(workspace, index).bytes;
}

static gt_status create_operand(gt_workspace *workspace, size_t index)
{
    const gt_argument *argument = gt_workspace_argument(workspace, index);
    const size_t bytes = bytes_of(workspace, index);
    gt_operand *operand = &workspace->operands[index];
    GT_TRY(gt_buffer_create(workspace->device, argument->name, bytes, &operand->buffer));
    return gt_needs_original(argument)
               ? gt_buffer_create(workspace->device, argument->name, bytes, &operand->original)
               : GT_OK;
}

bool gt_workspace_open(gt_workspace *workspace, gt_device *device, const gt_instance *instance,
                       gt_error *error)
{
    *workspace = (gt_workspace){.device = device, .instance = instance};
    for (size_t i = 0; i < instance->manifest->argument_count; ++i) {
        const gt_argument *argument = gt_workspace_argument(workspace, i);
        if (!gt_is_buffer(argument)) {
            continue;
        }
        workspace->buffers[workspace->buffer_count++] = &workspace->operands[i].buffer;
        workspace->changes_input |= argument->access == GT_UPDATE || argument->access == GT_SCRATCH;
        if (!gt_succeeded(create_operand(workspace, i), "make the buffer", error)) {
            return GT_FAIL(error, error->status, "%s%s", argument->place, error->message);
        }
    }
    return true;
}

gt_status gt_workspace_resize(gt_workspace *workspace)
{
    bool resized = false;
    for (size_t i = 0; i < workspace->instance->manifest->argument_count; ++i) {
        const gt_argument *argument = gt_workspace_argument(workspace, i);
        gt_operand *operand = &workspace->operands[i];
        const gt_buffer *last = gt_needs_original(argument) ? &operand->original : &operand->buffer;
        if (!gt_is_buffer(argument) || last->bytes == bytes_of(workspace, i)) {
            continue;
        }
        GT_TRY(workspace->device->backend->wait_device());
        gt_buffer_destroy(workspace->device, &operand->buffer);
        gt_buffer_destroy(workspace->device, &operand->original);
        workspace->filled &= argument->access != GT_READ && !gt_needs_original(argument);
        resized = true;
        GT_TRY(create_operand(workspace, i));
    }
    return resized ? gt_workspace_reset(workspace, workspace->setup) : GT_OK;
}

void gt_workspace_forget(gt_workspace *workspace)
{
    workspace->other_draw = (gt_draw){0};
    for (size_t i = 0; i < GT_MAX_ARGUMENTS; ++i) {
        for (gt_setup setup = 0; setup < GT_SETUP_COUNT; ++setup) {
            gt_buffer_destroy(workspace->device, &workspace->operands[i].expected[setup]);
        }
    }
}

void gt_workspace_close(gt_workspace *workspace)
{
    for (gt_operand *operand = workspace->operands;
         operand < workspace->operands + GT_MAX_ARGUMENTS; ++operand) {
        gt_buffer_destroy(workspace->device, &operand->buffer);
        gt_buffer_destroy(workspace->device, &operand->original);
    }
    gt_workspace_forget(workspace);
}

static gt_status fill_inputs(gt_workspace *workspace, gt_draw draw)
{
    const bool intact =
        workspace->filled && workspace->failed_checks == workspace->device->failed_checks;
    const bool redrawn = draw.seed != workspace->draw.seed;
    workspace->draw = draw;
    workspace->filled = false;
    GT_FOR_BUFFERS (i, workspace) {
        const gt_argument *argument = gt_workspace_argument(workspace, i);
        const gt_operand *operand = &workspace->operands[i];
        const gt_buffer *input =
            argument->access == GT_READ ? &operand->buffer : &operand->original;
        if (input->data && (!intact || (redrawn && argument->random))) {
            GT_TRY(fill(workspace, i, input));
        }
    }
    workspace->filled = true;
    workspace->failed_checks = workspace->device->failed_checks;
    return GT_OK;
}

gt_status gt_workspace_restore(gt_workspace *workspace)
{
    GT_FOR_BUFFERS (i, workspace) {
        const gt_access access = gt_workspace_argument(workspace, i)->access;
        const gt_operand *operand = &workspace->operands[i];
        if (operand->original.data) {
            GT_TRY(workspace->device->backend->copy(operand->buffer.data, operand->original.data,
                                                    operand->buffer.bytes, NULL));
        } else if (access == GT_UPDATE || access == GT_SCRATCH) {
            GT_TRY(fill(workspace, i, &operand->buffer));
        }
    }
    return GT_OK;
}

gt_status gt_workspace_reset(gt_workspace *workspace, gt_setup setup)
{
    const bool other = setup == GT_SETUP_OTHER_INPUT;
    workspace->setup = other && workspace->other_draw.seed == 0 ? GT_SETUP_USUAL : setup;
    GT_TRY(fill_inputs(workspace, other ? workspace->other_draw : (gt_draw){0}));
    GT_FOR_BUFFERS (i, workspace) {
        const gt_argument *argument = gt_workspace_argument(workspace, i);
        gt_operand *operand = &workspace->operands[i];
        if (argument->access == GT_WRITE) {
            GT_TRY(gt_buffer_fill(workspace->device, &operand->buffer,
                                  setup == GT_SETUP_OTHER_POISON ? GT_OTHER_POISON : GT_POISON));
        } else if (argument->access == GT_READ && gt_parameters_in(&argument->count)) {
            GT_TRY(gt_buffer_checksum(workspace->device, &operand->buffer,
                                      &operand->checksums[workspace->setup]));
        }
    }
    return gt_workspace_restore(workspace);
}

gt_status gt_workspace_expect_output(gt_workspace *workspace, size_t index, gt_setup setup)
{
    const gt_argument *argument = gt_workspace_argument(workspace, index);
    const gt_operand *operand = &workspace->operands[index];
    if (!gt_has_tolerance(argument)) {
        return gt_expect_output(workspace->device, &operand->buffer, operand->checksums[setup]);
    }
    GT_TRY(gt_expect_guards(workspace->device, &operand->buffer));
    const gt_buffer *expected = gt_operand_expected(operand, setup);
    const size_t bytes =
        expected->bytes < operand->buffer.bytes ? expected->bytes : operand->buffer.bytes;
    const gt_compare_job job = {operand->buffer.data,
                                expected->data,
                                bytes / gt_workspace_type(workspace, index).bytes,
                                gt_workspace_type(workspace, index),
                                argument->absolute_tolerance,
                                argument->relative_tolerance,
                                gt_device_tally(workspace->device)};
    return gt_expect_no_misses(workspace->device, &operand->buffer,
                               gt_workspace_kernels(workspace).compare, &job, job.count);
}

gt_status gt_workspace_expect_inputs(gt_workspace *workspace)
{
    GT_FOR_BUFFERS (i, workspace) {
        const gt_operand *operand = &workspace->operands[i];
        if (gt_workspace_argument(workspace, i)->access == GT_READ) {
            GT_TRY(gt_expect_input(workspace->device, &operand->buffer,
                                   operand->checksums[workspace->setup]));
        }
    }
    return GT_OK;
}

gt_status gt_workspace_expect(gt_workspace *workspace)
{
    GT_FOR_BUFFERS (i, workspace) {
        const gt_argument *argument = gt_workspace_argument(workspace, i);
        if (gt_is_output(argument) &&
            (gt_has_tolerance(argument) || !workspace->instance->manifest->judge.name)) {
            GT_TRY(gt_workspace_expect_output(workspace, i, workspace->setup));
        } else if (argument->access != GT_READ) {
            GT_TRY(gt_expect_guards(workspace->device, &workspace->operands[i].buffer));
        }
    }
    return gt_workspace_expect_inputs(workspace);
}
