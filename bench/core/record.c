/* Looking things up in a record. */
#include "core/record.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool is_name_with(const char *text, const char *punctuation)
{
    size_t length = 0;
    while (text[length] && (isalnum((unsigned char)text[length]) ||
                            strchr(length ? punctuation : "_", text[length]))) {
        length++;
    }
    return !text[length] && length >= 1 && length <= GT_MAX_NAME_LENGTH;
}

bool gt_is_name(const char *text)
{
    return is_name_with(text, "_");
}

bool gt_is_arch(const char *text)
{
    return is_name_with(text, "_-.");
}

bool gt_is_plain_code(const char *text)
{
    int depth = 0;
    for (const char *at = text; *at && depth >= 0; ++at) {
        depth += (*at == '(') - (*at == ')');
    }
    return depth == 0 && strlen(text) <= GT_MAX_CODE_LENGTH &&
           !text[strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                              "_ .,:<>()[]*&+-=")];
}

const char *gt_outcome_name(gt_outcome outcome)
{
    static const char *const names[GT_OUTCOME_COUNT] = {
        "ok", "wrong", "timeout", "compile_error", "launch_error", "excluded"};
    return names[outcome];
}

int gt_point_compare(const gt_point *a, const gt_point *b)
{
    for (size_t i = 0; i < GT_MAX_PARAMETERS; i++) {
        if (a->values[i] != b->values[i]) {
            return a->values[i] < b->values[i] ? -1 : 1;
        }
    }
    return 0;
}

const char *gt_point_text(gt_arena *arena, const gt_record *record, const gt_point *point)
{
    const char *text = "";
    for (size_t i = 0; i < record->parameter_count; i++) {
        const gt_parameter *parameter = &record->parameters[i];
        const char *value = parameter->word_count
                                ? parameter->words[point->values[i]]
                                : gt_arena_printf(arena, "%" PRId64, point->values[i]);
        text = gt_arena_printf(arena, "%s%s%s=%s", text, i ? " " : "", parameter->name, value);
    }
    return text;
}

static json_t *value_json(const gt_parameter *parameter, int64_t value)
{
    return parameter->word_count ? gt_json_text(parameter->words[value]) : json_integer(value);
}

json_t *gt_point_json(const gt_record *record, const gt_point *point)
{
    json_t *object = json_object();
    for (size_t i = 0; i < record->parameter_count; i++) {
        const gt_parameter *parameter = &record->parameters[i];
        json_object_set_new(object, parameter->name, value_json(parameter, point->values[i]));
    }
    return object;
}

json_t *gt_values_json(const gt_record *record, const gt_point *point)
{
    json_t *values = json_array();
    for (size_t i = 0; i < record->parameter_count; i++) {
        json_array_append_new(values, value_json(&record->parameters[i], point->values[i]));
    }
    return values;
}

static json_t *parameter_json(const gt_parameter *parameter)
{
    json_t *words = parameter->word_count ? json_array() : NULL;
    json_t *literals = parameter->literals ? json_array() : NULL;
    for (size_t i = 0; i < parameter->word_count; i++) {
        json_array_append_new(words, gt_json_text(parameter->words[i]));
        json_array_append_new(literals, literals ? json_string(parameter->literals[i]) : NULL);
    }
    return json_pack("{ss so* so* so*}", "name", parameter->name, "words", words, "literals",
                     literals, "at_launch", parameter->at_launch ? json_true() : NULL);
}

json_t *gt_parameters_json(const gt_record *record)
{
    json_t *parameters = json_array();
    for (size_t i = 0; i < record->parameter_count; i++) {
        json_array_append_new(parameters, parameter_json(&record->parameters[i]));
    }
    return parameters;
}

/* A row begins with its point, so this compares either. */
static int by_point(const void *a, const void *b)
{
    return gt_point_compare(a, b);
}

void gt_case_sort(gt_case *measured)
{
    if (measured->row_count) {
        qsort(measured->rows, measured->row_count, sizeof(gt_row), by_point);
    }
}

const gt_row *gt_case_row(const gt_case *measured, const gt_point *point)
{
    return measured->row_count
               ? bsearch(point, measured->rows, measured->row_count, sizeof(gt_row), by_point)
               : NULL;
}

