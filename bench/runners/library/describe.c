#include "runners/library/describe.h"
#include "random/generator.h"
#include "runners/library/defaults.h"
#include "runners/library/primitives.h"
#include "runners/library/space.h"
#include "runners/manifest/runner.h"

static const char *objection(const gt_description *description, const gt_record *record,
                             const gt_case *measured, const gt_point *point)
{
    (void)record;
    (void)measured;
    return gt_generator_point_fault(description->head.kernel, point, &(size_t){0});
}

static gt_description *describe_generator(gt_arena *arena, gt_engine engine,
                                          const gt_point *baseline, gt_source_tree *tree)
{
    gt_description *description = GT_NEW(arena, gt_description, 1);
    *description = (gt_description){.head = {.kernel = gt_any_engine_name(engine),
                                             .origin = "library",
                                             .declared_in = GT_BUILT_IN,
                                             .source_hash = "",
                                             .work_unit = "bytes"},
                                    .layout = GT_LAYOUT_SELECTOR,
                                    .variants = GT_NEW(arena, gt_variant_default, GT_OUTPUT_COUNT),
                                    .classes = gt_generator_classes,
                                    .class_count = GT_SIZE_CLASS_COUNT,
                                    .tree = tree,
                                    .objection = objection};
    gt_set_generator_parameters(&description->head, GT_GENERATOR_PARAMETER_COUNT);
    gt_engine_kernels kernels;
    gt_describe_engine(engine, &gt_host_backend, &kernels);
    for (gt_output output = 0; output < GT_OUTPUT_COUNT; ++output) {
        if (kernels.kernels[output][0].entry) {
            description->variants[description->variant_count++] =
                (gt_variant_default){gt_output_name(output), *baseline, false};
        }
    }
    return description;
}

gt_description *gt_describe_manifest_at(gt_arena *arena, const char *path, gt_error *error)
{
    gt_manifest *manifest = GT_NEW(arena, gt_manifest, 1);
    const gt_launcher *launcher = NULL;
    if (!gt_manifest_read(arena, path, manifest, error) ||
        !gt_find_primitive_launcher(manifest, &launcher, error)) {
        return NULL;
    }
    gt_description *description = &manifest->description;
    description->runner = gt_manifest_runner(arena, manifest, launcher);
    if (launcher) {
        description->path = NULL;
        description->head.declared_in = GT_BUILT_IN;
    }
    return description;
}

bool gt_describe_library(gt_arena *arena, const char *defaults_path, gt_sizes sizes,
                         gt_descriptions *kernels, gt_error *error)
{
    const char *lib = gt_full_path(arena, NULL, gt_shipped_path(arena, "lib"));
    gt_source_tree *tree = gt_source_tree_at(arena, lib);
    gt_defaults defaults;
    tree->project = lib;
    if (!gt_defaults_read(arena, defaults_path, GT_LAYOUT_SELECTOR, &defaults, error)) {
        return false;
    }
    for (gt_engine engine = 0; (int)engine < GT_ALL_ENGINE_COUNT; ++engine) {
        gt_description *generator =
            describe_generator(arena, engine, &defaults.entries[engine].point, tree);
        generator->runner = gt_generator_runner(arena, generator, engine, sizes);
        gt_descriptions_add(arena, kernels, generator);
    }
    for (size_t i = 0; gt_primitive_name(i); ++i) {
        gt_description *primitive = gt_describe_manifest_at(
            arena,
            gt_arena_printf(arena, "%s/primitives/tuning/%s.json", lib, gt_primitive_name(i)),
            error);
        if (!primitive) {
            return false;
        }
        gt_descriptions_add(arena, kernels, primitive);
    }
    return true;
}
