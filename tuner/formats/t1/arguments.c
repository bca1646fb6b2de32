/* A T1 file's arguments, and what it expects of them. */
#include "formats/t1/t1.h"

#include "formats/timings.h"
#include "runners/manifest/manifest.h"

#include <stdlib.h>
#include <string.h>

/* T1 has no tolerance without a reference, and candidates may round differently. */
#define USUAL_TOLERANCE 1e-5

typedef struct element {
    const char *name; /* NULL if a manifest has none like it */
    long lanes;
} element;

static bool says(const json_t *object, const char *key, const char *word)
{
    return strcasecmp(gt_text_at(object, key), word) == 0;
}

/* A vector, such as float4, is so many elements. */
static element element_of(const char *type)
{
    static const char *const types[][2] = {
        {"bool", "u8"},   {"int8", "i8"},    {"uint8", "u8"},  {"int16", "i16"},  {"uint16", "u16"},
        {"int32", "i32"}, {"uint32", "u32"}, {"int64", "i64"}, {"uint64", "u64"}, {"int", "i32"},
        {"uint", "u32"},  {"half", "f16"},   {"float", "f32"}, {"double", "f64"}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        const size_t length = strlen(types[i][0]);
        char *end = NULL;
        if (strncmp(type, types[i][0], length) == 0) {
            const long lanes = type[length] ? strtol(type + length, &end, 10) : 1;
            if ((!end || !*end) && lanes >= 1 && lanes <= 16) {
                return (element){types[i][1], lanes};
            }
        }
    }
    return (element){0};
}

/* A new reference, to a number that suits the type. */
static json_t *number_for(element type, const json_t *value)
{
    const double number = json_is_true(value) ? 1 : json_number_value(value);
    if (*type.name == 'f') {
        return json_real(number);
    }
    return json_integer(json_is_integer(value) || number < -0x1p62 || number > 0x1p62
                            ? json_integer_value(value)
                            : (json_int_t)number);
}

static bool add_value(gt_t1 *t1, const json_t *argument, element type, json_t *to)
{
    const json_t *value = json_object_get(argument, "FillValue");
    const bool plain = json_is_number(value) || json_is_boolean(value);
    gt_error_set(t1->scope.error, GT_EXIT_INPUT, "a vector cannot be passed by value");
    return type.lanes == 1 &&
           json_object_set_new(
               to, "value",
               plain ? number_for(type, value)
                     : gt_t1_expression(t1, gt_t1_text(t1, argument, "FillValue"), false)) == 0;
}

static void add_fill(const gt_t1 *t1, const json_t *argument, element type, json_t *to)
{
    const json_t *value = json_object_get(argument, "FillValue");
    const bool random = says(argument, "FillType", "Random");
    const bool constant =
        says(argument, "FillType", "Constant") || !*gt_text_at(argument, "FillType");
    if (says(argument, "FillType", "BinaryRaw")) {
        json_object_set_new(to, "file", gt_t1_path(t1, gt_text_at(argument, "DataSource")));
        return;
    }
    if (!random && !constant) {
        gt_t1_note(t1, argument, "FillType",
                   "not translated, so the buffer is random; give it a \"file\"");
    }
    if (!constant || gt_python_truth(value)) {
        json_object_set_new(to, "fill", json_string("random"));
    }
    if (constant ? gt_python_truth(value) : json_number_value(value) > 0) {
        json_object_set_new(
            to, "range",
            json_pack("[oo]", number_for(type, constant ? value : NULL), number_for(type, value)));
    }
}

static void add_expectation(const gt_t1 *t1, const json_t *references, const json_t *argument,
                            element type, json_t *to)
{
    const json_t *reference = NULL;
    for (size_t i = 0; i < json_array_size(references); i++) {
        const json_t *each = json_array_get(references, i);
        reference = strcmp(gt_text_at(each, "TargetName"), gt_text_at(argument, "Name")) == 0
                        ? each
                        : reference;
    }
    json_t *threshold = json_object_get(reference, "ValidationThreshold");
    if (says(reference, "FillType", "BinaryRaw")) {
        json_object_set_new(to, "expected", gt_t1_path(t1, gt_text_at(reference, "DataSource")));
    } else if (reference) {
        gt_t1_note(t1, reference, "FillType",
                   "not translated, so the default's output is expected");
    }
    if (json_is_number(threshold)) {
        const bool relative = says(reference, "ValidationMethod", "SideBySideRelativeComparison");
        json_object_set_new(to, "tolerance",
                            json_pack("{sO}", relative ? "relative" : "absolute", threshold));
    } else if (*type.name == 'f') {
        json_object_set_new(to, "tolerance", json_pack("{sf}", "relative", USUAL_TOLERANCE));
        gt_t1_note(t1, argument, NULL, "it has no tolerance, so it gets a relative one of %g",
                   USUAL_TOLERANCE);
    }
}

