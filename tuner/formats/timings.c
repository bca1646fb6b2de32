#include "formats/timings.h"

#include "core/choice.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

const char *gt_text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

const char *gt_name_from(gt_arena *arena, const char *text)
{
    char *name = gt_arena_alloc(arena, GT_MAX_NAME_LENGTH + 2, 1);
    size_t length = 0;
    for (bool gap = false; *text && length + gap < GT_MAX_NAME_LENGTH; text++) {
        const bool kept = isalnum((unsigned char)*text) || *text == '_';
        if (kept && gap) {
            name[length++] = '_';
        }
        if (kept) {
            name[length++] = *text;
        }
        gap = !kept && length > 0;
    }
    return name;
}

const char *gt_word_of(gt_arena *arena, const json_t *value)
{
    if (json_is_string(value)) {
        return gt_arena_copy(arena, json_string_value(value));
    }
    if (json_is_real(value)) {
        return gt_real_word(arena, json_real_value(value));
    }
    const size_t flags = JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(15);
    const size_t length = json_dumpb(value, NULL, 0, flags);
    char *word = gt_arena_alloc(arena, length + 1, 1);
    (void)json_dumpb(value, word, length, flags);
    return word;
}

gt_timing gt_timing_from(const json_t *time, const json_t *samples, double unit_us)
{
    gt_arena arena = {0};
    double *samples_us = GT_NEW(&arena, double, json_array_size(samples));
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(samples); i++) {
        samples_us[count] = unit_us * json_number_value(json_array_get(samples, i));
        count += samples_us[count] > 0;
    }
    gt_timing timing = count ? gt_summarize(samples_us, count) : (gt_timing){.samples = 1};
    timing.median_us = time ? unit_us * json_number_value(time) : timing.median_us;
    gt_arena_free(&arena);
    return timing;
}

static bool is_whole(const json_t *value)
{
    return json_is_integer(value) || json_is_boolean(value);
}

/* Returns its index, or -1 if there are too many. */
static int64_t add_word(gt_arena *arena, gt_parameter *parameter, const json_t *value)
{
    const char *word = json_is_number(value) ? gt_real_word(arena, json_number_value(value))
                                             : gt_word_of(arena, value);
    if (gt_word_index(parameter, word) < 0 && parameter->word_count < GT_MAX_WORDS) {
        GT_APPEND(arena, parameter->words, parameter->word_count, word);
    }
    return gt_word_index(parameter, word);
}

/* Fills in one parameter of every row. It has words unless all its values are integers or
 * truth values. */
static bool read_column(gt_arena *arena, const gt_json *json, gt_entries_read entries,
                        gt_record *record, size_t index)
{
    gt_parameter *parameter = &record->parameters[index];
    const json_t *listed = json_object_get(entries.parameters, parameter->name);
    bool integers = true;
    for (size_t i = 0; i < json_array_size(listed); i++) {
        integers &= is_whole(json_array_get(listed, i));
    }
    for (size_t i = 0; i < entries.count; i++) {
        const json_t *value = json_object_get(entries.items[i].configuration, parameter->name);
        if (!value) {
            return GT_JSON_FAIL(json, entries.items[i].configuration, NULL, "\"%s\" is missing",
                                parameter->name);
        }
        integers &= is_whole(value);
    }
    for (size_t i = 0; !integers && i < json_array_size(listed); i++) {
        (void)add_word(arena, parameter, json_array_get(listed, i));
    }
    for (size_t i = 0; i < entries.count; i++) {
        const json_t *value = json_object_get(entries.items[i].configuration, parameter->name);
        int64_t *to = &record->cases->rows[i].point.values[index];
        *to = integers ? json_integer_value(value) + json_is_true(value)
                       : add_word(arena, parameter, value);
        if (!integers && *to < 0) {
            return GT_JSON_FAIL(json, entries.items[i].configuration, parameter->name,
                                "too many values that are not integers: the limit is %d",
                                GT_MAX_WORDS);
        }
    }
    return true;
}

