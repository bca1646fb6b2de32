/* Reads what is called: the tuned kernel or function, its reference and its judge. */
#include "runners/manifest/reader.h"

#include <string.h>

static bool read_dimensions(const gt_reader *reader, gt_spot spot, gt_expression dimensions[3])
{
    if (!spot.value) {
        return true;
    }
    memset(dimensions, 0, 3 * sizeof *dimensions);
    if (!json_is_array(spot.value)) {
        return gt_read_expression(reader, spot, reader->symbols.count, dimensions);
    }
    bool read = gt_read_container(reader, spot, JSON_ARRAY, 1, 3);
    for (size_t i = 0; read && i < json_array_size(spot.value); ++i) {
        read = gt_read_expression(reader, gt_item(spot, i), reader->symbols.count, &dimensions[i]);
    }
    return read;
}

static bool read_sources(const gt_reader *reader, json_t *object, gt_entry *entry)
{
    const gt_spot sources = gt_member(object, "source");
    entry->place = gt_place_of(reader, sources);
    for (size_t kind = 0; sources.value && kind < GT_TARGET_KINDS; ++kind) {
        gt_spot source;
        entry->sources[kind] = NULL;
        if (!gt_for_target(reader, sources, kind, &source) ||
            (source.value && !gt_read_path(reader, source, &entry->sources[kind]))) {
            return false;
        }
    }
    return true;
}

/* `keys` ends in NULL. */
static bool refuse_any(const gt_reader *reader, json_t *object, const char *const *keys,
                       const char *why)
{
    while (*keys && !json_object_get(object, *keys)) {
        ++keys;
    }
    return !*keys || GT_SPOT_FAIL(reader, gt_member(object, *keys), "%s", why);
}

static bool read_function(const gt_reader *reader, json_t *object, gt_entry *entry)
{
    static const char *const of_kernels[] = {"grid", "block", "shared_bytes", NULL};
    const gt_spot set_up = gt_member(object, "set_up");
    const gt_spot tear_down = gt_member(object, "tear_down");
    return refuse_any(reader, object, (const char *[]){"entry", NULL},
                      "give either an \"entry\" or a \"function\"") &&
           refuse_any(reader, object, of_kernels, "a function makes its own launches") &&
           gt_read_text(reader, gt_member(object, "function"), &entry->name) &&
           (!set_up.value || gt_read_text(reader, set_up, &entry->set_up)) &&
           (!tear_down.value || gt_read_text(reader, tear_down, &entry->tear_down));
}

/* What the object leaves out of a kernel's launch stays as it is in `entry`. */
static bool read_entry(const gt_reader *reader, json_t *object, gt_entry *entry)
{
    static const char *const of_functions[] = {"set_up", "tear_down", NULL};
    const gt_spot shared = gt_member(object, "shared_bytes");
    entry->is_function = json_object_get(object, "function") != NULL;
    entry->set_up = entry->tear_down = NULL;
    if (!read_sources(reader, object, entry)) {
        return false;
    }
    if (entry->is_function && entry == &reader->manifest->kernel &&
        reader->manifest->chooses_compiler && reader->manifest->compiler == GT_BY_RUNTIME) {
        return GT_SPOT_FAIL(reader, gt_member(object, "compiler"),
                            "a \"function\" needs the vendor's compiler");
    }
    if (entry->is_function) {
        return read_function(reader, object, entry);
    }
    return refuse_any(reader, object, of_functions, "only a \"function\" can have this") &&
           gt_read_text(reader, gt_member(object, "entry"), &entry->name) &&
           read_dimensions(reader, gt_member(object, "grid"), entry->grid) &&
           read_dimensions(reader, gt_member(object, "block"), entry->block) &&
           (!shared.value ||
            gt_read_expression(reader, shared, reader->symbols.count, &entry->shared_bytes));
}

static bool read_other_entry(const gt_reader *reader, gt_spot spot, const char *const *keys,
                             gt_entry *entry)
{
    *entry = reader->manifest->kernel;
    return gt_read_container(reader, spot, JSON_OBJECT, 0, SIZE_MAX) &&
           gt_json_known_keys(reader->json, spot.value, keys) &&
           read_entry(reader, spot.value, entry);
}

static bool read_judge(const gt_reader *reader, gt_spot spot)
{
    static const char *const keys[] = {"source", "function", "values", NULL};
    gt_manifest *manifest = reader->manifest;
    const gt_spot values = gt_member(spot.value, "values");
    bool read = gt_read_container(reader, spot, JSON_OBJECT, 0, SIZE_MAX) &&
                gt_json_member(reader->json, spot.value, "function", JSON_STRING) &&
                read_other_entry(reader, spot, keys, &manifest->judge) &&
                gt_read_container(reader, values, JSON_ARRAY, 0, GT_MAX_JUDGE_VALUES);
    for (size_t i = 0; read && i < json_array_size(values.value); ++i) {
        read = gt_read_expression(reader, gt_item(values, i), reader->symbols.count,
                                  &manifest->judge_values[manifest->judge_value_count++]);
    }
    return read;
}

/* The default's output is no standard for a candidate whose own is meant to differ. */
static bool has_a_standard(const gt_reader *reader)
{
    static const char remedy[] =
        "so the default's output cannot check it; give a \"reference\" or a \"judge\"";
    const gt_manifest *manifest = reader->manifest;
    json_t *parameters = json_object_get(reader->json->root, "parameters");
    if (manifest->reference.name || manifest->judge.name) {
        return true;
    }
    for (size_t i = 0; i < manifest->argument_count; ++i) {
        const gt_argument *argument = &manifest->arguments[i];
        if (gt_is_output(argument) && gt_parameters_in(&argument->count)) {
            return GT_FAIL(reader->json->error, GT_EXIT_INPUT, "%sit depends on a parameter, %s",
                           argument->count.place, remedy);
        }
    }
    for (void *at = json_object_iter(parameters); at; at = json_object_iter_next(parameters, at)) {
        const gt_spot changes = gt_member(json_object_iter_value(at), "changes_output");
        if (json_is_true(changes.value)) {
            return GT_SPOT_FAIL(reader, changes, "each value has its own output, %s", remedy);
        }
    }
    return true;
}

bool gt_read_entries(const gt_reader *reader)
{
    static const char *const reference_keys[] = {"source", "entry",        "grid",
                                                 "block",  "shared_bytes", "function",
                                                 "set_up", "tear_down",    NULL};
    gt_manifest *manifest = reader->manifest;
    json_t *root = reader->json->root;
    if (!json_object_get(root, "source")) {
        return GT_JSON_FAIL(reader->json, root, NULL, "\"source\" is missing");
    }
    const gt_spot reference = gt_member(root, "reference");
    const gt_spot judge = gt_member(root, "judge");
    return read_entry(reader, root, &manifest->kernel) &&
           (!reference.value ||
            read_other_entry(reader, reference, reference_keys, &manifest->reference)) &&
           (!judge.value || read_judge(reader, judge)) && has_a_standard(reader);
}
