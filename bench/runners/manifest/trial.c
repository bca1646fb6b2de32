#include "runners/manifest/trial.h"
#include "runners/manifest/expected.h"

#include <string.h>

/* Each library takes five of the 65,530 mappings that Linux gives a process. */
#define MAX_LOADED_MODULES 4096

typedef gt_manifest_runner_state state;

/* ---- Around a call ---- */

/* A variable of the source is a buffer that is copied to the module before a call, and back. */
static gt_status copy_variables(state *self, bool inputs_too, bool back)
{
    const gt_manifest *manifest = self->manifest;
    for (size_t i = manifest->passed_count; i < manifest->argument_count; ++i) {
        const gt_buffer *buffer = &self->workspace.operands[i].buffer;
        void *variable = self->module->variables[i - manifest->passed_count].address;
        if (inputs_too || manifest->arguments[i].access != GT_READ) {
            GT_TRY(self->device->backend->copy(back ? buffer->data : variable,
                                               back ? variable : buffer->data, buffer->bytes,
                                               NULL));
        }
    }
    return GT_OK;
}

static gt_status refresh_variables(state *self)
{
    const bool stale = self->module->filling != self->fillings;
    self->module->filling = self->fillings;
    return stale ? copy_variables(self, true, false) : GT_OK;
}

static gt_status set_up(state *self)
{
    if (!self->module) {
        return GT_OK;
    }
    GT_TRY(refresh_variables(self));
    if (self->module->set_up || self->module->tear_down) {
        GT_TRY(self->device->backend->wait_device());
        const gt_status status = gt_call_exported(self->module->set_up, &self->call);
        if (status != GT_OK) {
            self->module = NULL; /* or the next reset would fail too, in another's name */
            return status;
        }
        self->tear_down = self->module->tear_down;
    }
    return GT_OK;
}

static gt_status tear_down(state *self)
{
    int (*function)(void **arguments) = self->tear_down;
    if (!function) {
        return GT_OK;
    }
    self->tear_down = NULL;
    GT_TRY(self->device->backend->wait_device());
    return gt_call_exported(function, &self->call);
}

static gt_status collect_output(state *self)
{
    GT_TRY(tear_down(self));
    return copy_variables(self, true, true);
}

/* ---- Modules ---- */

static void unload_modules(state *self)
{
    (void)tear_down(self);
    (void)self->device->backend->wait_device();
    for (size_t i = 0; i < self->module_count; ++i) {
        gt_module_unload(&self->modules[i]);
    }
    gt_arena_free(&self->module_arena);
    self->loaded = (gt_point_map){.arena = &self->module_arena};
    self->module = self->modules = NULL;
    self->module_count = 0;
}

static bool load(state *self, gt_role role, const gt_point *point, gt_module *module,
                 gt_verdict *verdict)
{
    const gt_manifest *manifest = self->manifest;
    const gt_unit unit = gt_unit_of(manifest, self->instance.variant, role, point);
    gt_arena arena = {0};
    const bool loaded =
        module->function ||
        gt_module_load(self->device, gt_builder_path(self->builder, &arena, &unit),
                       !gt_is_launched(&self->instance, gt_entry_for(manifest, role)),
                       role == GT_JUDGE ? 0 : manifest->argument_count - manifest->passed_count,
                       module, verdict);
    gt_arena_free(&arena);
    return loaded;
}

static bool has_room(const state *self, const gt_module *module, gt_verdict *verdict)
{
    const gt_manifest *manifest = self->manifest;
    for (size_t i = manifest->passed_count; i < manifest->argument_count; ++i) {
        const size_t room = module->variables[i - manifest->passed_count].bytes;
        const size_t bytes = self->workspace.operands[i].buffer.bytes;
        if (bytes > room) {
            return GT_REJECT(verdict, GT_OUTCOME_EXCLUDED,
                             "the variable %s has %zu bytes, but the manifest gives it %zu",
                             manifest->arguments[i].name, room, bytes);
        }
    }
    return true;
}

