/* Reads and writes results in the T4 format, of the Open Autotuning Results Schema 1.0.0. */
#include "core/json_stream.h"
#include "formats/timings.h"

#include <stdlib.h>
#include <string.h>

static const char *const invalidities[GT_OUTCOME_COUNT] = {
    [GT_OUTCOME_OK] = "correct",           [GT_OUTCOME_WRONG] = "correctness",
    [GT_OUTCOME_TIMEOUT] = "timeout",      [GT_OUTCOME_COMPILE_ERROR] = "compile",
    [GT_OUTCOME_LAUNCH_ERROR] = "runtime", [GT_OUTCOME_EXCLUDED] = "constraints"};

bool gt_is_t4(const gt_json *json)
{
    return json_is_array(json_object_get(json->root, "results"));
}

/* 0 if it is no unit of time. Published files have "miliseconds". */
static double microseconds_in(const char *unit)
{
    static const struct {
        const char *symbol, *stem;
        double us;
    } units[] = {{"ns", "nano", 1e-3}, {"us", "micro", 1}, {"ms", "mil", 1e3}, {"s", "sec", 1e6}};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        if (strcasecmp(unit, units[i].symbol) == 0 ||
            strncasecmp(unit, units[i].stem, strlen(units[i].stem)) == 0) {
            return units[i].us;
        }
    }
    return 0;
}

static const json_t *measurement(const json_t *result, const char *name)
{
    const json_t *all = json_object_get(result, "measurements");
    for (size_t i = 0; i < json_array_size(all); i++) {
        if (strcasecmp(gt_text_at(json_array_get(all, i), "name"), name) == 0) {
            return json_array_get(all, i);
        }
    }
    return NULL;
}

static double amount_of(const json_t *result, const char *name)
{
    return json_number_value(json_object_get(measurement(result, name), "value"));
}

static gt_timing timing_of(const json_t *result, double unit_us)
{
    const json_t *time = measurement(result, "time");
    const double own_unit_us = microseconds_in(gt_text_at(time, "unit"));
    const double samples = amount_of(result, "time_samples");
    gt_timing timing = gt_timing_from(
        NULL, json_object_get(json_object_get(result, "times"), "runtimes"), unit_us);
    unit_us = own_unit_us > 0 ? own_unit_us : unit_us;
    timing.median_us = time ? unit_us * amount_of(result, "time") : timing.median_us;
    if (samples >= 1 && samples <= UINT32_MAX) {
        timing.samples = (uint32_t)samples;
        timing.spread_us = unit_us * amount_of(result, "time_spread");
    }
    return timing;
}

static bool read_result(const gt_json *json, const json_t *result, double unit_us,
                        gt_entry_read *entry)
{
    const char *invalidity = NULL;
    *entry =
        (gt_entry_read){gt_json_member(json, result, "configuration", JSON_OBJECT), GT_OUTCOME_OK,
                        timing_of(result, unit_us), gt_text_at(result, "timestamp")};
    if (!entry->configuration || !gt_json_string(json, result, "invalidity", &invalidity)) {
        return false;
    }
    while (strcmp(invalidity, invalidities[entry->outcome]) != 0) {
        if (++entry->outcome == GT_OUTCOME_COUNT) {
            return GT_JSON_FAIL(json, result, "invalidity", "T4 has no \"%.80s\"", invalidity);
        }
    }
    const json_t *correctness = json_object_get(result, "correctness");
    if (entry->outcome == GT_OUTCOME_OK &&
        (json_is_false(correctness) ||
         (json_is_number(correctness) && json_number_value(correctness) == 0))) {
        entry->outcome = GT_OUTCOME_WRONG;
    }
    return true;
}

