/* A manifest as a description. */
#include "runners/manifest/call.h"

#include <string.h>

static bool is_listed(const gt_tunable *tunable, int64_t value)
{
    size_t i = 0;
    while (i < tunable->count && tunable->values[i] != value) {
        ++i;
    }
    return i < tunable->count;
}

/* Where results do not have a limit of the device, it is taken to rule nothing out. */
static gt_device_info device_of(const gt_record *record)
{
    return (gt_device_info){
        .backend = record->backend,
        .compute_units = record->compute_units,
        .max_block_size = record->max_block_size ? record->max_block_size : 1024,
        .max_threads_per_cu = record->max_block_size ? record->max_threads_per_cu : 1U << 20,
        .max_shared_bytes = record->max_block_size ? record->max_shared_bytes : 1U << 30};
}

static const char *objection(const gt_description *description, const gt_record *record,
                             const gt_case *measured, const gt_point *point)
{
    const gt_manifest *manifest = gt_manifest_of(description);
    const gt_variant_default *variant = gt_variant_named(description, measured->variant);
    /* Under this very manifest, a value that it does not list was asked for with --values. */
    const bool edited = strcmp(record->source_hash, description->head.source_hash) != 0;
    for (size_t i = 0; edited && i < description->head.parameter_count; ++i) {
        if (point->values[i] != variant->baseline.values[i] &&
            !is_listed(&manifest->tunables[i], point->values[i])) {
            return "they have a value that is no longer listed";
        }
    }
    if (!edited || manifest->constraint_count == 0) {
        return NULL;
    }
    size_t problem = (size_t)(variant - description->variants) * manifest->size_count;
    while (strcmp(manifest->sizes[problem % manifest->size_count].name, measured->size_class) !=
           0) {
        ++problem;
    }
    const gt_device_info device = device_of(record);
    const gt_expression *broken = NULL;
    gt_instance instance;
    gt_error error;
    return gt_instance_variables(manifest, &device, problem, &instance, &error) &&
                   gt_find_broken_constraint(&instance, point, &broken, &error) && !broken
               ? NULL
               : "they break a constraint";
}

void gt_describe_manifest(gt_arena *arena, gt_manifest *manifest)
{
    gt_description *description = &manifest->description;
    description->head.origin = "manifest";
    description->path = gt_full_path(arena, NULL, manifest->path);
    description->layout = GT_LAYOUT_MACROS;
    description->objection = objection;
    description->context = manifest;
    gt_list_conditions(arena, manifest);
    for (size_t i = 0; i < manifest->variant_count; ++i) {
        GT_APPEND(arena, description->variants, description->variant_count,
                  (gt_variant_default){manifest->variants[i].name, manifest->variants[i].baseline,
                                       false});
    }
    for (size_t i = 0; i < manifest->size_count; ++i) {
        GT_APPEND(arena, description->classes, description->class_count,
                  (gt_declared_class){.name = manifest->sizes[i].name});
    }
}