static bool add_buffer(gt_t1 *t1, const json_t *references, const json_t *argument, element type,
                       json_t *to)
{
    const char *size = gt_t1_text(t1, argument, "Size");
    const bool written = says(argument, "AccessType", "WriteOnly");
    const bool output = written || says(argument, "AccessType", "ReadWrite") ||
                        gt_python_truth(json_object_get(argument, "Output"));
    const char *count = size ? gt_arena_printf(t1->arena, "(%s) * %ld", size, type.lanes) : NULL;
    if (json_object_set_new(to, "count", gt_t1_expression(t1, count, false)) != 0) {
        return false;
    }
    if (!written) {
        add_fill(t1, argument, type, to);
    }
    if (output) {
        json_object_set_new(to, "access", json_string(written ? "write" : "update"));
        add_expectation(t1, references, argument, type, to);
    }
    return true;
}

/* One that cannot be translated keeps its place, so the manifest is refused until it is mended. */
static json_t *argument_of(gt_t1 *t1, const json_t *references, json_t *argument, size_t index)
{
    static const char *const keys[] = {"Name",     "Type",       "MemoryType", "AccessType",
                                       "FillType", "FillValue",  "Size",       "Output",
                                       "MemType",  "DataSource", NULL};
    const char *name = gt_name_from(t1->arena, gt_text_at(argument, "Name"));
    const element type = element_of(gt_text_at(argument, "Type"));
    json_t *made = json_pack("{ss ss*}", "name",
                             *name ? name : gt_arena_printf(t1->arena, "argument%zu", index),
                             "type", type.name);
    const bool scalar =
        says(argument, "MemoryType", "Scalar") ||
        (says(argument, "MemoryType", "Symbol") && !json_object_get(argument, "Size"));
    gt_t1_note_others(t1, argument, keys);
    if (!type.name) {
        gt_t1_note(t1, argument, "Type", "not translated, so complete this argument yourself");
    } else if (says(argument, "MemoryType", "Local")) {
        gt_t1_note(t1, argument, "MemoryType", "not translated; use \"shared_bytes\" in its place");
    } else if (!(scalar ? add_value(t1, argument, type, made)
                        : add_buffer(t1, references, argument, type, made))) {
        gt_t1_note(t1, argument, scalar ? "FillValue" : "Size",
                   "not translated, so complete this argument yourself: %s",
                   t1->scope.error->message);
    }
    if (says(argument, "MemType", "Texture")) {
        gt_t1_note(t1, argument, "MemType", "not translated, so it is a plain buffer");
    }
    return made;
}

/* Kernel Tuner passes an argument whose MemType is Constant, and also copies it to the variable of
 * its name. */
bool gt_t1_arguments(gt_t1 *t1, json_t *kernel)
{
    const json_t *listed = json_object_get(kernel, "Arguments");
    json_auto_t *arguments = json_array();
    json_auto_t *variables = json_array();
    if (json_array_size(listed) > GT_MAX_ARGUMENTS) {
        return GT_JSON_FAIL(t1->json, kernel, "Arguments", "there are too many: the limit is %d",
                            GT_MAX_ARGUMENTS);
    }
    for (size_t i = 0; i < json_array_size(listed); i++) {
        json_t *argument = json_array_get(listed, i);
        json_auto_t *made =
            argument_of(t1, json_object_get(kernel, "ReferenceArguments"), argument, i);
        const bool symbol = says(argument, "MemoryType", "Symbol");
        json_array_append(symbol ? variables : arguments, made);
        if (!symbol && says(argument, "MemType", "Constant")) {
            json_array_append(variables, made);
        }
    }
    json_object_set(t1->manifest, "arguments", arguments);
    if (json_array_size(variables) > 0) {
        json_object_set(t1->manifest, "variables", variables);
    }
    return true;
}
