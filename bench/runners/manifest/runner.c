#include "runners/manifest/runner.h"
#include "harness/point_map.h"
#include "runners/manifest/builder.h"
#include "runners/manifest/expected.h"

#include <string.h>

/* Each host library takes five of the 65,530 mappings that Linux gives a process. */
#define MAX_LOADED_MODULES 4096

typedef struct manifest_runner {
    gt_runner runner;
    const gt_manifest *manifest;
    const gt_launcher *launcher;
    gt_builder *builder;
    gt_instance *instances; /* in the parent, by problem */

    /* In the worker. */
    gt_device *device;
    gt_instance instance;
    gt_workspace workspace;
    gt_arena module_arena;
    gt_point_map loaded; /* numbers the modules */
    gt_module *modules;
    size_t module_count;
    const gt_module *module;
    gt_call call;
    gt_point point;
} manifest_runner;

static void begin(gt_runner *runner)
{
    manifest_runner *self = (manifest_runner *)runner;
    self->builder = gt_builder_create(self->manifest);
}

static void end(gt_runner *runner)
{
    gt_builder_destroy(((manifest_runner *)runner)->builder);
}

/* Sets `beyond` if the launch is too large for the device. */
static bool try_call(gt_instance *instance, const gt_point *point, bool *beyond, gt_error *error)
{
    const int64_t *variables = instance->variables;
    gt_call call;
    if (!gt_call_of(instance, &instance->manifest->kernel, point, &call, error)) {
        return false;
    }
    *beyond = variables[GT_VARIABLE_IS_GPU] &&
              (gt_call_threads(&call) > (uint64_t)variables[GT_VARIABLE_MAX_BLOCK_SIZE] ||
               call.shared_bytes > variables[GT_VARIABLE_MAX_SHARED_BYTES]);
    return true;
}

static bool allows(gt_runner *runner, const gt_plan *plan, size_t problem, const gt_point *point,
                   bool *allowed, gt_error *error)
{
    gt_instance *instance = &((manifest_runner *)runner)->instances[problem];
    const gt_expression *broken = NULL;
    bool beyond = false;
    (void)plan;
    const bool answered = gt_find_broken_constraint(instance, point, &broken, error) &&
                          (broken || try_call(instance, point, &beyond, error));
    *allowed = !broken && !beyond;
    return answered;
}

static bool plan_problem(manifest_runner *self, const gt_device_info *device, size_t id,
                         gt_problem *problem, gt_error *error)
{
    const gt_manifest *manifest = self->manifest;
    gt_instance *instance = &self->instances[id];
    const gt_expression *broken = NULL;
    bool beyond = false;
    if (!gt_instance_of(manifest, device, id, instance, error)) {
        return false;
    }
    const gt_variant *variant = &manifest->variants[instance->variant];
    *problem = (gt_problem){.id = id,
                            .variants = &variant->name,
                            .variant_count = 1,
                            .size_class = instance->size_class,
                            .rung = instance->size_class,
                            .size = manifest->size_setting_count > 0
                                        ? (uint64_t)instance->variables[GT_SIZE_VARIABLES]
                                        : 1,
                            .work = instance->work,
                            .effort = 1,
                            .baseline = variant->baseline};
    if (!gt_find_broken_constraint(instance, &variant->baseline, &broken, error)) {
        return false;
    }
    if (broken) {
        return GT_FAIL(error, GT_EXIT_INPUT,
                       "%sthe default breaks this constraint (variant %s, size %s)", broken->place,
                       variant->name, instance->size_class);
    }
    return try_call(instance, &variant->baseline, &beyond, error);
}

/* Results must not say whose machine this is. */
static const char *without_folders(gt_arena *arena, const char *flag)
{
    const char *first = strchr(flag, '/');
    const size_t option =
        *flag == '-' ? strspn(flag + 1, "-,abcdefghijklmnopqrstuvwxyzILW") + 1 : 0;
    const bool absolute = first && (first == flag + option || first[-1] == '=' || first[-1] == ',');
    return absolute
               ? gt_arena_printf(arena, "%.*s...%s", (int)(first - flag), flag, strrchr(flag, '/'))
               : flag;
}

