/* Reads what a manifest tunes over, which also declares the names that its expressions use. */
#include "runners/manifest/reader.h"

#include <string.h>

#define MAX_CONSTRAINTS 256

static bool declare(gt_reader *reader, gt_spot spot, gt_symbol symbol)
{
    if (gt_symbol_find(reader->symbols, symbol.name, strlen(symbol.name))) {
        return GT_SPOT_FAIL(reader, spot, "the name '%s' is already in use", symbol.name);
    }
    symbol.name = gt_arena_copy(reader->arena, symbol.name);
    GT_APPEND(reader->arena, reader->symbols.items, reader->symbols.count, symbol);
    return true;
}

static bool claim(gt_reader *reader, gt_spot spot, const char *macro)
{
    if (json_object_get(reader->macros, macro)) {
        return GT_SPOT_FAIL(reader, spot, "this would define %s a second time; rename it", macro);
    }
    json_object_set_new(reader->macros, macro, json_true());
    return true;
}

static bool claim_in_header(gt_reader *reader, gt_spot spot, const char *group, const char *name)
{
    return claim(
        reader, spot,
        gt_macro_name(reader->arena, reader->manifest->description.head.kernel, group, name));
}

/* Every variant has the keys of the first, and so has every size. */
static bool read_case_part(gt_reader *reader, gt_spot spot, json_t *first, const char *group)
{
    const char *keys[GT_MAX_SETTINGS + 1] = {0};
    size_t count = 0;
    if (!gt_check_name(reader, spot, spot.key, true) ||
        !claim_in_header(reader, spot, group, spot.key) ||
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
    return claim(reader, spot, spot.key) &&
           declare(reader, spot, (gt_symbol){name, false, GT_VARIANT_VARIABLES + (int64_t)index});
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
            const gt_symbol symbol = {value.key, false, GT_SIZE_VARIABLES + (int64_t)index};
            if (!gt_read_expression(reader, value, outer_symbols + index, &size->values[index]) ||
                (size == manifest->sizes && !declare(reader, value, symbol))) {
                return false;
            }
        }
    }
    return true;
}

static bool read_word(gt_reader *reader, gt_spot spot, gt_parameter *parameter)
{
    const char *word = NULL;
    if (!gt_read_text(reader, spot, &word) || !gt_check_name(reader, spot, word, true)) {
        return false;
    }
    const gt_symbol symbol = {gt_arena_printf(reader->arena, "%s.%s", parameter->name, word), true,
                              (int64_t)parameter->word_count};
    parameter->words[parameter->word_count++] = word;
    return declare(reader, spot, symbol) && claim_in_header(reader, spot, parameter->name, word);
}

static bool read_values(gt_reader *reader, gt_spot list, gt_parameter *parameter,
                        gt_tunable *tunable)
{
    const bool words = json_is_string(json_array_get(list.value, 0));
    if (!gt_json_member(reader->json, list.parent, list.key, JSON_ARRAY) ||
        !gt_read_container(reader, list, JSON_ARRAY, 1, words ? GT_MAX_WORDS : GT_MAX_VALUES)) {
        return false;
    }
    tunable->count = json_array_size(list.value);
    tunable->values = GT_NEW(reader->arena, int64_t, tunable->count);
    parameter->words = words ? GT_NEW(reader->arena, const char *, tunable->count + 1) : NULL;
    for (size_t i = 0; i < tunable->count; ++i) {
        const gt_spot spot = gt_item(list, i);
        if (!(words ? json_is_string(spot.value) : json_is_integer(spot.value))) {
            return GT_SPOT_FAIL(reader, spot, "the values must be all integers or all words");
        }
        if (words && !read_word(reader, spot, parameter)) {
            return false;
        }
        tunable->values[i] = words ? (int64_t)i : json_integer_value(spot.value);
    }
    return true;
}

/* A default serves devices that were never measured, so it can depend only on the variant. */
static bool read_default(gt_reader *reader, gt_spot spot, const gt_parameter *parameter,
                         size_t index)
{
    const gt_manifest *manifest = reader->manifest;
    gt_expression expression = {0};
    size_t word = 0;
    if (parameter->words
            ? !gt_read_choice(reader, spot, parameter->words, &word)
            : !gt_read_expression(reader, spot, reader->variant_symbols, &expression)) {
        return false;
    }
    for (gt_variant *variant = manifest->variants;
         variant < manifest->variants + manifest->variant_count; ++variant) {
        int64_t variables[GT_VARIABLE_COUNT] = {0};
        int64_t *value = &variant->baseline.values[index];
        memcpy(variables + GT_VARIANT_VARIABLES, variant->values, sizeof variant->values);
        *value = (int64_t)word;
        if (expression.root && !gt_expression_evaluate(&expression, variables, INT64_MIN, INT64_MAX,
                                                       value, reader->json->error)) {
            return false;
        }
    }
    return true;
}

static bool read_macro(gt_reader *reader, gt_spot spot, const char *name, gt_tunable *tunable)
{
    if (json_is_false(spot.value)) {
        return true;
    }
    tunable->macro = gt_macro_name(reader->arena, name, NULL, NULL);
    return (!spot.value || json_is_true(spot.value) ||
            (gt_read_text(reader, spot, &tunable->macro) &&
             gt_check_name(reader, spot, tunable->macro, false))) &&
           claim(reader, spot, tunable->macro);
}

static bool read_parameter(gt_reader *reader, gt_spot spot)
{
    static const char *const keys[] = {"values", "default", "macro", NULL};
    const size_t index = reader->manifest->description.head.parameter_count++;
    gt_parameter *parameter = &reader->manifest->description.head.parameters[index];
    gt_tunable *tunable = &reader->manifest->tunables[index];
    parameter->name = gt_arena_copy(reader->arena, spot.key);
    if (strncasecmp(spot.key, "arch_", strlen("arch_")) == 0) {
        return GT_SPOT_FAIL(reader, spot,
                            "the header keeps names that start with arch_ for itself");
    }
    return gt_check_name(reader, spot, spot.key, false) &&
           gt_read_container(reader, spot, JSON_OBJECT, 0, SIZE_MAX) &&
           gt_json_known_keys(reader->json, spot.value, keys) &&
           declare(reader, spot, (gt_symbol){spot.key, false, (int64_t)index}) &&
           claim_in_header(reader, spot, spot.key, NULL) &&
           claim_in_header(reader, spot, "pick", spot.key) &&
           read_values(reader, gt_member(spot.value, "values"), parameter, tunable) &&
           read_default(reader, gt_member(spot.value, "default"), parameter, index) &&
           read_macro(reader, gt_member(spot.value, "macro"), spot.key, tunable);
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
    static const char *const variables[] = {"is_gpu", "compute_units", "max_block_size",
                                            "max_threads_per_cu", "max_shared_bytes"};
    static const char *const macros[] = {"config", "config_h", "is", "target_arch"};
    bool declared = true;
    for (int64_t i = 0; declared && i < GT_VARIANT_VARIABLES - GT_VARIABLE_IS_GPU; ++i) {
        declared = declare(reader, spot, (gt_symbol){variables[i], false, GT_VARIABLE_IS_GPU + i});
    }
    for (size_t i = 0; declared && i < sizeof macros / sizeof *macros; ++i) {
        declared = claim_in_header(reader, spot, macros[i], NULL);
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
        if (!read_parameter(reader, gt_member(parameters.value, json_object_iter_key(at)))) {
            return false;
        }
    }
    return read_constraints(reader, gt_member(root, "constraints"));
}
