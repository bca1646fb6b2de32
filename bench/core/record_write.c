/* Writes a results file. schemas/results.schema.json describes it. */
#include "core/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Five digits resolve a hundredth of a percent, far below the noise of any timing. */
enum { ROW_DIGITS = 5, OTHER_DIGITS = 15 };

static double finite_or_zero(double value)
{
    return isfinite(value) ? value : 0;
}

static json_t *row_json(const gt_record *record, const gt_row *row)
{
    json_t *array =
        json_pack("[osffI]", gt_values_json(record, &row->point), gt_outcome_name(row->outcome),
                  finite_or_zero(row->timing.median_us), finite_or_zero(row->timing.spread_us),
                  (json_int_t)row->timing.samples);
    if (row->confirmed || row->detail) {
        json_array_append_new(array, json_boolean(row->confirmed));
    }
    if (row->detail) {
        json_array_append_new(array, gt_json_text(row->detail));
    }
    return array;
}

/* Absent members are NULL, and are left out. */
static void set(json_t *object, const char *key, json_t *value)
{
    if (value) {
        json_object_set_new(object, key, value);
    }
}

static json_t *flag(bool value)
{
    return value ? json_true() : NULL;
}

static json_t *count(uint32_t value)
{
    return value ? json_integer(value) : NULL;
}

static json_t *text(const char *value)
{
    return value ? gt_json_text(value) : NULL;
}

static json_t *incumbent_json(const gt_record *record, const gt_incumbent *incumbent)
{
    return incumbent->exists ? gt_values_json(record, &incumbent->point) : NULL;
}

static json_t *rows_json(const gt_record *record, const gt_case *measured)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < measured->row_count; i++) {
        json_array_append_new(rows, row_json(record, &measured->rows[i]));
    }
    return rows;
}

static json_t *bans_json(const gt_record *record)
{
    json_t *lists = record->ban_list_count ? json_array() : NULL;
    for (size_t i = 0; i < record->ban_list_count; i++) {
        const gt_ban_list *list = &record->ban_lists[i];
        json_array_append_new(lists,
                              json_pack("{ss ss so}", "variant", list->caught.variant, "basis",
                                        list->basis, "rows", rows_json(record, &list->caught)));
    }
    return lists;
}

static json_t *case_json(const gt_record *record, const gt_case *measured)
{
    json_t *object = json_object();
    set(object, "variant", text(measured->variant));
    set(object, "size_class", text(measured->size_class));
    set(object, "rung", strcmp(measured->rung, measured->size_class) ? text(measured->rung) : NULL);
    set(object, "size", json_integer((json_int_t)measured->size));
    set(object, "range", measured->range.below ? gt_range_json(measured->range) : NULL);
    set(object, "work", json_real(finite_or_zero(measured->work)));
    set(object, "sweep", text(measured->sweep));
    set(object, "date", text(measured->date));
    set(object, "remeasured", count(measured->remeasured));
    set(object, "disturbed", flag(measured->disturbed));
    set(object, "cut_short", flag(measured->cut_short));
    set(object, "settled", flag(measured->settled));
    set(object, "no_default", flag(measured->no_default));
    set(object, "default", gt_values_json(record, &measured->baseline));
    set(object, "incumbent", incumbent_json(record, &measured->incumbent));
    set(object, "arch_incumbent", incumbent_json(record, &measured->arch_incumbent));
    set(object, "inherited", flag(measured->inherited));
    set(object, "rows", rows_json(record, measured));
    return object;
}

static json_t *device_json(const gt_record *record)
{
    json_t *device = json_object();
    set(device, "backend", gt_json_text(record->backend));
    set(device, "arch", gt_json_text(record->arch));
    set(device, "model", gt_json_text(record->model));
    set(device, "driver", gt_json_text(record->driver));
    set(device, "compute_units", json_integer(record->compute_units));
    set(device, "max_block_size", count(record->max_block_size));
    set(device, "max_threads_per_cu", count(record->max_threads_per_cu));
    set(device, "max_shared_bytes", count(record->max_shared_bytes));
    set(device, "peak_bytes_per_second", json_real(finite_or_zero(record->peak_bytes_per_second)));
    set(device, "probe_us",
        record->probe_us > 0 ? json_real(finite_or_zero(record->probe_us)) : NULL);
    return device;
}

static json_t *sources_json(gt_source_hashes sources)
{
    json_t *object = json_object();
    for (size_t i = 0; i < sources.count; i++) {
        json_auto_t *name = gt_json_text(sources.items[i].name);
        set(object, json_string_value(name), text(sources.items[i].hash));
    }
    return object;
}