const gt_case *gt_record_case(const gt_record *record, const char *variant, const char *rung)
{
    for (size_t i = 0; i < record->case_count; i++) {
        const gt_case *measured = &record->cases[i];
        if (strcmp(measured->variant, variant) == 0 && strcmp(measured->rung, rung) == 0) {
            return measured;
        }
    }
    return NULL;
}

bool gt_was_wrong(const gt_record *record, const char *variant, const gt_point *point)
{
    for (size_t i = 0; i < record->case_count; i++) {
        const gt_row *row = strcmp(record->cases[i].variant, variant) == 0
                                ? gt_case_row(&record->cases[i], point)
                                : NULL;
        if (row && row->outcome == GT_OUTCOME_WRONG) {
            return true;
        }
    }
    return false;
}

void gt_spread_failure(gt_arena *arena, gt_case *measured, const gt_row *failure)
{
    gt_row *row = (gt_row *)gt_case_row(measured, &failure->point);
    if (row && row->outcome == GT_OUTCOME_OK) {
        *row = (gt_row){.point = row->point,
                        .outcome = failure->outcome,
                        .detail = gt_arena_printf(arena, "at another size: %s",
                                                  failure->detail ? failure->detail : "")};
    }
}

bool gt_row_usable(const gt_row *row)
{
    /* From a picosecond to days. Within these bounds no ratio or square overflows. */
    return row && row->outcome == GT_OUTCOME_OK && row->timing.samples > 0 &&
           row->timing.median_us >= 1e-6 && row->timing.median_us <= 1e12 &&
           row->timing.spread_us >= 0 && row->timing.spread_us <= 1e12;
}

const char *gt_real_word(gt_arena *arena, double value)
{
    const char *text = "";
    for (int digits = 15; digits <= 17 && (!*text || strtod(text, NULL) != value); ++digits) {
        text = gt_arena_printf(arena, "%.*g", digits, value);
    }
    return strpbrk(text, ".e") ? text : gt_arena_printf(arena, "%s.0", text);
}

int64_t gt_word_index(const gt_parameter *parameter, const char *word)
{
    for (size_t i = 0; i < parameter->word_count; i++) {
        if (strcmp(parameter->words[i], word) == 0) {
            return (int64_t)i;
        }
    }
    return -1;
}

bool gt_cases_overlap(const gt_case *a, const gt_case *b)
{
    return strcmp(a->variant, b->variant) == 0 && strcmp(a->size_class, b->size_class) == 0 &&
           (strcmp(a->rung, b->rung) == 0 ||
            (a->range.from < b->range.below && b->range.from < a->range.below));
}

int gt_device_compare(const gt_record *a, const gt_record *b)
{
    int order = strcmp(a->arch, b->arch);
    order = order ? order : strcmp(a->model, b->model);
    return order ? order
                 : (a->compute_units > b->compute_units) - (a->compute_units < b->compute_units);
}

bool gt_same_device(const gt_record *a, const gt_record *b)
{
    return strcmp(a->arch, b->arch) == 0 && strcmp(a->model, b->model) == 0 &&
           (a->compute_units == b->compute_units || (a->imported && !a->compute_units) ||
            (b->imported && !b->compute_units));
}

const char *gt_date_text(gt_arena *arena, time_t moment)
{
    char date[32] = "";
    struct tm parts = {0};
    (void)gmtime_r(&moment, &parts);
    (void)strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return gt_arena_copy(arena, date);
}

json_t *gt_range_json(gt_size_range range)
{
    return json_pack("[Io]", (json_int_t)range.from,
                     range.below == GT_NO_END ? json_null()
                                              : json_integer((json_int_t)range.below));
}

const char *gt_record_path(gt_arena *arena, const char *folder, const gt_record *record)
{
    char model[GT_MAX_NAME_LENGTH + 2] = "";
    size_t length = 0;
    bool gap = false;
    for (const char *c = record->model; c && *c && length < GT_MAX_NAME_LENGTH; c++) {
        if (!isalnum((unsigned char)*c)) {
            gap = length > 0;
            continue;
        }
        if (gap) {
            model[length++] = '-';
        }
        model[length++] = (char)tolower((unsigned char)*c);
        gap = false;
    }
    return gt_arena_printf(arena, "%s/%s-%s-%ucu/%s.json", folder, record->arch,
                           length ? model : "device", record->compute_units, record->kernel);
}
