#include "runners/manifest/expected.h"

/* An output with few possible values may well come out the same once or twice. */
#define RESEEDS 8

/* Counts of elements, over all the outputs. */
typedef struct census {
    uint64_t elements;
    uint64_t written;
    uint64_t blank; /* zero, or left poisoned */
    uint64_t not_finite;
} census;

typedef struct learner {
    gt_workspace *workspace;
    const gt_manifest *manifest;
    gt_status (*run)(void *context);
    void *context;
    const char *who;
    bool needs_run;
    gt_error *error;
    uint64_t unchanged[GT_MAX_ARGUMENTS]; /* the elements of each output that no run has changed */
    census outputs;
} learner;

static gt_status ask(const learner *self, size_t index, gt_question question, uint64_t *count)
{
    gt_workspace *workspace = self->workspace;
    const gt_operand *operand = &workspace->operands[index];
    const uint8_t poison = workspace->setup == GT_SETUP_OTHER_POISON ? GT_OTHER_POISON : GT_POISON;
    const gt_survey_job job = {operand->buffer.data,
                               operand->original.data,
                               self->manifest->arguments[index].access == GT_WRITE ? poison : 0,
                               workspace->instance->counts[index],
                               gt_workspace_type(workspace, index),
                               question,
                               gt_device_tally(workspace->device)};
    return gt_device_reduce(workspace->device, gt_workspace_kernels(workspace).survey, &job,
                            job.count, count);
}

/* With the second poison. An element that was not written has kept both. */
static gt_status take_census(learner *self, size_t index)
{
    const uint64_t count = self->workspace->instance->counts[index];
    uint64_t unchanged = 0;
    uint64_t zeros = 0;
    uint64_t not_finite = 0;
    if (self->unchanged[index] > 0) {
        GT_TRY(ask(self, index, GT_IS_UNCHANGED, &unchanged));
    }
    const gt_element type = gt_workspace_type(self->workspace, index);
    if (gt_is_floating(&type)) {
        GT_TRY(ask(self, index, GT_IS_NOT_FINITE, &not_finite));
    }
    GT_TRY(ask(self, index, GT_IS_ZERO, &zeros));
    unchanged = unchanged < self->unchanged[index] ? unchanged : self->unchanged[index];
    self->unchanged[index] = unchanged;
    self->outputs.elements += count;
    self->outputs.written += count - unchanged;
    self->outputs.blank +=
        zeros + (self->manifest->arguments[index].access == GT_WRITE ? unchanged : 0);
    self->outputs.not_finite += not_finite;
    return GT_OK;
}

static gt_status keep_output(learner *self, size_t index, gt_setup setup)
{
    gt_workspace *workspace = self->workspace;
    const gt_argument *argument = &self->manifest->arguments[index];
    gt_operand *operand = &workspace->operands[index];
    gt_buffer *expected = &operand->expected[setup];
    if (argument->expected.path) {
        GT_TRY(gt_workspace_upload(workspace, argument->expected.path, &operand->buffer));
    }
    GT_TRY(gt_buffer_checksum(workspace->device, &operand->buffer, &operand->checksums[setup]));
    if (setup == GT_SETUP_USUAL) {
        GT_TRY(ask(self, index, GT_IS_UNCHANGED, &self->unchanged[index]));
    } else if (setup == GT_SETUP_OTHER_POISON) {
        GT_TRY(take_census(self, index));
        if (argument->access != GT_WRITE || self->unchanged[index] == 0) {
            /* The poison leaves no trace, so a result that differs is the run's own fault. */
            operand->checksums[setup] = operand->checksums[GT_SETUP_USUAL];
            return GT_OK;
        }
    }
    if (!gt_keeps_expected(self->manifest, argument)) {
        return GT_OK;
    }
    if (!expected->data) {
        GT_TRY(
            gt_buffer_create(workspace->device, argument->name, operand->buffer.bytes, expected));
    }
    return workspace->device->backend->copy(expected->data, operand->buffer.data, expected->bytes,
                                            NULL);
}

static gt_status set_up(const learner *self, gt_setup setup)
{
    gt_workspace *workspace = self->workspace;
    GT_TRY(gt_workspace_reset(workspace, setup));
    GT_FOR_BUFFERS (i, workspace) {
        gt_operand *operand = &workspace->operands[i];
        if (self->manifest->arguments[i].access != GT_READ) {
            continue;
        }
        operand->checksums[setup] = operand->checksums[GT_SETUP_USUAL];
        if (setup != GT_SETUP_OTHER_POISON) {
            GT_TRY(gt_buffer_checksum(workspace->device, &operand->buffer,
                                      &operand->checksums[setup]));
        }
    }
    return GT_OK;
}

static gt_status expect_no_harm(gt_workspace *workspace)
{
    GT_FOR_BUFFERS (i, workspace) {
        GT_TRY(gt_expect_guards(workspace->device, &workspace->operands[i].buffer));
    }
    return gt_workspace_expect_inputs(workspace);
}

