/* Reads a results file. schemas/results.schema.json describes it. */
#include "core/record.h"

#include <string.h>
#include <time.h>

typedef struct reader {
    gt_arena *arena;
    const gt_json *json;
    gt_record *record;
    int64_t version;
} reader;

static bool read_text(const reader *r, const json_t *object, const char *key, const char **text)
{
    if (!gt_json_string(r->json, object, key, text)) {
        return false;
    }
    *text = gt_arena_copy(r->arena, *text);
    return true;
}

static bool read_name(const reader *r, const json_t *object, const char *key, const char **name)
{
    return read_text(r, object, key, name) &&
           ((strcmp(key, "arch") == 0 ? gt_is_arch(*name) : gt_is_name(*name)) ||
            GT_JSON_FAIL(r->json, object, key,
                         "\"%.80s\" is not a name; use 1 to %d letters, digits and underscores",
                         *name, GT_MAX_NAME_LENGTH));
}

/* Dates are compared as text, so only one spelling will do. */
static bool read_date(const reader *r, const json_t *object, const char **date)
{
    static const char example[] = "2030-12-31T23:59:00Z";
    struct tm parsed;
    if (!read_text(r, object, "date", date)) {
        return false;
    }
    const char *end = strptime(*date, "%Y-%m-%dT%H:%M:%SZ", &parsed);
    return (end && !*end && strlen(*date) == strlen(example)) ||
           GT_JSON_FAIL(r->json, object, "date", "expected a time in UTC, as in %s", example);
}

static bool read_count(const reader *r, const json_t *object, const char *key, uint32_t *count)
{
    int64_t value = 0;
    const bool ok = gt_json_integer(r->json, object, key, 0, UINT32_MAX, &value);
    *count = (uint32_t)value;
    return ok;
}

static bool read_optional_count(const reader *r, const json_t *object, const char *key,
                                uint32_t *count)
{
    return !json_object_get(object, key) || read_count(r, object, key, count);
}

static bool read_optional_text(const reader *r, const json_t *object, const char *key,
                               const char **text)
{
    return !json_object_get(object, key) || read_text(r, object, key, text);
}

static bool read_amount(const reader *r, const json_t *object, const char *key, double *amount)
{
    const json_t *member = gt_json_member(r->json, object, key, JSON_REAL);
    *amount = json_number_value(member);
    return member && ((*amount >= 0 && *amount <= 1e30) ||
                      GT_JSON_FAIL(r->json, object, key, "expected a number from 0 to 1e30"));
}

static json_t *read_list(const reader *r, const json_t *object, const char *key, size_t most)
{
    json_t *list = gt_json_member(r->json, object, key, JSON_ARRAY);
    if (json_array_size(list) > most) {
        gt_json_error(r->json, object, key, "too many entries: the limit is %zu", most);
        return NULL;
    }
    return list;
}

static bool read_point(const reader *r, const json_t *values, gt_point *point)
{
    if (json_array_size(values) != r->record->parameter_count) {
        return GT_JSON_FAIL(r->json, values, NULL, "expected %zu values, one per parameter",
                            r->record->parameter_count);
    }
    for (size_t i = 0; i < r->record->parameter_count; i++) {
        const gt_parameter *parameter = &r->record->parameters[i];
        const json_t *value = json_array_get(values, i);
        point->values[i] = json_is_string(value)
                               ? gt_word_index(parameter, json_string_value(value))
                               : json_integer_value(value);
        if (parameter->word_count ? !json_is_string(value) || point->values[i] < 0
                                  : !json_is_integer(value)) {
            return GT_JSON_FAIL(r->json, values, NULL, "%s must be %s", parameter->name,
                                parameter->word_count ? "one of its words" : "an integer");
        }
    }
    return true;
}

static bool read_row(const reader *r, json_t *array, gt_row *row)
{
    const json_t *values = json_array_get(array, 0);
    const char *outcome = json_string_value(json_array_get(array, 1));
    const json_t *median = json_array_get(array, 2);
    const json_t *spread = json_array_get(array, 3);
    const json_t *samples = json_array_get(array, 4);
    const json_t *confirmed = json_array_get(array, 5);
    const json_t *detail = json_array_get(array, 6);
    if (!json_is_array(values) || !outcome || !(json_is_number(median) || json_is_null(median)) ||
        !(json_is_number(spread) || json_is_null(spread)) || !json_is_integer(samples) ||
        json_integer_value(samples) < 0 || json_integer_value(samples) > UINT32_MAX ||
        (confirmed && !json_is_boolean(confirmed)) || (detail && !json_is_string(detail)) ||
        json_array_size(array) > 7) {
        return GT_JSON_FAIL(r->json, array, NULL,
                            "expected [[values], outcome, median_us, spread_us, samples], then "
                            "optionally confirmed and a detail");
    }
    while (strcmp(outcome, gt_outcome_name(row->outcome)) != 0) {
        if (++row->outcome == GT_OUTCOME_COUNT) {
            return GT_JSON_FAIL(r->json, array, NULL, "unknown outcome \"%.80s\"", outcome);
        }
    }
    row->timing = (gt_timing){json_number_value(median), json_number_value(spread),
                              (uint32_t)json_integer_value(samples)};
    row->confirmed = json_is_true(confirmed);
    row->detail = detail ? gt_arena_copy(r->arena, json_string_value(detail)) : NULL;
    return read_point(r, values, &row->point);
}

