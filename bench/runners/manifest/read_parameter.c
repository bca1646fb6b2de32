/* Reads one parameter. Values that are no integers become words, and are numbered. */
#include "runners/manifest/reader.h"

#include <string.h>

typedef enum value_kind { TYPE, TEXT, WORD, INTEGER, REAL } value_kind;

typedef struct draft {
    gt_reader *reader;
    value_kind kind;
    size_t index;
    gt_parameter *parameter;
    gt_tunable *tunable;
} draft;

static bool spell(const draft *self, gt_spot spot, const char **word)
{
    const gt_reader *reader = self->reader;
    if (self->kind == REAL) {
        *word = gt_real_word(reader->arena, json_number_value(spot.value));
        return json_is_number(spot.value) || GT_SPOT_FAIL(reader, spot, "expected a number");
    }
    if (!json_is_string(spot.value)) {
        return GT_SPOT_FAIL(reader, spot, "the values must be all numbers or all strings");
    }
    *word = gt_arena_copy(reader->arena, json_string_value(spot.value));
    if (self->kind == WORD) {
        return gt_check_name(reader, spot, *word, true);
    }
    return gt_is_plain_code(*word) ||
           GT_SPOT_FAIL(reader, spot,
                        "this goes into a macro, so it must have at most %d letters, digits, "
                        "spaces, matched brackets and any of _.,:<>*&+-=",
                        GT_MAX_CODE_LENGTH);
}

/* 0 if it is not known. */
static int64_t size_of_type(const char *type)
{
    static const char *const by_size[] = {
        ",char,signed char,unsigned char,bool,int8_t,uint8_t,",
        ",short,unsigned short,int16_t,uint16_t,half,__half,_Float16,__nv_bfloat16,__hip_bfloat16,",
        ",int,unsigned,unsigned int,int32_t,uint32_t,float,half2,__half2,",
        ",long,unsigned long,long long,unsigned long long,int64_t,uint64_t,size_t,double,float2,",
        ",float4,int4,uint4,double2,"};
    for (size_t power = 0; power < sizeof by_size / sizeof *by_size; ++power) {
        for (const char *at = by_size[power]; at[1]; at = strchr(at + 1, ',')) {
            if (strncmp(at + 1, type, strlen(type)) == 0 && at[1 + strlen(type)] == ',') {
                return (int64_t)1 << power;
            }
        }
    }
    return 0;
}

static bool read_word(const draft *self, gt_spot spot)
{
    gt_reader *reader = self->reader;
    gt_parameter *parameter = self->parameter;
    const char *word = NULL;
    if (!spell(self, spot, &word)) {
        return false;
    }
    const gt_element *element = self->kind == TYPE ? gt_element_named(word) : NULL;
    if (element && element->bytes == 2 && gt_is_floating(element)) {
        return GT_SPOT_FAIL(reader, spot, "write this type as your code does, such as __half");
    }
    if (gt_word_index(parameter, word) >= 0) {
        return GT_SPOT_FAIL(reader, spot, "'%s' is listed twice", word);
    }
    const size_t number = parameter->word_count++;
    parameter->words[number] = word;
    if (parameter->literals) {
        parameter->literals[number] = element ? element->c_type
                                      : self->kind == REAL && *word == '-'
                                          ? gt_arena_printf(reader->arena, "(%s)", word)
                                          : word;
    }
    const gt_symbol symbol = {gt_arena_printf(reader->arena, "%s.%s", parameter->name, word),
                              .constant = true, .value = (int64_t)number};
    return (!gt_is_name(word) || gt_declare(reader, spot, symbol)) &&
           (self->kind != WORD || gt_claim_in_header(reader, spot, parameter->name, word));
}

static bool read_integer(const draft *self, gt_spot spot, int64_t *value)
{
    *value = json_is_true(spot.value) ? 1 : json_integer_value(spot.value);
    return json_is_integer(spot.value) || json_is_boolean(spot.value) ||
           GT_SPOT_FAIL(self->reader, spot, "the values must be all numbers or all strings");
}

static bool read_kind(draft *self, json_t *object)
{
    static const char *const kinds[] = {[TYPE] = "type", [TEXT] = "text", NULL};
    const gt_spot kind = gt_member(object, "kind");
    const json_t *values = json_object_get(object, "values");
    size_t chosen = json_is_string(json_array_get(values, 0)) ? WORD : INTEGER;
    for (size_t i = 0; chosen == INTEGER && i < json_array_size(values); ++i) {
        chosen = json_is_real(json_array_get(values, i)) ? REAL : INTEGER;
    }
    const bool read = !kind.value || gt_read_choice(self->reader, kind, kinds, &chosen);
    self->kind = (value_kind)chosen;
    self->tunable->is_real = self->kind == REAL;
    return read;
}

static bool read_values(const draft *self, gt_spot list)
{
    const gt_reader *reader = self->reader;
    gt_tunable *tunable = self->tunable;
    const bool words = self->kind != INTEGER;
    if (!gt_json_member(reader->json, list.parent, list.key, JSON_ARRAY) ||
        !gt_read_container(reader, list, JSON_ARRAY, 1, words ? GT_MAX_WORDS : GT_MAX_VALUES)) {
        return false;
    }
    tunable->count = json_array_size(list.value);
    tunable->values = GT_NEW(reader->arena, int64_t, tunable->count);
    if (words) {
        self->parameter->words = GT_NEW(reader->arena, const char *, tunable->count + 1);
        self->parameter->literals =
            self->kind == WORD ? NULL : GT_NEW(reader->arena, const char *, tunable->count);
    }
    bool read = true;
    for (size_t i = 0; read && i < tunable->count; ++i) {
        tunable->values[i] = (int64_t)i;
        read = words ? read_word(self, gt_item(list, i))
                     : read_integer(self, gt_item(list, i), &tunable->values[i]);
    }
    return read;
}

