#include "runners/manifest/reader.h"

#include <string.h>

const gt_element *gt_argument_type(const gt_argument *argument, const gt_variant *variant)
{
    return argument->type ? argument->type : variant->types[argument->type_setting];
}

static bool read_type(const gt_reader *reader, gt_spot spot, gt_argument *argument)
{
    const gt_manifest *manifest = reader->manifest;
    const char *name = NULL;
    if (!gt_read_text(reader, spot, &name)) {
        return false;
    }
    for (size_t i = 0; i < manifest->setting_count; ++i) {
        if (manifest->variants->types[i] && strcmp(manifest->setting_names[i], name) == 0) {
            argument->type_setting = i;
            return true;
        }
    }
    argument->type = gt_element_named(name);
    return argument->type ||
           GT_SPOT_FAIL(reader, spot,
                        "'%.64s' is neither a type of the variants nor one of " GT_ELEMENT_NAMES,
                        name);
}

static const gt_parameter *real_parameter_named(const gt_manifest *manifest, const char *name)
{
    const gt_record *head = &manifest->description.head;
    for (size_t i = 0; name && i < head->parameter_count; ++i) {
        if (manifest->tunables[i].is_real && strcmp(head->parameters[i].name, name) == 0) {
            return &head->parameters[i];
        }
    }
    return NULL;
}

/* A variable that holds one value is a buffer of one element. */
static bool read_scalar(const gt_reader *reader, json_t *object, bool variable,
                        gt_argument *argument)
{
    const gt_spot value = gt_member(object, "value");
    argument->access = variable ? GT_READ : GT_SCALAR;
    argument->has_value = true;
    argument->real = json_real_value(value.value);
    argument->real_parameter =
        variable ? NULL : real_parameter_named(reader->manifest, json_string_value(value.value));
    const bool real = json_is_real(value.value) || argument->real_parameter;
    for (size_t i = 0; i < reader->manifest->variant_count; ++i) {
        const gt_element *type = gt_argument_type(argument, &reader->manifest->variants[i]);
        if (!gt_is_floating(type) && real) {
            return GT_SPOT_FAIL(reader, value, "%s takes only integers", type->name);
        }
    }
    return real ||
           gt_read_value(reader, value, variable ? reader->case_symbols : reader->symbols.count,
                         &argument->value);
}

static bool holds(const gt_element *type, const json_t *end)
{
    const double value = json_number_value(end);
    if (gt_is_floating(type)) {
        const double most = type->kind == GT_FLOATING && type->bytes == 2 ? 65504 : 0x1.fffffep127;
        return json_is_number(end) && (type->bytes == 8 || (value >= -most && value <= most));
    }
    const int64_t integer = json_integer_value(end);
    return json_is_integer(end) && integer >= gt_element_least(type) &&
           integer <= gt_element_most(type);
}

static bool read_range(const gt_reader *reader, gt_spot range, gt_argument *argument)
{
    argument->has_range = range.value != NULL;
    if (!argument->has_range) {
        argument->range[1] = 1;
        return true;
    }
    if (!argument->random) {
        return GT_SPOT_FAIL(reader, range, "a range needs \"fill\": \"random\"");
    }
    if (!gt_read_container(reader, range, JSON_ARRAY, 2, 2)) {
        return false;
    }
    for (size_t end = 0; end < 2; ++end) {
        const gt_spot spot = gt_item(range, end);
        argument->range[end] = json_number_value(spot.value);
        argument->integer_range[end] = json_integer_value(spot.value);
        for (size_t i = 0; i < reader->manifest->variant_count; ++i) {
            const gt_element *type = gt_argument_type(argument, &reader->manifest->variants[i]);
            if (!holds(type, spot.value)) {
                return GT_SPOT_FAIL(reader, spot, "this is not a value of %s", type->name);
            }
        }
    }
    return argument->range[0] <= argument->range[1] ||
           GT_SPOT_FAIL(reader, range, "the lower end must come first");
}

static bool read_bound(const gt_reader *reader, gt_spot spot, double *bound)
{
    *bound = json_number_value(spot.value);
    return !spot.value || (json_is_number(spot.value) && *bound >= 0) ||
           GT_SPOT_FAIL(reader, spot, "expected a number that is not negative");
}

static bool read_tolerance(const gt_reader *reader, gt_spot spot, gt_argument *argument)
{
    static const char *const keys[] = {"absolute", "relative", NULL};
    return !spot.value ||
           (gt_read_container(reader, spot, JSON_OBJECT, 0, SIZE_MAX) &&
            gt_json_known_keys(reader->json, spot.value, keys) &&
            read_bound(reader, gt_member(spot.value, "absolute"), &argument->absolute_tolerance) &&
            read_bound(reader, gt_member(spot.value, "relative"), &argument->relative_tolerance));
}

static bool read_data_file(const gt_reader *reader, gt_spot spot, gt_data_file *file)
{
    file->place = spot.value ? gt_place_of(reader, spot) : NULL;
    if (!spot.value || !gt_read_path(reader, spot, &file->path)) {
        return !spot.value;
    }
    gt_paths *data = &reader->manifest->description.tree->data_files;
    GT_APPEND(reader->arena, data->items, data->count,
              gt_full_path(reader->arena, NULL, file->path));
    return true;
}