bool gt_t4_read(gt_arena *arena, const gt_json *json, gt_record *record, gt_entries_read *entries)
{
    const json_t *results = json_object_get(json->root, "results");
    const json_t *metadata = json_object_get(json->root, "metadata");
    const char *unit = gt_text_at(metadata, "timeunit");
    const double unit_us = microseconds_in(*unit ? unit : "ms");
    const char *variant = gt_name_from(arena, gt_text_at(metadata, "variant"));
    const double size = json_number_value(json_object_get(metadata, "size"));
    if (unit_us == 0) {
        return GT_JSON_FAIL(json, metadata, "timeunit", "\"%.80s\" is not a unit of time", unit);
    }
    record->imported = "T4";
    record->kernel = gt_arena_copy(arena, gt_text_at(metadata, "kernel"));
    record->arch = gt_arena_copy(arena, gt_text_at(metadata, "arch"));
    record->model = gt_arena_copy(arena, gt_text_at(metadata, "device"));
    record->cases->variant = *variant ? variant : "default";
    record->cases->size = size > 0 && size < 1e18 ? (uint64_t)size : 0;
    entries->parameters = json_object_get(json_array_get(results, 0), "configuration");
    entries->count = json_array_size(results);
    entries->items = GT_NEW(arena, gt_entry_read, entries->count);
    for (size_t i = 0; i < entries->count; i++) {
        if (!read_result(json, json_array_get(results, i), unit_us, &entries->items[i])) {
            return false;
        }
        const json_t *configuration = entries->items[i].configuration;
        if (json_object_size(configuration) > json_object_size(entries->parameters)) {
            return GT_JSON_FAIL(json, configuration, NULL, "it has more parameters than the first");
        }
    }
    return true;
}

/* Words that stand for real numbers are written as those. */
static json_t *configuration_json(const gt_record *record, const gt_point *point)
{
    json_t *object = gt_point_json(record, point);
    for (void *i = json_object_iter(object); i; i = json_object_iter_next(object, i)) {
        const char *word = json_string_value(json_object_iter_value(i));
        json_auto_t *value = word ? json_loads(word, JSON_DECODE_ANY, NULL) : NULL;
        if (json_is_real(value)) {
            json_object_iter_set(object, i, value);
        }
    }
    return object;
}

/* Results keep a summary of their samples, so there are no runtimes to list. */
static json_t *result_json(const gt_record *record, const gt_case *measured, const gt_row *row)
{
    const bool timed = gt_row_usable(row);
    const gt_outcome outcome = timed || row->outcome ? row->outcome : GT_OUTCOME_LAUNCH_ERROR;
    json_t *measurements =
        timed ? json_pack("[{ss sf ss} {ss sf ss} {ss sI ss}]", "name", "time", "value",
                          row->timing.median_us / 1e3, "unit", "ms", "name", "time_spread", "value",
                          row->timing.spread_us / 1e3, "unit", "ms", "name", "time_samples",
                          "value", (json_int_t)row->timing.samples, "unit", "")
              : json_array();
    return json_pack("{ss so s{s[]} ss si so s[s]}", "timestamp", gt_case_date(record, measured),
                     "configuration", configuration_json(record, &row->point), "times", "runtimes",
                     "invalidity", invalidities[outcome], "correctness", timed, "measurements",
                     measurements, "objectives", "time");
}

gt_text gt_t4_text(gt_arena *arena, const gt_record *record, const gt_case *measured)
{
    gt_text written = {0};
    FILE *out = open_memstream(&written.bytes, &written.size);
    if (!out) {
        gt_out_of_memory();
    }
    gt_json_stream stream = {out, .indent = 1, .real_digits = 15};
    gt_json_stream_begin(&stream,
                         json_pack("{ss s{ss ss ss ss ss sI}}", "schema_version", "1.0.0",
                                   "metadata", "timeunit", "milliseconds", "kernel", record->kernel,
                                   "arch", record->arch, "device", record->model, "variant",
                                   measured->variant, "size", (json_int_t)measured->size));
    gt_json_stream_array(&stream, "results");
    for (size_t i = 0; i < measured->row_count; i++) {
        gt_json_stream_item(&stream, result_json(record, measured, &measured->rows[i]));
    }
    gt_json_stream_end(&stream);
    const bool whole = !ferror(out);
    if (fclose(out) != 0 || !whole) {
        gt_out_of_memory();
    }
    const gt_text text = {gt_arena_copy(arena, written.bytes), written.size};
    free(written.bytes);
    return text;
}
