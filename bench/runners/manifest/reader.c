#include "runners/manifest/reader.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

gt_spot gt_member(json_t *object, const char *key)
{
    return (gt_spot){object, key, json_object_get(object, key)};
}

gt_spot gt_item(gt_spot array, size_t index)
{
    json_t *value = json_array_get(array.value, index);
    /* jansson shares one true, false and null, so those are placed by their array. */
    const bool shared = json_is_boolean(value) || json_is_null(value);
    return (gt_spot){shared ? array.value : value, NULL, value};
}

const char *gt_place_of(const gt_reader *reader, gt_spot spot)
{
    gt_json_error(reader->json, spot.parent, spot.key, "%s", "");
    return gt_arena_copy(reader->arena, reader->json->error->message);
}

void gt_spot_error(const gt_reader *reader, gt_spot spot, const char *format, ...)
{
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    gt_json_error(reader->json, spot.parent, spot.key, "%s", cause);
}

static bool is_present(const gt_reader *reader, gt_spot spot)
{
    return spot.value || GT_SPOT_FAIL(reader, spot, "\"%s\" is missing", spot.key);
}

bool gt_read_container(const gt_reader *reader, gt_spot spot, json_type type, size_t least,
                       size_t most)
{
    if (!spot.value) {
        return true;
    }
    if (json_typeof(spot.value) != type) {
        return GT_SPOT_FAIL(reader, spot, "expected an %s",
                            type == JSON_ARRAY ? "array" : "object");
    }
    const size_t size = json_array_size(spot.value) + json_object_size(spot.value);
    return (size >= least && size <= most) ||
           GT_SPOT_FAIL(reader, spot, "it has %zu entries, but must have from %zu to %zu", size,
                        least, most);
}

bool gt_read_text(const gt_reader *reader, gt_spot spot, const char **text)
{
    if (!is_present(reader, spot)) {
        return false;
    }
    if (json_string_length(spot.value) == 0) {
        return GT_SPOT_FAIL(reader, spot, "expected a string that is not empty");
    }
    *text = gt_arena_copy(reader->arena, json_string_value(spot.value));
    return true;
}

bool gt_read_path(const gt_reader *reader, gt_spot spot, const char **path)
{
    const char *name = NULL;
    if (!gt_read_text(reader, spot, &name)) {
        return false;
    }
    *path = *name == '/' ? name : gt_arena_printf(reader->arena, "%s/%s", reader->folder, name);
    gt_source_tree *tree = reader->manifest->description.tree;
    const char *full = gt_full_path(reader->arena, NULL, *path);
    if (!gt_is_folder(full)) {
        gt_sources_cover(tree, full, *name != '/');
    }
    if (access(*path, R_OK) == 0) {
        return true;
    }
    gt_spot_error(reader, spot, "%s: %s", *path, strerror(errno));
    /* Only a sweep needs what is outside the project. Headers can be checked without it. */
    if (!reader->manifest->lack) {
        reader->manifest->lack = gt_arena_copy(reader->arena, reader->json->error->message);
    }
    return !gt_path_within(tree->project, full);
}

bool gt_read_expression(const gt_reader *reader, gt_spot spot, size_t symbol_count,
                        gt_expression *expression)
{
    if (!is_present(reader, spot)) {
        return false;
    }
    const char *text = json_is_integer(spot.value)
                           ? gt_arena_printf(reader->arena, "%lld", json_integer_value(spot.value))
                           : json_string_value(spot.value);
    if (!text) {
        return GT_SPOT_FAIL(reader, spot, "expected an integer, or an expression in a string");
    }
    return gt_expression_parse(reader->arena, text, gt_place_of(reader, spot),
                               (gt_symbols){reader->symbols.items, symbol_count}, expression,
                               reader->json->error);
}

bool gt_read_value(const gt_reader *reader, gt_spot spot, size_t symbol_count,
                   gt_expression *expression)
{
    json_auto_t *number =
        json_is_boolean(spot.value) ? json_integer(json_is_true(spot.value)) : NULL;
    spot.value = number ? number : spot.value;
    return gt_read_expression(reader, spot, symbol_count, expression);
}