static bool refuse(const gt_reader *reader, json_t *object, const char *key, const char *why)
{
    return !json_object_get(object, key) || GT_SPOT_FAIL(reader, gt_member(object, key), "%s", why);
}

static bool read_buffer(const gt_reader *reader, json_t *object, gt_argument *argument)
{
    static const char *const accesses[] = {"read", "write", "update", "scratch", NULL};
    static const char *const fills[] = {"zero", "random", NULL};
    static const char unchecked[] = "only a buffer whose access is write or update is compared";
    static const char poisoned[] = "a buffer whose access is write starts poisoned; use update";
    static const char varies[] = "a file cannot serve a count that depends on a parameter";
    const gt_spot access = gt_member(object, "access");
    const gt_spot fill = gt_member(object, "fill");
    size_t accessed = GT_READ;
    size_t filled = 0;
    if ((access.value && !gt_read_choice(reader, access, accesses, &accessed)) ||
        (fill.value && !gt_read_choice(reader, fill, fills, &filled))) {
        return false;
    }
    argument->access = (gt_access)accessed;
    argument->random = filled == 1;
    return (gt_is_output(argument) || (refuse(reader, object, "expected", unchecked) &&
                                       refuse(reader, object, "tolerance", unchecked))) &&
           (accessed != GT_WRITE || (refuse(reader, object, "fill", poisoned) &&
                                     refuse(reader, object, "file", poisoned))) &&
           (!fill.value || refuse(reader, object, "file", "give either a fill or a file")) &&
           gt_read_expression(reader, gt_member(object, "count"), reader->symbols.count,
                              &argument->count) &&
           (!gt_parameters_in(&argument->count) || (refuse(reader, object, "file", varies) &&
                                                    refuse(reader, object, "expected", varies))) &&
           read_range(reader, gt_member(object, "range"), argument) &&
           read_data_file(reader, gt_member(object, "file"), &argument->contents) &&
           read_data_file(reader, gt_member(object, "expected"), &argument->expected) &&
           read_tolerance(reader, gt_member(object, "tolerance"), argument);
}

static bool read_argument(const gt_reader *reader, gt_spot spot, bool variable,
                          gt_argument *argument)
{
    static const char *const scalar_keys[] = {"name", "type", "value", NULL};
    static const char *const buffer_keys[] = {"name",      "type",  "count", "access",
                                              "fill",      "range", "file",  "expected",
                                              "tolerance", "value", NULL};
    const json_t *value = json_object_get(spot.value, "value");
    const gt_spot name = gt_member(spot.value, "name");
    argument->place = gt_place_of(reader, spot);
    if (!gt_read_container(reader, spot, JSON_OBJECT, 0, SIZE_MAX) ||
        !gt_json_known_keys(reader->json, spot.value, value ? scalar_keys : buffer_keys) ||
        !gt_read_text(reader, name, &argument->name)) {
        return false;
    }
    const gt_paths parts = gt_split(reader->arena, argument->name, variable ? ":" : "");
    for (size_t i = 0; i < parts.count; ++i) {
        if (!gt_check_name(reader, name, parts.items[i], false)) {
            return false;
        }
    }
    if (json_is_null(value) && !variable) {
        argument->access = GT_NULL;
        argument->type = gt_element_named("u8");
        return true;
    }
    return read_type(reader, gt_member(spot.value, "type"), argument) &&
           (value ? read_scalar(reader, spot.value, variable, argument)
                  : read_buffer(reader, spot.value, argument));
}

bool gt_read_arguments(gt_reader *reader)
{
    gt_manifest *manifest = reader->manifest;
    const gt_spot list = gt_member(reader->json->root, "arguments");
    const gt_spot variables = gt_member(reader->json->root, "variables");
    const size_t passed = manifest->passed_count = json_array_size(list.value);
    if (!gt_json_member(reader->json, list.parent, list.key, JSON_ARRAY) ||
        !gt_read_container(reader, list, JSON_ARRAY, !variables.value, GT_MAX_ARGUMENTS) ||
        !gt_read_container(reader, variables, JSON_ARRAY, 0, GT_MAX_ARGUMENTS - passed)) {
        return false;
    }
    manifest->argument_count = passed + json_array_size(variables.value);
    manifest->arguments = GT_NEW(reader->arena, gt_argument, manifest->argument_count);
    bool checked = false;
    for (size_t i = 0; i < manifest->argument_count; ++i) {
        gt_argument *argument = &manifest->arguments[i];
        if (!read_argument(reader, i < passed ? gt_item(list, i) : gt_item(variables, i - passed),
                           i >= passed, argument)) {
            return false;
        }
        checked |= gt_is_output(argument);
        manifest->shaping |=
            argument->access == GT_SCRATCH ? 0 : gt_parameters_in(&argument->count);
    }
    return checked ||
           GT_SPOT_FAIL(reader, list,
                        "no buffer has the access write or update, so a wrong candidate could win");
}
