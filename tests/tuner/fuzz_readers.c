#include "fuzz_readers.h"

#include "formats/document.h"
#include "formats/rocrand/import.h"
#include "formats/timings.h"
#include "runners/library/defaults.h"
#include "select/comparison.h"

#include <stdlib.h>
#include <string.h>

static const char path[] = "fuzzed.json";

static bool named(bool accepted, const gt_error *error)
{
    if (!accepted && (error->status != GT_EXIT_INPUT || !strstr(error->message, path))) {
        abort();
    }
    return accepted;
}

/* As users' kernels, the records need no defaults file. */
static void choose_and_compare(gt_arena *arena, gt_results results, gt_error *error)
{
    const gt_input_options input = {.arena = arena};
    gt_loaded loaded;
    for (size_t i = 0; i < results.count; i++) {
        gt_choose_overall((gt_results){&results.records[i], 1}, &(gt_point){{256, 512}},
                          (gt_incumbent){true, {{128, 1024}}});
        results.records[i].origin = "manifest";
    }
    if (results.count > 0 &&
        named(gt_describe_results(&input, results, false, &loaded, error), error)) {
        const gt_selection selection = gt_select_from(&input, loaded);
        json_t *comparison = gt_comparison(&selection, NULL, true);
        if (!comparison) {
            abort();
        }
        json_decref(comparison);
    }
}

int gt_fuzz_readers(const uint8_t *bytes, size_t size)
{
    gt_arena arena = {0};
    gt_error error = {0};
    const gt_text text = {memcpy(gt_arena_alloc(&arena, size + 1, 1), bytes, size), size};
    gt_json json;
    int accepted = 0;
    if (named(gt_document_parse(&json, path, text, &error), &error)) {
        gt_defaults defaults;
        gt_record record;
        gt_rocrand_rows rows = {0};
        gt_results pooled = {0};
        accepted +=
            named(gt_defaults_from_json(&arena, &json, GT_LAYOUT_SELECTOR, &defaults), &error);
        accepted +=
            named(gt_defaults_from_json(&arena, &json, GT_LAYOUT_ROCRAND, &defaults), &error);
        if (named(gt_record_from_json(&arena, &json, &record), &error)) {
            choose_and_compare(&arena, (gt_results){&record, 1}, &error);
            accepted++;
        }
        if (named(gt_rocrand_read(&arena, &json, NULL, &rows) &&
                      gt_rocrand_pool(&arena, rows, &pooled, &error),
                  &error)) {
            choose_and_compare(&arena, pooled, &error);
            accepted++;
        }
        if (named(gt_timings_read(&arena, &json, &record), &error)) {
            record.date = "";
            (void)gt_t4_text(&arena, &record, record.cases);
            accepted++;
        }
        gt_json_close(&json);
    }
    gt_arena_free(&arena);
    return accepted;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    gt_fuzz_readers(bytes, size);
    return 0;
}
