/* In the parent: plans a manifest's cases, and has its candidates built. */
#include "runners/manifest/trial.h"

#include <string.h>

typedef gt_manifest_runner_state manifest_runner;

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
    *beyond = gt_is_launched(instance, &instance->manifest->kernel) &&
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

static bool may_allow(gt_runner *runner, size_t problem, const gt_point *least,
                      const gt_point *most, size_t axis)
{
    return gt_constraints_may_hold(&((manifest_runner *)runner)->instances[problem], least, most,
                                   axis);
}

static double work_of(gt_runner *runner, size_t problem, const gt_point *point)
{
    gt_instance *instance = &((manifest_runner *)runner)->instances[problem];
    (void)try_call(instance, point, &(bool){false}, &(gt_error){0});
    return instance->work;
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
    for (gt_role role = GT_CANDIDATE; role <= GT_REFERENCE && strcmp(device->backend, "host") != 0;
         ++role) {
        const gt_entry *entry = gt_entry_for(manifest, role);
        if (entry->name && !entry->is_function && !(entry->grid->root && entry->block->root)) {
            return GT_FAIL(error, GT_EXIT_INPUT,
                           "%s: a launch on a GPU needs \"grid\" and \"block\". Name a host "
                           "function under \"function\"",
                           manifest->path);
        }
    }
    for (size_t i = 0; i < manifest->description.head.parameter_count; ++i) {
        result->axes[i] =
            (gt_axis){manifest->tunables[i].values, manifest->tunables[i].count, false};
    }
    uint64_t *couplings = GT_NEW(arena, uint64_t, manifest->constraint_count);
    for (size_t i = 0; i < manifest->constraint_count; ++i) {
        couplings[i] = manifest->constraints[i].uses;
    }
    result->couplings = (gt_couplings){couplings, manifest->constraint_count};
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

static void name_compiler(gt_runner *runner, gt_arena *arena, gt_record *record)
{
    const manifest_runner *self = (manifest_runner *)runner;
    const gt_toolchain *toolchain = gt_builder_toolchain(self->builder, GT_CANDIDATE);
    const gt_paths flags = self->manifest->flags[toolchain->kind];
    record->compiler = gt_arena_copy(arena, toolchain->version);
    record->flags = gt_usual_flags(toolchain);
    for (size_t i = 0; i < flags.count; ++i) {
        record->flags =
            gt_arena_printf(arena, "%s %s", record->flags, without_folders(arena, flags.items[i]));
    }
}

/* A candidate is not ready until what checks it is. */
static gt_build build(gt_runner *runner, size_t problem, const gt_point *point, const char **log)
{
    const manifest_runner *self = (manifest_runner *)runner;
    const gt_manifest *manifest = self->manifest;
    const size_t variant = problem / manifest->size_count;
    const gt_point points[GT_ROLES] = {*point, gt_reference_point(manifest, variant, point),
                                       manifest->variants[variant].baseline};
    gt_build state = GT_BUILD_READY;
    for (gt_role role = 0; role < GT_ROLES && state != GT_BUILD_FAILED; ++role) {
        const gt_unit unit = gt_unit_of(manifest, variant, role, &points[role]);
        const gt_build built = gt_entry_for(manifest, role)->name
                                   ? gt_builder_build(self->builder, &unit, log)
                                   : GT_BUILD_READY;
        state = built == GT_BUILD_READY ? state : built;
    }
    return state;
}

static void await_build(gt_runner *runner)
{
    gt_builder_await(((manifest_runner *)runner)->builder);
}

static void end_builds(gt_runner *runner)
{
    gt_builder_abandon(((manifest_runner *)runner)->builder);
}

gt_runner *gt_manifest_runner(gt_arena *arena, const gt_manifest *manifest,
                              const gt_launcher *launcher)
{
    gt_runner_ops *ops = GT_NEW(arena, gt_runner_ops, 1);
    *ops = (gt_runner_ops){.begin = begin,
                           .end = end,
                           .plan = plan,
                           .allows = allows,
                           .may_allow = may_allow,
                           .work = gt_parameters_in(&manifest->work) ? work_of : NULL,
                           .list_sources = list_sources,
                           .name_compiler = name_compiler,
                           .build = build,
                           .await_build = await_build,
                           .end_builds = end_builds};
    gt_add_trial_ops(ops);
    manifest_runner *self = GT_NEW(arena, manifest_runner, 1);
    self->runner = (gt_runner){ops, &manifest->description, .built_in = launcher != NULL};
    self->launcher = launcher;
    self->manifest = manifest;
    return &self->runner;
}