static bool read_rows(const reader *r, const json_t *object, gt_arena *arena, gt_case *measured)
{
    const json_t *rows = gt_json_member(r->json, object, "rows", JSON_ARRAY);
    bool sorted = true;
    measured->row_count = json_array_size(rows);
    measured->rows = GT_NEW(arena, gt_row, measured->row_count);
    for (size_t i = 0; i < measured->row_count; i++) {
        gt_row *row = &measured->rows[i];
        if (!read_row(r, json_array_get(rows, i), row)) {
            return false;
        }
        sorted &= i == 0 || gt_point_compare(&row[-1].point, &row->point) < 0;
    }
    if (!sorted) {
        gt_case_sort(measured);
    }
    for (size_t i = 1; !sorted && i < measured->row_count; i++) {
        const gt_point *point = &measured->rows[i].point;
        if (gt_point_compare(&measured->rows[i - 1].point, point) == 0) {
            return GT_JSON_FAIL(r->json, rows, NULL, "two rows have %s",
                                gt_point_text(r->arena, r->record, point));
        }
    }
    return rows != NULL;
}

static bool read_named_point(const reader *r, const json_t *object, const char *key,
                             gt_point *point)
{
    const json_t *values = gt_json_member(r->json, object, key, JSON_ARRAY);
    return values && read_point(r, values, point);
}

static bool read_incumbent(const reader *r, const json_t *object, const char *key,
                           gt_incumbent *incumbent)
{
    incumbent->exists = json_object_get(object, key) != NULL;
    return !incumbent->exists || read_named_point(r, object, key, &incumbent->point);
}

static bool read_range(const reader *r, const json_t *object, gt_size_range *range)
{
    const json_t *ends = json_object_get(object, "range");
    const json_t *from = json_array_get(ends, 0);
    const json_t *below = json_array_get(ends, 1);
    *range = (gt_size_range){(uint64_t)json_integer_value(from),
                             json_is_null(below) ? GT_NO_END : (uint64_t)json_integer_value(below)};
    return !ends ||
           (json_array_size(ends) == 2 && json_is_integer(from) && json_integer_value(from) >= 0 &&
            (json_is_null(below) || json_integer_value(below) > 0) &&
            range->from <= range->below) ||
           GT_JSON_FAIL(r->json, object, "range",
                        "expected [from, below] in order, with null for no upper end");
}

static bool read_case(const reader *r, json_t *object, gt_case *measured)
{
    static const char *const keys[] = {"variant",    "size_class",     "rung",      "size",
                                       "range",      "work",           "sweep",     "date",
                                       "remeasured", "disturbed",      "cut_short", "default",
                                       "incumbent",  "arch_incumbent", "inherited", "settled",
                                       "no_default", "rows",           NULL};
    int64_t size = 0;
    const bool ok =
        gt_json_known_keys(r->json, object, keys) &&
        read_name(r, object, "variant", &measured->variant) &&
        read_name(r, object, "size_class", &measured->size_class) &&
        read_name(r, object, json_object_get(object, "rung") ? "rung" : "size_class",
                  &measured->rung) &&
        (!gt_record_case(r->record, measured->variant, measured->rung) ||
         GT_JSON_FAIL(r->json, object, NULL, "the case %s %s appears twice", measured->variant,
                      measured->rung)) &&
        gt_json_integer(r->json, object, "size", 0, INT64_MAX, &size) &&
        read_range(r, object, &measured->range) &&
        read_amount(r, object, "work", &measured->work) &&
        read_optional_text(r, object, "sweep", &measured->sweep) &&
        (!json_object_get(object, "date") || read_date(r, object, &measured->date)) &&
        read_optional_count(r, object, "remeasured", &measured->remeasured) &&
        gt_json_flag(r->json, object, "disturbed", &measured->disturbed) &&
        gt_json_flag(r->json, object, "cut_short", &measured->cut_short) &&
        gt_json_flag(r->json, object, "settled", &measured->settled) &&
        gt_json_flag(r->json, object, "no_default", &measured->no_default) &&
        read_named_point(r, object, "default", &measured->baseline) &&
        read_incumbent(r, object, "incumbent", &measured->incumbent) &&
        /* In version 1 a model's choice was its architecture's. */
        read_incumbent(r, object, r->version == 1 ? "incumbent" : "arch_incumbent",
                       &measured->arch_incumbent) &&
        gt_json_flag(r->json, object, "inherited", &measured->inherited) &&
        read_rows(r, object, r->record->row_arena ? r->record->row_arena : r->arena, measured);
    measured->size = (uint64_t)size;
    return ok;
}