static bool declare_symbols(const draft *self, gt_spot spot)
{
    gt_reader *reader = self->reader;
    gt_symbol symbol = {spot.key, .value = (int64_t)self->index};
    if (self->kind == REAL) {
        symbol.unusable = "expressions are in integers; a real parameter can only be a macro, or "
                          "the whole value of a scalar";
    }
    const bool declared = gt_declare(reader, spot, symbol);
    if (!declared || self->kind != TYPE) {
        return declared;
    }
    int64_t *sizes = GT_NEW(reader->arena, int64_t, self->tunable->count);
    for (size_t i = 0; i < self->tunable->count; ++i) {
        sizes[i] = size_of_type(self->parameter->literals[i]);
        symbol.unusable = sizes[i] ? symbol.unusable : "the size of one of its types is not known";
    }
    symbol.name = gt_arena_printf(reader->arena, "sizeof(%s)", spot.key);
    symbol.table = sizes;
    return gt_declare(reader, spot, symbol);
}

static bool read_default_word(const draft *self, gt_spot spot, size_t *number)
{
    const char *word = NULL;
    if (self->kind == WORD || !spot.value) {
        return gt_read_choice(self->reader, spot, self->parameter->words, number);
    }
    if (!spell(self, spot, &word)) {
        return false;
    }
    *number = (size_t)gt_word_index(self->parameter, word);
    return *number < self->parameter->word_count ||
           GT_SPOT_FAIL(self->reader, spot, "'%s' is not one of the values", word);
}

/* A default serves devices that were never measured, so it can depend only on the variant. */
static bool read_default(const draft *self, gt_spot spot)
{
    const gt_reader *reader = self->reader;
    const gt_manifest *manifest = reader->manifest;
    gt_expression expression = {0};
    size_t word = 0;
    if (self->kind == INTEGER ? !gt_read_value(reader, spot, reader->variant_symbols, &expression)
                              : !read_default_word(self, spot, &word)) {
        return false;
    }
    for (gt_variant *variant = manifest->variants;
         variant < manifest->variants + manifest->variant_count; ++variant) {
        int64_t variables[GT_VARIABLE_COUNT] = {0};
        int64_t *value = &variant->baseline.values[self->index];
        memcpy(variables + GT_VARIANT_VARIABLES, variant->values, sizeof variant->values);
        *value = (int64_t)word;
        if (expression.root && !gt_expression_evaluate(&expression, variables, INT64_MIN, INT64_MAX,
                                                       value, reader->json->error)) {
            return false;
        }
    }
    return true;
}

static bool read_flag(const draft *self, gt_spot spot)
{
    bool read = true;
    for (size_t kind = 0; read && kind < GT_TARGET_KINDS; ++kind) {
        gt_spot flag;
        read = gt_for_target(self->reader, spot, kind, &flag) &&
               (!flag.value || gt_read_text(self->reader, flag, &self->tunable->flags[kind]));
    }
    return read;
}

static bool read_macro(const draft *self, gt_spot spot, bool usual)
{
    gt_reader *reader = self->reader;
    const char **macro = &self->tunable->macro;
    if (spot.value ? json_is_false(spot.value) : !usual) {
        return true;
    }
    *macro = gt_macro_name(reader->arena, self->parameter->name, NULL, NULL);
    return (!spot.value || json_is_true(spot.value) ||
            (gt_read_text(reader, spot, macro) && gt_check_name(reader, spot, *macro, false))) &&
           gt_claim(reader, spot, *macro);
}

bool gt_read_parameter(gt_reader *reader, gt_spot spot)
{
    static const char *const keys[] = {"values", "default",        "macro", "kind",
                                       "flag",   "changes_output", NULL};
    gt_manifest *manifest = reader->manifest;
    const size_t index = manifest->description.head.parameter_count++;
    draft self = {reader, .index = index, &manifest->description.head.parameters[index],
                  &manifest->tunables[index]};
    const gt_spot flag = gt_member(spot.value, "flag");
    bool changes_output = false;
    self.parameter->name = gt_arena_copy(reader->arena, spot.key);
    if (strncasecmp(spot.key, "arch_", strlen("arch_")) == 0) {
        return GT_SPOT_FAIL(reader, spot,
                            "the header keeps names that start with arch_ for itself");
    }
    const bool read =
        gt_check_name(reader, spot, spot.key, false) &&
        gt_read_container(reader, spot, JSON_OBJECT, 0, SIZE_MAX) &&
        gt_json_known_keys(reader->json, spot.value, keys) && read_kind(&self, spot.value) &&
        read_values(&self, gt_member(spot.value, "values")) && declare_symbols(&self, spot) &&
        gt_claim_in_header(reader, spot, spot.key, NULL) &&
        gt_claim_in_header(reader, spot, "pick", spot.key) &&
        read_default(&self, gt_member(spot.value, "default")) && read_flag(&self, flag) &&
        read_macro(&self, gt_member(spot.value, "macro"), !flag.value) &&
        gt_json_flag(reader->json, spot.value, "changes_output", &changes_output);
    self.parameter->at_launch = !self.tunable->macro && !flag.value;
    manifest->shaping |= (uint64_t)changes_output << index;
    return read;
}
