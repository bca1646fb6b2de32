#include "runners/manifest/judge.h"

#include <stdlib.h>

void gt_judge_close(gt_judge *judge)
{
    gt_module_unload(&judge->module);
    for (size_t i = 0; i < GT_MAX_ARGUMENTS; ++i) {
        free(judge->found[i].bytes);
        free(judge->expected[i].bytes);
    }
    *judge = (gt_judge){0};
}

/* With a checksum, a copy that has it already is kept. */
static gt_status fetch(const gt_workspace *workspace, const gt_buffer *buffer, uint64_t checksum,
                       gt_copy *copy)
{
    if (copy->size != buffer->bytes) {
        free(copy->bytes);
        *copy = (gt_copy){malloc(buffer->bytes), 0, 0};
    }
    if (!copy->bytes) {
        return GT_ERROR_OUT_OF_MEMORY;
    }
    if (checksum == 0 || checksum != copy->checksum) {
        GT_TRY(gt_read(workspace->device->index, copy->bytes, buffer->data, buffer->bytes, NULL));
    }
    *copy = (gt_copy){copy->bytes, buffer->bytes, checksum};
    return GT_OK;
}

/* With `ideal`, the outputs that it is shown are the expected ones. A judge may well sort or
 * otherwise change the outputs, so only inputs are kept from one call to the next. */
static gt_status ask(gt_judge *judge, const gt_workspace *workspace, const gt_call *call,
                     bool ideal, bool *right)
{
    const gt_manifest *manifest = workspace->instance->manifest;
    gt_value scalars[GT_MAX_ARGUMENTS];
    void *arguments[GT_MAX_JUDGE_ARGUMENTS];
    int64_t values[GT_MAX_JUDGE_VALUES];
    size_t count = manifest->argument_count;
    for (size_t i = 0; i < manifest->argument_count; ++i) {
        const gt_argument *argument = &manifest->arguments[i];
        const gt_operand *operand = &workspace->operands[i];
        const gt_buffer *expected = gt_operand_expected(operand, workspace->setup);
        scalars[i] = call->arguments[i];
        arguments[i] = gt_is_buffer(argument) ? (void *)&judge->found[i].bytes : &scalars[i];
        if (gt_is_output(argument)) {
            GT_TRY(fetch(workspace, ideal ? expected : &operand->buffer, 0, &judge->found[i]));
            GT_TRY(fetch(workspace, expected, 0, &judge->expected[i]));
            arguments[count++] = &judge->expected[i].bytes;
        } else if (argument->access == GT_READ) {
            GT_TRY(fetch(workspace, &operand->buffer, operand->checksums[workspace->setup],
                         &judge->found[i]));
        }
    }
    for (size_t i = 0; i < manifest->judge_value_count; ++i) {
        arguments[count++] = &values[i];
        if (!gt_expression_evaluate(&manifest->judge_values[i], workspace->instance->variables,
                                    INT64_MIN, INT64_MAX, &values[i], &(gt_error){0})) {
            return GT_ERROR_RANGE;
        }
    }
    *right = ((int (*)(void **))judge->module.function)(arguments) == 0;
    return GT_OK;
}

bool gt_judge_accepts(gt_judge *judge, const gt_workspace *workspace, const gt_call *call,
                      gt_verdict *verdict)
{
    bool right = false;
    return gt_launched(ask(judge, workspace, call, false, &right), verdict) &&
           (right || GT_REJECT(verdict, GT_OUTCOME_WRONG, "the judge rejected its output"));
}

bool gt_judge_is_sound(gt_judge *judge, const gt_workspace *workspace, const gt_call *call,
                       gt_error *error)
{
    const gt_manifest *manifest = workspace->instance->manifest;
    bool takes_expected = false;
    bool takes_nothing = false;
    if (!gt_succeeded(ask(judge, workspace, call, true, &takes_expected), "read the buffers",
                      error) ||
        !gt_succeeded(ask(judge, workspace, call, false, &takes_nothing), "read the buffers",
                      error)) {
        return false;
    }
    if (!takes_expected) {
        return GT_FAIL(
            error, GT_EXIT_CHECK,
            "%s: the judge rejects the output of %s. It must return true for a right one",
            manifest->path, manifest->reference.name ? "the reference" : "the default");
    }
    return !takes_nothing || GT_FAIL(error, GT_EXIT_CHECK,
                                     "%s: the judge accepts outputs that nothing has written, so a "
                                     "candidate that does nothing would win",
                                     manifest->path);
}
