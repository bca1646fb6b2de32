#include "runners/library/defaults.h"

#include "random/generator.h"

#include <string.h>
#include <unistd.h>

#define QUOTE(text) #text
#define TEXT_OF(macro) QUOTE(macro)
#define NAME_OF(enumerator, name) #name,

static const size_t limit_bytes = (size_t)1 << 20;
static const char *const generators[] = {GT_ALL_ENGINES(NAME_OF) NULL};
static const char *const parameter_names[] = {"block_size", "grid_size", "per_cu", "substreams",
                                              NULL};

/* Times the compute units of any device, this stays a grid that can be launched. */
#define MAX_GRID_SIZE_PER_CU 65536

void gt_set_generator_parameters(gt_record *record, size_t count)
{
    record->parameter_count = count;
    for (size_t i = 0; i < count; i++) {
        record->parameters[i] = (gt_parameter){.name = parameter_names[i]};
    }
}

gt_engine_kernels gt_kernels_named(const char *generator)
{
    gt_engine_kernels kernels = {0};
    for (int engine = 0; engine < GT_ALL_ENGINE_COUNT; engine++) {
        if (strcmp(generator, generators[engine]) == 0) {
            gt_describe_engine((gt_engine)engine, &gt_host_backend, &kernels);
        }
    }
    return kernels;
}

const char *gt_generator_point_fault(const char *generator, const gt_point *point,
                                     size_t *parameter)
{
    const int64_t block_size = point->values[GT_BLOCK_SIZE];
    const int64_t grid_size = point->values[GT_GRID_SIZE];
    const int64_t per_cu = point->values[GT_PER_CU];
    const int64_t substreams = point->values[GT_SUBSTREAMS];
    *parameter = GT_BLOCK_SIZE;
    if (block_size < 1 || block_size > GT_MAX_BLOCK_SIZE || block_size % GT_BLOCK_SIZE_STEP) {
        return "block_size must be a multiple of " TEXT_OF(GT_BLOCK_SIZE_STEP) ", up to " TEXT_OF(
            GT_MAX_BLOCK_SIZE);
    }
    *parameter = GT_GRID_SIZE;
    if (grid_size < 1 || grid_size > (per_cu ? MAX_GRID_SIZE_PER_CU : GT_MAX_GRID_SIZE)) {
        return "grid_size must be from 1 to " TEXT_OF(GT_MAX_GRID_SIZE) ", or to " TEXT_OF(
            MAX_GRID_SIZE_PER_CU) " with per_cu";
    }
    *parameter = GT_PER_CU;
    if (per_cu != 0 && per_cu != 1) {
        return "per_cu must be 0 or 1";
    }
    *parameter = GT_SUBSTREAMS;
    if (substreams != 0 && !gt_kernels_named(generator).has_substreams) {
        return "this generator has no substreams";
    }
    return substreams < 0 || substreams == 3 || substreams > 4 ? "substreams must be 1, 2 or 4"
                                                               : NULL;
}

static bool read_our_point(const gt_json *json, const char *generator, json_t *entry,
                           gt_point *point)
{
    if (!gt_json_known_keys(json, entry, parameter_names)) {
        return false;
    }
    for (size_t i = 0; i < GT_GENERATOR_PARAMETER_COUNT; i++) {
        const json_t *value = json_object_get(entry, parameter_names[i]);
        if (i == GT_PER_CU && json_is_boolean(value)) {
            point->values[i] = json_is_true(value);
        } else if ((value || i <= GT_GRID_SIZE) &&
                   !gt_json_integer(json, entry, parameter_names[i], INT64_MIN, INT64_MAX,
                                    &point->values[i])) {
            return false;
        }
    }
    size_t at = 0;
    const char *fault = gt_generator_point_fault(generator, point, &at);
    return !fault || GT_JSON_FAIL(json, entry, parameter_names[at], "found %lld, but %s",
                                  (long long)point->values[at], fault);
}

