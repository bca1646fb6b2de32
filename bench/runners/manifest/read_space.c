/* Reads what a manifest tunes over, which also declares the names that its expressions use. */
#include "runners/manifest/reader.h"

#include <string.h>

#define MAX_CONSTRAINTS 256

const char *const gt_device_variable_names[] = {"is_gpu", "compute_units", "max_block_size",
                                                "max_threads_per_cu", "max_shared_bytes"};

/* Every variant has the keys of the first, and so has every size. */
static bool read_case_part(gt_reader *reader, gt_spot spot, json_t *first, const char *group)
{
    const char *keys[GT_MAX_SETTINGS + 1] = {0};
    size_t count = 0;
    if (!gt_check_name(reader, spot, spot.key, true) ||
        !gt_claim_in_header(reader, spot, group, spot.key) ||
        !gt_read_container(reader, spot, JSON_OBJECT, 0, GT_MAX_SETTINGS)) {
        return false;
    }
    for (void *at = json_object_iter(first); at; at = json_object_iter_next(first, at)) {
        const char *key = keys[count++] = json_object_iter_key(at);
        if (!gt_check_name(reader, gt_member(first, key), key, false)) {
            return false;
        }
        if (!json_object_get(spot.value, key)) {
            return GT_SPOT_FAIL(reader, spot, "\"%s\" is missing, which the first %s has", key,
                                group);
        }
    }
    return gt_json_known_keys(reader->json, spot.value, keys);
}

static bool read_setting(gt_reader *reader, gt_spot spot, gt_variant *variant, size_t index)
{
    gt_manifest *manifest = reader->manifest;
    const gt_element *type =
        json_is_string(spot.value) ? gt_element_named(json_string_value(spot.value)) : NULL;
    variant->types[index] = type;
    variant->values[index] = type ? type->bytes : json_integer_value(spot.value);
    if (!type && !json_is_integer(spot.value)) {
        return GT_SPOT_FAIL(reader, spot, "expected an integer, or one of " GT_ELEMENT_NAMES);
    }
    if (variant != manifest->variants) {
        return !type == !manifest->variants->types[index] ||
               GT_SPOT_FAIL(reader, spot, "it is a type in one variant and an integer in another");
    }
    manifest->setting_names[manifest->setting_count++] = gt_arena_copy(reader->arena, spot.key);
    const char *name = type ? gt_arena_printf(reader->arena, "sizeof(%s)", spot.key) : spot.key;
    return gt_claim(reader, spot, spot.key) &&
           gt_declare(reader, spot,
                      (gt_symbol){name, .value = GT_VARIANT_VARIABLES + (int64_t)index});
}

static bool read_variants(gt_reader *reader, json_t *variants)
{
    gt_manifest *manifest = reader->manifest;
    json_t *first = json_object_iter_value(json_object_iter(variants));
    manifest->variant_count = variants ? json_object_size(variants) : 1;
    gt_variant *variant = manifest->variants =
        GT_NEW(reader->arena, gt_variant, manifest->variant_count);
    variant->name = "default";
    for (void *at = json_object_iter(variants); at;
         at = json_object_iter_next(variants, at), ++variant) {
        const gt_spot spot = gt_member(variants, json_object_iter_key(at));
        size_t index = 0;
        if (!read_case_part(reader, spot, first, "variant")) {
            return false;
        }
        variant->name = gt_arena_copy(reader->arena, spot.key);
        for (void *key = json_object_iter(first); key; key = json_object_iter_next(first, key)) {
            if (!read_setting(reader, gt_member(spot.value, json_object_iter_key(key)), variant,
                              index++)) {
                return false;
            }
        }
    }
    return true;
}

