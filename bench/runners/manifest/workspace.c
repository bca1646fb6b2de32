#include "runners/manifest/workspace.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>

#define FOR_BUFFERS(i, workspace)                                                    \
    for (size_t i = 0; (i) < (workspace)->instance->manifest->argument_count; ++(i)) \
        if ((workspace)->operands[i].buffer.data)

static const gt_argument *argument_of(const gt_workspace *workspace, size_t index)
{
    return &workspace->instance->manifest->arguments[index];
}

static gt_element type_of(const gt_workspace *workspace, size_t index)
{
    const gt_instance *instance = workspace->instance;
    return *gt_argument_type(argument_of(workspace, index),
                             &instance->manifest->variants[instance->variant]);
}

static gt_element_kernels kernels_of(const gt_workspace *workspace)
{
    return GT_OF_BACKEND(workspace->device->backend, gt_element_kernels)();
}

static gt_status copy(const gt_workspace *workspace, const gt_buffer *to, const gt_buffer *from)
{
    return workspace->device->backend->copy(to->data, from->data, to->bytes, NULL);
}

static gt_status upload(const gt_workspace *workspace, const char *path, const gt_buffer *to)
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

static gt_status fill(const gt_workspace *workspace, size_t index, const gt_buffer *buffer)
{
    const gt_argument *argument = argument_of(workspace, index);
    if (argument->contents.path) {
        return upload(workspace, argument->contents.path, buffer);
    }
    if (!argument->random) {
        return gt_buffer_fill(workspace->device, buffer,
                              argument->access == GT_WRITE ? GT_POISON : 0);
    }
    const uint64_t first = (uint64_t)argument->integer_range[0];
    const gt_random_job job = {
        .data = buffer->data,
        .count = workspace->instance->counts[index],
        .type = type_of(workspace, index),
        .seed = (index + 1) * 0xd1b54a32d192ed03U,
        .first = first,
        .span = argument->has_range ? (uint64_t)argument->integer_range[1] - first + 1 : 0,
        .low = argument->range[0],
        .high = argument->range[1],
        .block_sums = workspace->device->block_sums};
    return gt_device_reduce(workspace->device, kernels_of(workspace).fill, &job, job.count,
                            &(uint64_t){0});
}

static gt_status create_operand(gt_workspace *workspace, size_t index)
{
    const gt_argument *argument = argument_of(workspace, index);
    const size_t bytes = workspace->instance->counts[index] * type_of(workspace, index).bytes;
    gt_operand *operand = &workspace->operands[index];
    GT_TRY(gt_buffer_create(workspace->device, bytes, &operand->buffer));
    if (gt_needs_original(argument)) {
        GT_TRY(gt_buffer_create(workspace->device, bytes, &operand->original));
        GT_TRY(fill(workspace, index, &operand->original));
    }
    return gt_has_tolerance(argument)
               ? gt_buffer_create(workspace->device, bytes, &operand->expected)
               : GT_OK;
}

bool gt_workspace_open(gt_workspace *workspace, gt_device *device, const gt_instance *instance,
                       gt_error *error)
{
    *workspace = (gt_workspace){.device = device, .instance = instance, .unverified = true};
    for (size_t i = 0; i < instance->manifest->argument_count; ++i) {
        const gt_argument *argument = argument_of(workspace, i);
        if (argument->access != GT_SCALAR &&
            !gt_succeeded(create_operand(workspace, i), "make the buffer", error)) {
            return GT_FAIL(error, error->status, "%s%s", argument->place, error->message);
        }
    }
    return true;
}

void gt_workspace_close(gt_workspace *workspace)
{
    for (gt_operand *operand = workspace->operands;
         operand < workspace->operands + GT_MAX_ARGUMENTS; ++operand) {
        gt_buffer_destroy(workspace->device, &operand->buffer);
        gt_buffer_destroy(workspace->device, &operand->original);
        gt_buffer_destroy(workspace->device, &operand->expected);
    }
}

gt_status gt_workspace_reset(gt_workspace *workspace)
{
    FOR_BUFFERS (i, workspace) {
        const gt_operand *operand = &workspace->operands[i];
        if (operand->original.data) {
            GT_TRY(copy(workspace, &operand->buffer, &operand->original));
        } else if (argument_of(workspace, i)->access != GT_READ || workspace->unverified) {
            GT_TRY(fill(workspace, i, &operand->buffer));
        }
    }
    workspace->unverified = true;
    return GT_OK;
}