static bool use(state *self, gt_role role, const gt_point *point, gt_module *module,
                gt_verdict *verdict)
{
    const gt_manifest *manifest = self->manifest;
    gt_error error;
    self->module = NULL;
    if (!load(self, role, point, module, verdict)) {
        return false;
    }
    if (!gt_call_of(&self->instance, gt_entry_for(manifest, role), point, &self->call, &error)) {
        return GT_REJECT(verdict, GT_OUTCOME_EXCLUDED, "%s", basename(error.message));
    }
    if (!gt_launched(gt_workspace_resize(&self->workspace), verdict) ||
        !has_room(self, module, verdict) ||
        !gt_module_admits(self->device, module, &self->call, verdict)) {
        return false;
    }
    for (size_t i = 0; i < manifest->passed_count; ++i) {
        if (gt_is_buffer(&manifest->arguments[i])) {
            self->call.arguments[i].pointer = self->workspace.operands[i].buffer.data;
        }
    }
    self->module = module;
    self->point = *point;
    return gt_launched(refresh_variables(self), verdict);
}

/* ---- The expected output ---- */

static gt_status run_reference(void *runner)
{
    state *self = runner;
    ++self->fillings;
    GT_TRY(set_up(self));
    GT_TRY(gt_module_launch(self->module, &self->call));
    return collect_output(self);
}

/* Leaves no module in use. */
static bool learn(state *self, const gt_point *point, gt_error *error)
{
    const gt_manifest *manifest = self->manifest;
    const bool by_reference = manifest->reference.name != NULL;
    gt_module module = {0};
    gt_verdict verdict = {0};
    gt_workspace_forget(&self->workspace);
    self->learnt_point = *point;
    self->has_learnt =
        use(self, by_reference ? GT_REFERENCE : GT_CANDIDATE, point, &module, &verdict)
            ? gt_learn_expected(&self->workspace, run_reference, self, error) &&
                  (!manifest->judge.name ||
                   gt_judge_is_sound(&self->judge, &self->workspace, &self->call, error))
            : GT_FAIL(error, GT_EXIT_SYSTEM, "cannot run %s: %s",
                      by_reference ? "the reference" : "the default", verdict.detail);
    (void)tear_down(self);
    (void)self->device->backend->wait_device();
    gt_module_unload(&module);
    self->module = NULL;
    ++self->fillings;
    return self->has_learnt;
}

/* For the candidate in use. A failure is told when its output is to be compared. */
static void learn_if_new(state *self)
{
    gt_module *module = self->module;
    const gt_point candidate = self->point;
    const gt_point point = gt_reference_point(self->manifest, self->instance.variant, &candidate);
    gt_error error;
    if (!module || self->device->sanitized ||
        (self->has_learnt && gt_point_compare(&point, &self->learnt_point) == 0)) {
        return;
    }
    if (!learn(self, &point, &error)) {
        const size_t place = strlen(self->manifest->path);
        gt_verdict_set(&self->unlearnt, GT_OUTCOME_EXCLUDED, "it cannot be checked: %s",
                       error.message + (strncmp(error.message, self->manifest->path, place) == 0
                                            ? place + 2
                                            : 0));
    }
    self->has_learnt &= use(self, GT_CANDIDATE, &candidate, module, &self->unlearnt);
}

/* ---- The runner's operations ---- */