static void give_ranges(gt_arena *arena, gt_problem *ladder, size_t count)
{
    uint64_t *rungs = GT_NEW(arena, uint64_t, count);
    gt_size_range *ranges = GT_NEW(arena, gt_size_range, count);
    for (size_t i = 0; i < count; ++i) {
        rungs[i] = ladder[i].size;
    }
    gt_share_out_sizes(rungs, count, ranges);
    for (size_t i = 0; i < count; ++i) {
        ladder[i].range = ranges[i];
    }
}

static bool plan(gt_runner *runner, const gt_device_info *device, gt_arena *arena, gt_plan *result,
                 gt_error *error)
{
    manifest_runner *self = (manifest_runner *)runner;
    const gt_manifest *manifest = self->manifest;
    if (!gt_builder_aim(self->builder, device, error)) {
        return false;
    }
    const gt_toolchain *toolchain = gt_builder_toolchain(self->builder);
    if (toolchain->kind != GT_FOR_HOST &&
        !(manifest->kernel.grid->root && manifest->kernel.block->root)) {
        return GT_FAIL(error, GT_EXIT_INPUT, "%s: a launch on a GPU needs \"grid\" and \"block\"",
                       manifest->path);
    }
    result->record.compiler = gt_arena_copy(arena, toolchain->version);
    result->record.flags = gt_usual_flags(toolchain->kind);
    for (size_t i = 0; i < manifest->flags[toolchain->kind].count; ++i) {
        result->record.flags =
            gt_arena_printf(arena, "%s %s", result->record.flags,
                            without_folders(arena, manifest->flags[toolchain->kind].items[i]));
    }
    for (size_t i = 0; i < manifest->description.head.parameter_count; ++i) {
        result->axes[i] =
            (gt_axis){manifest->tunables[i].values, manifest->tunables[i].count, false};
    }
    result->thorough = true;
    result->place = manifest->constraints_place;
    result->problem_count = manifest->variant_count * manifest->size_count;
    result->problems = GT_NEW(arena, gt_problem, result->problem_count);
    self->instances = GT_NEW(arena, gt_instance, result->problem_count);
    bool planned = true;
    for (size_t id = 0; planned && id < result->problem_count; ++id) {
        planned = plan_problem(self, device, id, &result->problems[id], error);
    }
    for (size_t id = 0; planned && id < result->problem_count; id += manifest->size_count) {
        give_ranges(arena, &result->problems[id], manifest->size_count);
    }
    return planned;
}

static void list_sources(gt_runner *runner, gt_source_hashes *list)
{
    gt_builder_list_sources(((manifest_runner *)runner)->builder, list);
}

/* The default is not ready until the reference is. */
static gt_build build(gt_runner *runner, size_t problem, const gt_point *point, const char **log)
{
    const manifest_runner *self = (manifest_runner *)runner;
    const size_t variant = problem / self->manifest->size_count;
    gt_unit unit = gt_unit_of(self->manifest, variant, false, point);
    const gt_build own = gt_builder_build(self->builder, &unit, log);
    if (own == GT_BUILD_FAILED || !self->manifest->reference.name ||
        gt_point_compare(point, &self->manifest->variants[variant].baseline) != 0) {
        return own;
    }
    unit.reference = true;
    const gt_build reference = gt_builder_build(self->builder, &unit, log);
    return reference == GT_BUILD_READY ? own : reference;
}

static void await_build(gt_runner *runner)
{
    gt_builder_await(((manifest_runner *)runner)->builder);
}

static void end_builds(gt_runner *runner)
{
    gt_builder_abandon(((manifest_runner *)runner)->builder);
}

static void unload_modules(manifest_runner *self)
{
    (void)self->device->backend->wait_device();
    for (size_t i = 0; i < self->module_count; ++i) {
        gt_module_unload(self->device, &self->modules[i]);
    }
    gt_arena_free(&self->module_arena);
    self->loaded = (gt_point_map){.arena = &self->module_arena};
    self->modules = NULL;
    self->module_count = 0;
}

static bool use(manifest_runner *self, const gt_unit *unit, const gt_point *point,
                gt_module *module, gt_verdict *verdict)
{
    const gt_manifest *manifest = self->manifest;
    gt_error error;
    gt_arena arena = {0};
    const bool loaded =
        module->function ||
        gt_module_load(self->device, gt_builder_path(self->builder, &arena, unit), module, verdict);
    gt_arena_free(&arena);
    if (!loaded) {
        return false;
    }
    if (!gt_call_of(&self->instance, unit->reference ? &manifest->reference : &manifest->kernel,
                    point, &self->call, &error)) {
        return GT_REJECT(verdict, GT_OUTCOME_EXCLUDED, "%s", basename(error.message));
    }
    self->module = module;
    self->point = *point;
    return gt_module_admits(self->device, module, &self->call, verdict);
}