bool gt_read_choice(const gt_reader *reader, gt_spot spot, const char *const *choices,
                    size_t *index)
{
    const char *text = NULL;
    const char *list = "";
    if (!gt_read_text(reader, spot, &text)) {
        return false;
    }
    for (*index = 0; choices[*index]; ++*index) {
        if (strcmp(text, choices[*index]) == 0) {
            return true;
        }
        list = gt_arena_printf(reader->arena, "%s%s%s", list, *list ? ", " : "", choices[*index]);
    }
    return GT_SPOT_FAIL(reader, spot, "'%.64s' is not one of %s", text, list);
}

bool gt_for_target(const gt_reader *reader, gt_spot spot, size_t kind, gt_spot *found)
{
    static const char *const keys[] = {"host", "gpu", "cuda", "hip", NULL};
    *found = spot;
    if (!json_is_object(spot.value)) {
        return true;
    }
    *found = gt_member(spot.value, gt_target_names[kind]);
    if (!found->value && kind != GT_FOR_HOST) {
        *found = gt_member(spot.value, "gpu");
    }
    return gt_json_known_keys(reader->json, spot.value, keys);
}

bool gt_check_name(const gt_reader *reader, gt_spot spot, const char *name, bool prefixed)
{
    return (gt_is_name(name) && (prefixed || !isdigit((unsigned char)*name))) ||
           GT_SPOT_FAIL(reader, spot,
                        "'%.80s' becomes a name in C, so it must be 1 to %d letters, digits and "
                        "underscores%s",
                        name, GT_MAX_NAME_LENGTH, prefixed ? "" : ", and not start with a digit");
}

bool gt_declare(gt_reader *reader, gt_spot spot, gt_symbol symbol)
{
    if (gt_symbol_find(reader->symbols, symbol.name, strlen(symbol.name))) {
        return GT_SPOT_FAIL(reader, spot, "the name '%s' is already in use", symbol.name);
    }
    symbol.name = gt_arena_copy(reader->arena, symbol.name);
    GT_APPEND(reader->arena, reader->symbols.items, reader->symbols.count, symbol);
    return true;
}

bool gt_claim(gt_reader *reader, gt_spot spot, const char *macro)
{
    if (json_object_get(reader->macros, macro)) {
        return GT_SPOT_FAIL(reader, spot, "this would define %s a second time; rename it", macro);
    }
    json_object_set_new(reader->macros, macro, json_true());
    return true;
}

bool gt_claim_in_header(gt_reader *reader, gt_spot spot, const char *group, const char *name)
{
    return gt_claim(
        reader, spot,
        gt_macro_name(reader->arena, reader->manifest->description.head.kernel, group, name));
}

const gt_element *gt_element_named(const char *name)
{
    static const gt_element elements[] = {
        {"i8", "signed char", GT_SIGNED, 1}, {"u8", "unsigned char", GT_UNSIGNED, 1},
        {"i16", "short", GT_SIGNED, 2},      {"u16", "unsigned short", GT_UNSIGNED, 2},
        {"i32", "int", GT_SIGNED, 4},        {"u32", "unsigned", GT_UNSIGNED, 4},
        {"i64", "long", GT_SIGNED, 8},       {"u64", "unsigned long", GT_UNSIGNED, 8},
        {"f16", "_Float16", GT_FLOATING, 2}, {"f32", "float", GT_FLOATING, 4},
        {"f64", "double", GT_FLOATING, 8},   {"bf16", "unsigned short", GT_BRAIN_FLOATING, 2},
        {"bool", "bool", GT_BOOLEAN, 1}};
    for (size_t i = 0; i < sizeof elements / sizeof *elements; ++i) {
        if (strcmp(elements[i].name, name) == 0) {
            return &elements[i];
        }
    }
    return NULL;
}