static bool is_within_tolerance(const gt_workspace *workspace, size_t index, gt_verdict *verdict)
{
    const gt_argument *argument = argument_of(workspace, index);
    const gt_operand *operand = &workspace->operands[index];
    const gt_compare_job job = {operand->buffer.data,
                                operand->expected.data,
                                workspace->instance->counts[index],
                                type_of(workspace, index),
                                argument->absolute_tolerance,
                                argument->relative_tolerance,
                                workspace->device->block_sums};
    uint64_t misses = 0;
    return gt_launched(gt_device_reduce(workspace->device, kernels_of(workspace).compare, &job,
                                        job.count, &misses),
                       verdict) &&
           (misses == 0 ||
            GT_REJECT(verdict, GT_OUTCOME_WRONG,
                      "%" PRIu64 " of the %" PRIu64 " elements of %s are out of tolerance", misses,
                      job.count, argument->name));
}

static bool verify_operand(const gt_workspace *workspace, size_t index, gt_verdict *verdict)
{
    const gt_argument *argument = argument_of(workspace, index);
    const gt_operand *operand = &workspace->operands[index];
    if (argument->access == GT_SCRATCH || operand->expected.data) {
        return gt_buffer_guards_hold(workspace->device, &operand->buffer, argument->name,
                                     verdict) &&
               (!operand->expected.data || is_within_tolerance(workspace, index, verdict));
    }
    if (gt_buffer_matches(workspace->device, &operand->buffer, argument->name, operand->checksum,
                          verdict)) {
        return true;
    }
    if (argument->access == GT_READ && verdict->outcome == GT_OUTCOME_WRONG && !verdict->tainted) {
        gt_verdict_set(verdict, GT_OUTCOME_WRONG, "changed %s, whose access is read",
                       argument->name);
    }
    return false;
}

bool gt_workspace_verify(gt_workspace *workspace, gt_verdict *verdict)
{
    FOR_BUFFERS (i, workspace) {
        if (!verify_operand(workspace, i, verdict)) {
            return false;
        }
    }
    workspace->unverified = false;
    return true;
}

static gt_status take_checksums(gt_workspace *workspace)
{
    FOR_BUFFERS (i, workspace) {
        GT_TRY(gt_buffer_checksum(workspace->device, &workspace->operands[i].buffer,
                                  &workspace->operands[i].checksum));
    }
    return GT_OK;
}

/* Sets `changed` if the output is no longer as it was before the run. */
static gt_status learn_output(gt_workspace *workspace, size_t index, bool *changed)
{
    const char *path = argument_of(workspace, index)->expected.path;
    gt_operand *operand = &workspace->operands[index];
    const uint64_t before = operand->checksum;
    if (path) {
        GT_TRY(upload(workspace, path, &operand->buffer));
    }
    GT_TRY(gt_buffer_checksum(workspace->device, &operand->buffer, &operand->checksum));
    *changed |= operand->checksum != before;
    return operand->expected.data ? copy(workspace, &operand->expected, &operand->buffer) : GT_OK;
}

bool gt_workspace_learn(gt_workspace *workspace, gt_status (*run)(void *context), void *context,
                        gt_error *error)
{
    const gt_manifest *manifest = workspace->instance->manifest;
    const char *who = manifest->reference.name ? "the reference" : "the default";
    bool needs_run = false;
    bool changed = false;
    gt_verdict verdict = {0};
    FOR_BUFFERS (i, workspace) {
        needs_run |=
            gt_is_output(argument_of(workspace, i)) && !argument_of(workspace, i)->expected.path;
    }
    if (!gt_succeeded(gt_workspace_reset(workspace), "fill the buffers", error) ||
        !gt_succeeded(take_checksums(workspace), "read the buffers", error)) {
        return false;
    }
    if (needs_run && (!gt_launched(run(context), &verdict) ||
                      !gt_launched(workspace->device->backend->wait_device(), &verdict))) {
        return GT_FAIL(error, GT_EXIT_SYSTEM, "%s failed: %s", who, verdict.detail);
    }
    FOR_BUFFERS (i, workspace) {
        const gt_argument *argument = argument_of(workspace, i);
        if (!gt_buffer_guards_hold(workspace->device, &workspace->operands[i].buffer,
                                   argument->name, &verdict) ||
            (argument->access == GT_READ && !verify_operand(workspace, i, &verdict))) {
            return GT_FAIL(error, GT_EXIT_CHECK, "%s%s %s", argument->place, who, verdict.detail);
        }
        if (gt_is_output(argument) && !gt_succeeded(learn_output(workspace, i, &changed),
                                                    "keep the expected output", error)) {
            return false;
        }
    }
    return changed ||
           GT_FAIL(error, GT_EXIT_CHECK,
                   "%s: %s changes no output, so a candidate that does nothing would win",
                   manifest->path, who);
}