/* An incumbent or another model's finalist comes here without having been through `allows`. */
static bool select_point(gt_runner *runner, const gt_point *point, gt_verdict *verdict)
{
    manifest_runner *self = (manifest_runner *)runner;
    const gt_unit unit = gt_unit_of(self->manifest, self->instance.variant, false, point);
    const gt_expression *broken = NULL;
    gt_error error;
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
    return use(self, &unit, point, &self->modules[number], verdict);
}

static gt_status launch_plainly(void *runner)
{
    manifest_runner *self = runner;
    return gt_module_launch(self->device, self->module, &self->call);
}

static gt_status launch(gt_runner *runner)
{
    const manifest_runner *self = (manifest_runner *)runner;
    return self->launcher
               ? self->launcher->launch(&(gt_candidate_call){
                     self->device, self->module, &self->instance, &self->call, &self->point})
               : launch_plainly(runner);
}

static gt_status reset(gt_runner *runner, gt_setup setup)
{
    return gt_workspace_reset(&((manifest_runner *)runner)->workspace, setup);
}

static bool verify(gt_runner *runner, gt_verdict *verdict)
{
    return gt_launched(gt_workspace_expect(&((manifest_runner *)runner)->workspace), verdict);
}

static gt_status restore(gt_runner *runner)
{
    return gt_workspace_restore(&((manifest_runner *)runner)->workspace);
}

static gt_status expect_inputs(gt_runner *runner)
{
    return gt_workspace_expect_inputs(&((manifest_runner *)runner)->workspace);
}

static void release(gt_runner *runner)
{
    manifest_runner *self = (manifest_runner *)runner;
    runner->buffers = (gt_buffers){0};
    gt_workspace_close(&self->workspace);
    unload_modules(self);
}

static bool prepare(gt_runner *runner, gt_device *device, size_t problem, gt_error *error)
{
    manifest_runner *self = (manifest_runner *)runner;
    const gt_manifest *manifest = self->manifest;
    self->device = device;
    release(runner);
    if (!gt_instance_of(manifest, &device->info, problem, &self->instance, error) ||
        !gt_workspace_open(&self->workspace, device, &self->instance, error)) {
        return false;
    }
    for (size_t i = 0; i < manifest->argument_count; ++i) {
        self->call.arguments[i].pointer = self->workspace.operands[i].buffer.data;
    }
    runner->buffers = (gt_buffers){self->workspace.buffers, self->workspace.buffer_count};
    runner->changes_input = self->workspace.changes_input;
    if (device->sanitized) { /* a fault of the reference would be taken for the candidate's */
        return true;
    }
    const gt_point *baseline = &manifest->variants[self->instance.variant].baseline;
    const gt_unit unit =
        gt_unit_of(manifest, self->instance.variant, manifest->reference.name != NULL, baseline);
    gt_module reference = {0};
    gt_verdict verdict = {0};
    const bool learnt =
        use(self, &unit, baseline, &reference, &verdict)
            ? gt_learn_expected(&self->workspace, launch_plainly, runner, error)
            : GT_FAIL(error, GT_EXIT_SYSTEM, "cannot run %s: %s",
                      unit.reference ? "the reference" : "the default", verdict.detail);
    gt_module_unload(device, &reference);
    self->module = NULL;
    return learnt;
}

gt_runner *gt_manifest_runner(gt_arena *arena, const gt_manifest *manifest,
                              const gt_launcher *launcher)
{
    static const gt_runner_ops ops = {.begin = begin,
                                      .end = end,
                                      .plan = plan,
                                      .allows = allows,
                                      .list_sources = list_sources,
                                      .build = build,
                                      .await_build = await_build,
                                      .end_builds = end_builds,
                                      .prepare = prepare,
                                      .select = select_point,
                                      .launch = launch,
                                      .reset = reset,
                                      .verify = verify,
                                      .restore = restore,
                                      .expect_inputs = expect_inputs,
                                      .release = release};
    manifest_runner *self = GT_NEW(arena, manifest_runner, 1);
    self->runner = (gt_runner){&ops, &manifest->description, .built_in = launcher != NULL};
    self->launcher = launcher;
    self->manifest = manifest;
    return &self->runner;
}