/* As in "2023-12-22 09:54:05.502007+00:00". It is 0 for anything else. */
static time_t moment_of(const char *timestamp)
{
    struct tm parts = {0};
    const char *rest = timestamp ? strptime(timestamp, "%Y-%m-%d", &parts) : NULL;
    rest = rest && *rest ? strptime(rest + 1, "%H:%M:%S", &parts) : NULL;
    if (!rest || parts.tm_year < 70 || parts.tm_year > 1000) {
        return 0;
    }
    (void)strptime(rest + strspn(rest, ".0123456789"), "%z", &parts);
    const long offset_s = parts.tm_gmtoff;
    return timegm(&parts) - offset_s;
}

/* A search may meet a candidate twice. A failure counts before a time, and otherwise the entry with
 * the most samples, or the slowest. */
static int by_point_and_worth(const void *left, const void *right)
{
    const gt_row *a = left;
    const gt_row *b = right;
    int order = gt_point_compare(&a->point, &b->point);
    order = order ? order : (int)b->outcome - (int)a->outcome;
    order = order
                ? order
                : (a->timing.samples < b->timing.samples) - (a->timing.samples > b->timing.samples);
    return order ? order
                 : (a->timing.median_us < b->timing.median_us) -
                       (a->timing.median_us > b->timing.median_us);
}

static void drop_repeats(gt_case *measured)
{
    size_t kept = 0;
    qsort(measured->rows, measured->row_count, sizeof(gt_row), by_point_and_worth);
    for (size_t i = 0; i < measured->row_count; i++) {
        if (i == 0 || gt_point_compare(&measured->rows[kept - 1].point, &measured->rows[i].point)) {
            measured->rows[kept++] = measured->rows[i];
        }
    }
    measured->row_count = kept;
}

static bool read_parameters(gt_arena *arena, const gt_json *json, gt_entries_read entries,
                            gt_record *record)
{
    json_t *names = entries.parameters;
    if (json_object_size(names) == 0 || json_object_size(names) > GT_MAX_PARAMETERS) {
        return GT_JSON_FAIL(json, names, NULL, "expected 1 to %d parameters, found %zu",
                            GT_MAX_PARAMETERS, json_object_size(names));
    }
    for (void *i = json_object_iter(names); i; i = json_object_iter_next(names, i)) {
        const char *name = gt_arena_copy(arena, json_object_iter_key(i));
        if (!gt_is_name(name) || isdigit((unsigned char)*name)) {
            return GT_JSON_FAIL(json, names, name, "a parameter's name must be a C identifier");
        }
        record->parameters[record->parameter_count].name = name;
        if (!read_column(arena, json, entries, record, record->parameter_count++)) {
            return false;
        }
    }
    return true;
}

bool gt_timings_read(gt_arena *arena, const gt_json *json, gt_record *record)
{
    gt_case *measured = GT_NEW(arena, gt_case, 1);
    gt_entries_read entries = {0};
    *measured = (gt_case){
        .variant = "default", .size_class = "default", .rung = "default", .no_default = true};
    *record = (gt_record){.path = gt_arena_copy(arena, json->path),
                          .origin = "manifest",
                          .source_hash = "",
                          .work_unit = "calls",
                          .cases = measured,
                          .case_count = 1};
    measured->work = 1;
    if (!(gt_is_t4(json) ? gt_t4_read : gt_kernel_tuner_read)(arena, json, record, &entries)) {
        return false;
    }
    time_t latest = 0;
    measured->rows = GT_NEW(arena, gt_row, entries.count);
    measured->row_count = entries.count;
    for (size_t i = 0; i < entries.count; i++) {
        const gt_entry_read *entry = &entries.items[i];
        const time_t moment = moment_of(entry->timestamp);
        gt_row *row = &measured->rows[i];
        *row = (gt_row){.outcome = entry->outcome, .timing = entry->timing, .confirmed = true};
        if (!gt_row_usable(row)) {
            *row = (gt_row){.outcome = entry->outcome ? entry->outcome : GT_OUTCOME_LAUNCH_ERROR};
        }
        latest = moment > latest ? moment : latest;
    }
    if (!gt_best_row(measured)) {
        return GT_FAIL(json->error, GT_EXIT_INPUT, "%s: none of its %zu entries has a time",
                       json->path, entries.count);
    }
    if (!read_parameters(arena, json, entries, record)) {
        return false;
    }
    drop_repeats(measured);
    const gt_row *best = gt_best_row(measured);
    measured->baseline = (best ? best : measured->rows)->point;
    record->date = latest ? gt_date_text(arena, latest) : NULL;
    return true;
}