static bool read_ban_list(const reader *r, json_t *object, gt_ban_list *list)
{
    static const char *const keys[] = {"variant", "basis", "rows", NULL};
    return gt_json_known_keys(r->json, object, keys) &&
           read_name(r, object, "variant", &list->caught.variant) &&
           read_text(r, object, "basis", &list->basis) &&
           read_rows(r, object, r->arena, &list->caught);
}

static bool read_bans(const reader *r, const json_t *root)
{
    gt_record *record = r->record;
    if (!json_object_get(root, "banned")) {
        return true;
    }
    const json_t *lists = read_list(r, root, "banned", GT_MAX_CASES);
    record->ban_lists = GT_NEW(r->arena, gt_ban_list, json_array_size(lists));
    for (size_t i = 0; i < json_array_size(lists); i++, record->ban_list_count++) {
        if (!read_ban_list(r, json_array_get(lists, i), &record->ban_lists[i])) {
            return false;
        }
    }
    return lists != NULL;
}

static bool read_parameter(const reader *r, json_t *object, gt_parameter *parameter)
{
    static const char *const keys[] = {"name", "words", "literals", "at_launch", NULL};
    if (!gt_json_known_keys(r->json, object, keys) ||
        !read_name(r, object, "name", &parameter->name) ||
        !gt_json_flag(r->json, object, "at_launch", &parameter->at_launch)) {
        return false;
    }
    for (const gt_parameter *earlier = r->record->parameters; earlier < parameter; earlier++) {
        if (strcmp(earlier->name, parameter->name) == 0) {
            return GT_JSON_FAIL(r->json, object, "name", "%s appears twice", parameter->name);
        }
    }
    if (!json_object_get(object, "words")) {
        return true;
    }
    const json_t *words = read_list(r, object, "words", GT_MAX_WORDS);
    parameter->words = GT_NEW(r->arena, const char *, json_array_size(words));
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        if (!word || gt_word_index(parameter, word) >= 0) {
            return GT_JSON_FAIL(r->json, words, NULL, "expected strings that all differ");
        }
        parameter->words[parameter->word_count++] = gt_arena_copy(r->arena, word);
    }
    const json_t *literals = json_object_get(object, "literals");
    parameter->literals = literals ? GT_NEW(r->arena, const char *, parameter->word_count) : NULL;
    for (size_t i = 0; literals && i < parameter->word_count; i++) {
        const char *code = json_string_value(json_array_get(literals, i));
        if (!code || !gt_is_plain_code(code)) {
            return GT_JSON_FAIL(r->json, object, "literals",
                                "expected a plain value for each word");
        }
        parameter->literals[i] = gt_arena_copy(r->arena, code);
    }
    return words != NULL;
}

static bool read_device(const reader *r, const json_t *root)
{
    static const char *const keys[] = {"backend",
                                       "arch",
                                       "model",
                                       "driver",
                                       "compute_units",
                                       "max_block_size",
                                       "max_threads_per_cu",
                                       "max_shared_bytes",
                                       "peak_bytes_per_second",
                                       "probe_us",
                                       NULL};
    json_t *device = gt_json_member(r->json, root, "device", JSON_OBJECT);
    gt_record *record = r->record;
    return device && gt_json_known_keys(r->json, device, keys) &&
           read_text(r, device, "backend", &record->backend) &&
           read_name(r, device, "arch", &record->arch) &&
           read_text(r, device, "model", &record->model) &&
           read_text(r, device, "driver", &record->driver) &&
           read_count(r, device, "compute_units", &record->compute_units) &&
           read_optional_count(r, device, "max_block_size", &record->max_block_size) &&
           read_optional_count(r, device, "max_threads_per_cu", &record->max_threads_per_cu) &&
           read_optional_count(r, device, "max_shared_bytes", &record->max_shared_bytes) &&
           (!json_object_get(device, "probe_us") ||
            read_amount(r, device, "probe_us", &record->probe_us)) &&
           read_amount(r, device, "peak_bytes_per_second", &record->peak_bytes_per_second);
}

