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

static json_t *case_json(const gt_record *record, const gt_case *measured)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < measured->row_count; i++) {
        json_array_append_new(rows, row_json(record, &measured->rows[i]));
    }
    return json_pack("{ss ss sI sf so* ss* so* so* so* so so* so* so}", "variant",
                     measured->variant, "size_class", measured->size_class, "size",
                     (json_int_t)measured->size, "work", finite_or_zero(measured->work), "sweep",
                     measured->sweep ? gt_json_text(measured->sweep) : NULL, "date", measured->date,
                     "remeasured", measured->remeasured ? json_integer(measured->remeasured) : NULL,
                     "disturbed", measured->disturbed ? json_true() : NULL, "cut_short",
                     measured->cut_short ? json_true() : NULL, "default",
                     gt_values_json(record, &measured->baseline), "incumbent",
                     measured->has_incumbent ? gt_values_json(record, &measured->incumbent) : NULL,
                     "inherited", measured->inherited ? json_true() : NULL, "rows", rows);
}

static json_t *record_json(const gt_record *record)
{
    json_t *cases = json_array();
    for (size_t i = 0; i < record->case_count; i++) {
        json_t *measured = case_json(record, &record->cases[i]);
        json_array_append_new(cases, measured ? measured : json_null());
    }
    json_t *device =
        json_pack("{so so so so sI sf}", "backend", gt_json_text(record->backend), "arch",
                  gt_json_text(record->arch), "model", gt_json_text(record->model), "driver",
                  gt_json_text(record->driver), "compute_units", (json_int_t)record->compute_units,
                  "peak_bytes_per_second", finite_or_zero(record->peak_bytes_per_second));
    return json_pack("{ss si so ss so so so so so so so so}", "format", GT_RECORD_FORMAT, "version",
                     GT_RECORD_VERSION, "kernel", gt_json_text(record->kernel), "origin",
                     record->origin == GT_ORIGIN_LIBRARY ? "library" : "manifest", "source_hash",
                     gt_json_text(record->source_hash), "date", gt_json_text(record->date),
                     "device", device, "compiler", gt_json_text(record->compiler), "flags",
                     gt_json_text(record->flags), "work_unit", gt_json_text(record->work_unit),
                     "parameters", gt_parameters_json(record), "cases", cases);
}

/* One member of the record or of a case to a line, and one row to a line. jansson writes each
 * value; its own indenting would spread a row over a dozen lines. */
static void print_members(FILE *out, json_t *object, int indent)
{
    fputs("{\n", out);
    for (void *i = json_object_iter(object); i;) {
        const char *key = json_object_iter_key(i);
        const json_t *value = json_object_iter_value(i);
        const bool cases = strcmp(key, "cases") == 0;
        fprintf(out, "%*s\"%s\": ", indent + 1, "", key);
        if (cases || strcmp(key, "rows") == 0) {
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