static bool read_rocrand_point(const gt_json *json, json_t *entry, gt_point *point)
{
    static const char *const keys[] = {"block_size", "grid_size", NULL};
    return gt_json_known_keys(json, entry, keys) &&
           gt_json_integer(json, entry, keys[GT_BLOCK_SIZE], 1, GT_MAX_BLOCK_SIZE,
                           &point->values[GT_BLOCK_SIZE]) &&
           gt_json_integer(json, entry, keys[GT_GRID_SIZE], 1, GT_MAX_GRID_SIZE,
                           &point->values[GT_GRID_SIZE]);
}

bool gt_defaults_from_json(gt_arena *arena, const gt_json *json, gt_layout layout,
                           gt_defaults *defaults)
{
    const bool ours = layout != GT_LAYOUT_ROCRAND;
    *defaults = (gt_defaults){.path = gt_arena_copy(arena, json->path)};
    if (!json_is_object(json->root)) {
        return GT_JSON_FAIL(json, json->root, NULL, "expected an object of generators");
    }
    if (ours && !gt_json_known_keys(json, json->root, generators)) {
        return false;
    }
    for (void *i = json_object_iter(json->root); i; i = json_object_iter_next(json->root, i)) {
        gt_default entry = {.kernel = gt_arena_copy(arena, json_object_iter_key(i))};
        if (!gt_is_name(entry.kernel)) {
            return GT_JSON_FAIL(json, json->root, entry.kernel, "not the name of a generator");
        }
        json_t *object = gt_json_member(json, json->root, entry.kernel, JSON_OBJECT);
        if (!object || !(ours ? read_our_point(json, entry.kernel, object, &entry.point)
                              : read_rocrand_point(json, object, &entry.point))) {
            return false;
        }
        GT_APPEND(arena, defaults->entries, defaults->count, entry);
    }
    return true;
}

static bool read_file(gt_arena *arena, const char *path, gt_layout layout, gt_defaults *defaults,
                      gt_error *error)
{
    gt_json json;
    if (!gt_json_open(&json, path, limit_bytes, error)) {
        return false;
    }
    const bool ok = gt_defaults_from_json(arena, &json, layout, defaults);
    gt_json_close(&json);
    return ok;
}

bool gt_defaults_read(gt_arena *arena, const char *path, gt_layout layout, gt_defaults *defaults,
                      gt_error *error)
{
    static const char name[] = "defaults.json";
    const char *shipped_path = gt_shipped_path(arena, name);
    if (!path) {
        path = access(name, F_OK) == 0 ? name : shipped_path;
    }
    if (!read_file(arena, path, layout, defaults, error)) {
        return false;
    }
    if (layout == GT_LAYOUT_ROCRAND) {
        return true;
    }
    gt_defaults shipped = {0};
    if (defaults->count < GT_ALL_ENGINE_COUNT &&
        !read_file(arena, shipped_path, layout, &shipped, error)) {
        return false;
    }
    gt_default *entries = GT_NEW(arena, gt_default, GT_ALL_ENGINE_COUNT);
    for (size_t i = 0; i < GT_ALL_ENGINE_COUNT; i++) {
        const gt_point *point = gt_defaults_find(defaults, generators[i]);
        point = point ? point : gt_defaults_find(&shipped, generators[i]);
        if (!point) {
            return GT_FAIL(error, GT_EXIT_INPUT, "%s: \"%s\" is missing", path, generators[i]);
        }
        entries[i] = (gt_default){generators[i], *point};
    }
    defaults->entries = entries;
    defaults->count = GT_ALL_ENGINE_COUNT;
    return true;
}

const gt_point *gt_defaults_find(const gt_defaults *defaults, const char *kernel)
{
    for (size_t i = 0; i < defaults->count; i++) {
        if (strcmp(defaults->entries[i].kernel, kernel) == 0) {
            return &defaults->entries[i].point;
        }
    }
    return NULL;
}