/* Each of a size's variables may use those before it. */
static bool read_sizes(gt_reader *reader, json_t *sizes)
{
    gt_manifest *manifest = reader->manifest;
    json_t *first = json_object_iter_value(json_object_iter(sizes));
    const size_t outer_symbols = reader->symbols.count;
    manifest->size_count = sizes ? json_object_size(sizes) : 1;
    manifest->size_setting_count = json_object_size(first);
    gt_size *size = manifest->sizes = GT_NEW(reader->arena, gt_size, manifest->size_count);
    size->name = "default";
    gt_paths *names = &manifest->description.head.size_names;
    for (void *key = json_object_iter(first); key; key = json_object_iter_next(first, key)) {
        GT_APPEND(reader->arena, names->items, names->count,
                  gt_arena_copy(reader->arena, json_object_iter_key(key)));
    }
    for (void *at = json_object_iter(sizes); at; at = json_object_iter_next(sizes, at), ++size) {
        const gt_spot spot = gt_member(sizes, json_object_iter_key(at));
        size_t index = 0;
        if (!read_case_part(reader, spot, first, "size")) {
            return false;
        }
        size->name = gt_arena_copy(reader->arena, spot.key);
        for (void *key = json_object_iter(first); key;
             key = json_object_iter_next(first, key), ++index) {
            const gt_spot value = gt_member(spot.value, json_object_iter_key(key));
            const gt_symbol symbol = {value.key, .value = GT_SIZE_VARIABLES + (int64_t)index};
            if (!gt_read_expression(reader, value, outer_symbols + index, &size->values[index]) ||
                (size == manifest->sizes && !gt_declare(reader, value, symbol))) {
                return false;
            }
        }
    }
    return true;
}

static bool read_constraints(gt_reader *reader, gt_spot list)
{
    gt_manifest *manifest = reader->manifest;
    if (!gt_read_container(reader, list, JSON_ARRAY, 0, MAX_CONSTRAINTS)) {
        return false;
    }
    manifest->constraints_place = gt_place_of(reader, list);
    manifest->constraint_count = json_array_size(list.value);
    manifest->constraints = GT_NEW(reader->arena, gt_expression, manifest->constraint_count);
    for (size_t i = 0; i < manifest->constraint_count; ++i) {
        if (!gt_read_expression(reader, gt_item(list, i), reader->symbols.count,
                                &manifest->constraints[i])) {
            return false;
        }
    }
    return true;
}

static bool declare_built_ins(gt_reader *reader, gt_spot spot)
{
    static const char *const macros[] = {"config", "config_h", "is", "target_arch"};
    bool declared = true;
    for (int64_t i = 0; declared && i < GT_VARIANT_VARIABLES - GT_VARIABLE_IS_GPU; ++i) {
        declared =
            gt_declare(reader, spot,
                       (gt_symbol){gt_device_variable_names[i], .value = GT_VARIABLE_IS_GPU + i});
    }
    for (size_t i = 0; declared && i < sizeof macros / sizeof *macros; ++i) {
        declared = gt_claim_in_header(reader, spot, macros[i], NULL);
    }
    return declared;
}

bool gt_read_space(gt_reader *reader)
{
    json_t *root = reader->json->root;
    const gt_spot variants = gt_member(root, "variants");
    const gt_spot sizes = gt_member(root, "sizes");
    const gt_spot parameters = gt_member(root, "parameters");
    if (!gt_read_container(reader, variants, JSON_OBJECT, 1, GT_MAX_CASES) ||
        !read_variants(reader, variants.value)) {
        return false;
    }
    reader->variant_symbols = reader->symbols.count;
    if (!declare_built_ins(reader, variants) ||
        !gt_read_container(reader, sizes, JSON_OBJECT, 1,
                           GT_MAX_CASES / reader->manifest->variant_count) ||
        !read_sizes(reader, sizes.value) ||
        !gt_json_member(reader->json, root, parameters.key, JSON_OBJECT) ||
        !gt_read_container(reader, parameters, JSON_OBJECT, 1, GT_MAX_PARAMETERS)) {
        return false;
    }
    reader->case_symbols = reader->symbols.count;
    for (void *at = json_object_iter(parameters.value); at;
         at = json_object_iter_next(parameters.value, at)) {
        if (!gt_read_parameter(reader, gt_member(parameters.value, json_object_iter_key(at)))) {
            return false;
        }
    }
    return read_constraints(reader, gt_member(root, "constraints"));
}