/* The version comes before all else, since a newer one may differ in anything. */
static bool read_version(reader *r, const json_t *root)
{
    const char *format = json_string_value(json_object_get(root, "format"));
    if (!format || strcmp(format, GT_RECORD_FORMAT) != 0) {
        return GT_JSON_FAIL(r->json, root, "format",
                            "not a results file: it lacks \"format\": \"" GT_RECORD_FORMAT "\"");
    }
    return gt_json_integer(r->json, root, "version", 1, INT64_MAX, &r->version) &&
           (r->version <= GT_RECORD_VERSION ||
            GT_JSON_FAIL(r->json, root, "version",
                         "format version %lld is newer than the %d that this gridtune reads; "
                         "upgrade gridtune",
                         (long long)r->version, GT_RECORD_VERSION));
}

static bool read_origin(const reader *r, const json_t *root)
{
    const char **origin = &r->record->origin;
    return read_text(r, root, "origin", origin) &&
           (strcmp(*origin, "library") == 0 || strcmp(*origin, "manifest") == 0 ||
            GT_JSON_FAIL(r->json, root, "origin", "expected \"library\" or \"manifest\"")) &&
           read_optional_text(r, root, "imported", &r->record->imported) &&
           read_optional_text(r, root, "declared_in", &r->record->declared_in);
}

static bool read_cache(const reader *r, const json_t *root)
{
    const char *word = gt_cache_word(false);
    if (!read_optional_text(r, root, "cache", &word)) {
        return false;
    }
    r->record->cold = strcmp(word, gt_cache_word(true)) == 0;
    return strcmp(word, gt_cache_word(r->record->cold)) == 0 ||
           GT_JSON_FAIL(r->json, root, "cache", "expected \"cold\" or \"warm\"");
}

static bool read_sources(const reader *r, const json_t *root)
{
    json_t *sources = json_object_get(root, "sources");
    gt_source_hashes *list = &r->record->sources;
    if (sources && (!json_is_object(sources) || json_object_size(sources) > GT_MAX_SOURCE_FILES)) {
        return GT_JSON_FAIL(r->json, root, "sources", "expected an object of at most %d files",
                            GT_MAX_SOURCE_FILES);
    }
    for (void *i = json_object_iter(sources); i; i = json_object_iter_next(sources, i)) {
        gt_source_hash file = {.name = gt_arena_copy(r->arena, json_object_iter_key(i))};
        if (!read_text(r, sources, file.name, &file.hash)) {
            return false;
        }
        GT_APPEND(r->arena, list->items, list->count, file);
    }
    return true;
}

static bool read_record(gt_arena *arena, gt_arena *row_arena, const gt_json *json,
                        gt_record *record)
{
    static const char *const keys[] = {
        "format",     "version",  "kernel", "origin",    "source_hash", "date",
        "device",     "compiler", "flags",  "work_unit", "declared_in", "sources",
        "parameters", "cases",    "cache",  "banned",    "imported",    NULL};
    reader r = {arena, json, record, 0};
    json_t *root = json->root;
    *record = (gt_record){.path = gt_arena_copy(arena, json->path), .row_arena = row_arena};
    if (!(read_version(&r, root) && gt_json_known_keys(json, root, keys) &&
          read_name(&r, root, "kernel", &record->kernel) && read_origin(&r, root) &&
          read_text(&r, root, "source_hash", &record->source_hash) && read_sources(&r, root) &&
          read_date(&r, root, &record->date) && read_device(&r, root) && read_cache(&r, root) &&
          read_text(&r, root, "compiler", &record->compiler) &&
          read_text(&r, root, "flags", &record->flags) &&
          read_text(&r, root, "work_unit", &record->work_unit))) {
        return false;
    }
    const json_t *parameters = read_list(&r, root, "parameters", GT_MAX_PARAMETERS);
    const json_t *cases = parameters ? read_list(&r, root, "cases", GT_MAX_CASES) : NULL;
    if (!cases) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(parameters); i++, record->parameter_count++) {
        if (!read_parameter(&r, json_array_get(parameters, i), &record->parameters[i])) {
            return false;
        }
    }
    record->cases = GT_NEW(arena, gt_case, json_array_size(cases));
    for (size_t i = 0; i < json_array_size(cases); i++, record->case_count++) {
        if (!read_case(&r, json_array_get(cases, i), &record->cases[i])) {
            return false;
        }
    }
    return read_bans(&r, root);
}

bool gt_record_from_json(gt_arena *arena, const gt_json *json, gt_record *record)
{
    return read_record(arena, NULL, json, record);
}

bool gt_packable_record_from_json(gt_arena *arena, const gt_json *json, gt_record *record)
{
    return read_record(arena, gt_arena_within(arena), json, record);
}

bool gt_record_read(gt_arena *arena, const char *path, gt_record *record, gt_error *error)
{
    gt_json json;
    if (!gt_json_open(&json, path, GT_MAX_RESULTS_BYTES, error)) {
        return false;
    }
    const bool ok = gt_record_from_json(arena, &json, record);
    gt_json_close(&json);
    return ok;
}