static bool learn(learner *self, gt_setup setup)
{
    gt_workspace *workspace = self->workspace;
    gt_verdict verdict = {0};
    if (!gt_succeeded(set_up(self, setup), "fill the buffers", self->error)) {
        return false;
    }
    if (self->needs_run && (!gt_launched(self->run(self->context), &verdict) ||
                            !gt_launched(workspace->device->backend->wait_device(), &verdict))) {
        return GT_FAIL(self->error, GT_EXIT_SYSTEM, "%s failed: %s", self->who, verdict.detail);
    }
    if (!gt_launched(expect_no_harm(workspace), &verdict) ||
        !gt_expectations_met(workspace->device, &verdict)) {
        return GT_FAIL(self->error, GT_EXIT_CHECK, "%s: %s %s", self->manifest->path, self->who,
                       verdict.detail);
    }
    GT_FOR_BUFFERS (i, workspace) {
        if (gt_is_output(&self->manifest->arguments[i]) &&
            !gt_succeeded(keep_output(self, i, setup), "keep the expected output", self->error)) {
            return false;
        }
    }
    return true;
}

static bool refuse(const learner *self, const char *flaw, const char *remedy)
{
    return self->manifest->trivial_output ||
           GT_FAIL(self->error, GT_EXIT_CHECK,
                   "%s: the expected output %s, so a candidate that skips work could win. %s, or "
                   "set \"trivial_output\": true if such an output is intended",
                   self->manifest->path, flaw, remedy);
}

static bool census_is_sound(const learner *self)
{
    const census *outputs = &self->outputs;
    if (outputs->blank == outputs->elements &&
        !refuse(self, "is all zero",
                "Give every input that the kernel reads a \"fill\": \"random\" or a \"file\"")) {
        return false;
    }
    return 2 * outputs->not_finite <= outputs->written ||
           refuse(
               self, "is mostly NaN or infinite",
               "Give the inputs their true \"type\", a \"fill\": \"random\" and a \"range\" that "
               "suits the kernel");
}

typedef enum likeness { DIFFERENT, WITHIN_TOLERANCE, IDENTICAL } likeness;

/* Of the outputs for the other input, which the buffers hold, and the usual ones. */
static likeness compare_with_usual(const learner *self)
{
    gt_workspace *workspace = self->workspace;
    gt_verdict verdict = {0};
    bool identical = true;
    GT_FOR_BUFFERS (i, workspace) {
        const uint64_t *checksums = workspace->operands[i].checksums;
        if (gt_is_output(&self->manifest->arguments[i])) {
            identical &= checksums[GT_SETUP_OTHER_INPUT] == checksums[GT_SETUP_USUAL];
            (void)gt_workspace_expect_output(workspace, i, GT_SETUP_USUAL);
        }
    }
    if (!gt_expectations_met(workspace->device, &verdict)) {
        return DIFFERENT;
    }
    return identical ? IDENTICAL : WITHIN_TOLERANCE;
}

/* A long sum hardly depends on the seed. Halving the range shows whether it depends on the input.
 */
static bool learn_other_input(learner *self)
{
    likeness found = IDENTICAL;
    for (uint32_t seed = 1; seed <= RESEEDS && found != DIFFERENT; ++seed) {
        self->workspace->other_draw = (gt_draw){seed, found == WITHIN_TOLERANCE};
        if (!learn(self, GT_SETUP_OTHER_INPUT)) {
            return false;
        }
        found = self->manifest->trivial_output ? DIFFERENT : compare_with_usual(self);
    }
    return found == DIFFERENT ||
           refuse(self, "stays the same when the random inputs change",
                  "Give the inputs their true \"type\" and a \"range\" that suits the kernel, fill "
                  "those that are left at zero, keep any \"tolerance\" small");
}

bool gt_learn_expected(gt_workspace *workspace, gt_status (*run)(void *context), void *context,
                       gt_error *error)
{
    const gt_manifest *manifest = workspace->instance->manifest;
    learner self = {workspace,
                    manifest,
                    run,
                    context,
                    .who = manifest->reference.name ? "the reference" : "the default",
                    .error = error};
    bool random = false;
    bool from_file = false;
    GT_FOR_BUFFERS (i, workspace) {
        const gt_argument *argument = &manifest->arguments[i];
        self.needs_run |= gt_is_output(argument) && !argument->expected.path;
        from_file |= argument->expected.path != NULL;
        random |= argument->random && argument->access != GT_SCRATCH;
    }
    if (!learn(&self, GT_SETUP_USUAL) || !learn(&self, GT_SETUP_OTHER_POISON)) {
        return false;
    }
    if (self.outputs.written == 0) {
        return GT_FAIL(error, GT_EXIT_CHECK,
                       "%s: %s changes no output, so a candidate that does nothing would win",
                       manifest->path, self.who);
    }
    return census_is_sound(&self) && (!random || from_file || learn_other_input(&self)) &&
           gt_succeeded(gt_workspace_reset(workspace, GT_SETUP_USUAL), "fill the buffers", error);
}