void gt_add_conditions_json(const gt_record *record, json_t *object)
{
    if (record->condition_count == 0) {
        return;
    }
    json_t *names = json_array();
    json_t *conditions = json_array();
    for (size_t i = 0; i < record->size_names.count; i++) {
        json_array_append_new(names, json_string(record->size_names.items[i]));
    }
    for (size_t i = 0; i < record->condition_count; i++) {
        json_array_append_new(conditions, json_pack("[ss]", record->conditions[i].variant,
                                                    record->conditions[i].postfix));
    }
    set(object, "size_names", names);
    set(object, "conditions", conditions);
}

static json_t *record_json(const gt_record *record)
{
    json_t *object = json_pack("{ss si}", "format", GT_RECORD_FORMAT, "version", GT_RECORD_VERSION);
    json_t *cases = json_array();
    for (size_t i = 0; i < record->case_count; i++) {
        json_array_append_new(cases, case_json(record, &record->cases[i]));
    }
    set(object, "kernel", gt_json_text(record->kernel));
    set(object, "origin", gt_json_text(record->origin));
    set(object, "imported", text(record->imported));
    set(object, "declared_in", text(record->declared_in));
    set(object, "source_hash", gt_json_text(record->source_hash));
    set(object, "sources", sources_json(record->sources));
    set(object, "date", gt_json_text(record->date));
    set(object, "device", device_json(record));
    set(object, "compiler", gt_json_text(record->compiler));
    set(object, "flags", gt_json_text(record->flags));
    set(object, "cache", text(gt_cache_word(record->cold)));
    set(object, "work_unit", gt_json_text(record->work_unit));
    set(object, "parameters", gt_parameters_json(record));
    gt_add_conditions_json(record, object);
    set(object, "cases", cases);
    set(object, "banned", bans_json(record));
    return object;
}

/* One member of the record or of a case to a line, and one row to a line. jansson writes each
 * value; its own indenting would spread a row over a dozen lines. */
static void print_members(FILE *out, json_t *object, int indent)
{
    fputs("{\n", out);
    for (void *i = json_object_iter(object); i;) {
        const char *key = json_object_iter_key(i);
        const json_t *value = json_object_iter_value(i);
        const bool cases = strcmp(key, "cases") == 0 || strcmp(key, "banned") == 0;
        fprintf(out, "%*s\"%s\": ", indent + 1, "", key);
        if (cases || strcmp(key, "rows") == 0 || strcmp(key, "conditions") == 0) {
            fputc('[', out);
            for (size_t n = 0; n < json_array_size(value); n++) {
                fprintf(out, "%s\n%*s", n ? "," : "", indent + 2, "");
                if (cases) {
                    print_members(out, json_array_get(value, n), indent + 2);
                } else {
                    json_dumpf(json_array_get(value, n), out,
                               JSON_COMPACT | JSON_REAL_PRECISION(ROW_DIGITS));
                }
            }
            fprintf(out, "\n%*s]", indent + 1, "");
        } else if (strcmp(key, "sources") == 0) {
            json_dumpf(value, out, JSON_INDENT(2) | JSON_SORT_KEYS);
        } else {
            json_dumpf(value, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(OTHER_DIGITS));
        }
        i = json_object_iter_next(object, i);
        fputs(i ? ",\n" : "\n", out);
    }
    fprintf(out, "%*s}", indent, "");
}

static bool write_json(const gt_json *json)
{
    gt_file file = {.path = json->path};
    FILE *out = open_memstream(&file.text.bytes, &file.text.size);
    if (out) {
        print_members(out, json->root, 0);
        fputc('\n', out);
    }
    const bool ok =
        ((out && fclose(out) == 0) ||
         GT_FAIL(json->error, GT_EXIT_SYSTEM, "%s: out of memory", json->path)) &&
        (file.text.size <= GT_MAX_RESULTS_BYTES ||
         GT_FAIL(json->error, GT_EXIT_INPUT, "%s: the results exceed the limit of %zu MiB",
                 json->path, GT_MAX_RESULTS_BYTES >> 20)) &&
        gt_files_replace(&file, 1, json->error);
    free(file.text.bytes);
    return ok;
}

bool gt_record_write(gt_record *record, const char *path, gt_error *error)
{
    for (size_t i = 0; i < record->case_count; i++) {
        gt_case_sort(&record->cases[i]);
    }
    gt_json json = {.path = path, .root = record_json(record), .error = error};
    gt_record read_back;
    const bool ok = gt_record_from_json(&json.arena, &json, &read_back) && write_json(&json);
    gt_json_close(&json);
    return ok;
}