/* An incumbent or another model's finalist comes here without having been through `allows`. */
static bool select_point(gt_runner *runner, const gt_point *point, gt_verdict *verdict)
{
    state *self = (state *)runner;
    const gt_unit unit = gt_unit_of(self->manifest, self->instance.variant, GT_CANDIDATE, point);
    const gt_expression *broken = NULL;
    gt_error error;
    if (!gt_launched(tear_down(self), verdict)) {
        return false;
    }
    if (!gt_find_broken_constraint(&self->instance, point, &broken, &error) || broken) {
        return GT_REJECT(verdict, GT_OUTCOME_EXCLUDED, "it breaks a constraint");
    }
    if (self->module_count == MAX_LOADED_MODULES) {
        unload_modules(self);
    }
    const size_t number = gt_point_map_add(&self->loaded, &unit.point);
    if (number == self->module_count) {
        GT_APPEND(&self->module_arena, self->modules, self->module_count, (gt_module){0});
    }
    return use(self, GT_CANDIDATE, point, &self->modules[number], verdict);
}

static gt_status launch(gt_runner *runner)
{
    state *self = (state *)runner;
    if (!self->module) {
        return GT_ERROR_CONFIG;
    }
    return self->launcher
               ? self->launcher->launch(&(gt_candidate_call){
                     self->device, self->module, &self->instance, &self->call, &self->point})
               : gt_module_launch(self->module, &self->call);
}

static gt_status reset(gt_runner *runner, gt_setup setup)
{
    state *self = (state *)runner;
    GT_TRY(tear_down(self));
    learn_if_new(self);
    ++self->fillings;
    GT_TRY(gt_workspace_reset(&self->workspace, setup));
    return set_up(self);
}

static gt_status restore(gt_runner *runner)
{
    state *self = (state *)runner;
    GT_TRY(tear_down(self));
    GT_TRY(gt_workspace_restore(&self->workspace));
    GT_TRY(copy_variables(self, false, false));
    return set_up(self);
}

static bool verify(gt_runner *runner, gt_verdict *verdict)
{
    state *self = (state *)runner;
    if (!gt_launched(collect_output(self), verdict)) {
        return false;
    }
    if (!self->has_learnt) {
        *verdict = self->unlearnt;
        return false;
    }
    return gt_launched(gt_workspace_expect(&self->workspace), verdict) &&
           (!self->manifest->judge.name ||
            gt_judge_accepts(&self->judge, &self->workspace, &self->call, verdict));
}

static gt_status expect_inputs(gt_runner *runner)
{
    return gt_workspace_expect_inputs(&((state *)runner)->workspace);
}

static void release(gt_runner *runner)
{
    state *self = (state *)runner;
    runner->buffers = (gt_buffers){0};
    unload_modules(self);
    gt_judge_close(&self->judge);
    gt_workspace_close(&self->workspace);
}

static bool prepare(gt_runner *runner, gt_device *device, size_t problem, gt_error *error)
{
    state *self = (state *)runner;
    const gt_manifest *manifest = self->manifest;
    gt_verdict verdict = {0};
    self->device = device;
    release(runner);
    ++self->fillings;
    if (!gt_instance_of(manifest, &device->info, problem, &self->instance, error) ||
        !gt_workspace_open(&self->workspace, device, &self->instance, error)) {
        return false;
    }
    runner->buffers = (gt_buffers){self->workspace.buffers, self->workspace.buffer_count};
    runner->changes_input =
        self->workspace.changes_input || manifest->kernel.set_up || manifest->kernel.tear_down;
    if (device->sanitized) { /* a fault of the reference would be taken for the candidate's */
        return true;
    }
    const gt_point *baseline = &manifest->variants[self->instance.variant].baseline;
    if (manifest->judge.name && !load(self, GT_JUDGE, baseline, &self->judge.module, &verdict)) {
        return GT_FAIL(error, GT_EXIT_SYSTEM, "cannot run the judge: %s", verdict.detail);
    }
    return learn(self, baseline, error);
}

void gt_add_trial_ops(gt_runner_ops *ops)
{
    ops->prepare = prepare;
    ops->select = select_point;
    ops->launch = launch;
    ops->reset = reset;
    ops->verify = verify;
    ops->restore = restore;
    ops->expect_inputs = expect_inputs;
    ops->release = release;
}
