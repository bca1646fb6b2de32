#include "select/load.h"

#include "formats/rocrand/import.h"
#include "runners/library/defaults.h"
#include "runners/library/source_hashes.h"

#include <gridtune/gridtune.h>

#include <stdlib.h>
#include <string.h>

#define OUTPUT_NAME(enumerator, name, ...) #name,

/* A generator's case in the library's order, or -1 if the library has no such case. */
static int case_rank(const gt_case *measured)
{
    static const char *const outputs[] = {GT_OUTPUTS(OUTPUT_NAME)};
    static const char *const sizes[GT_SIZE_CLASS_COUNT] = {"small", "medium", "large"};
    for (int rank = 0; rank < GT_OUTPUT_COUNT * GT_SIZE_CLASS_COUNT; rank++) {
        if (strcmp(measured->size_class, sizes[rank % GT_SIZE_CLASS_COUNT]) == 0 &&
            strcmp(measured->variant, outputs[rank / GT_SIZE_CLASS_COUNT]) == 0) {
            return rank;
        }
    }
    return -1;
}

static int by_rank(const void *a, const void *b)
{
    return case_rank(a) - case_rank(b);
}

void gt_sort_generator_cases(gt_case *cases, size_t count)
{
    if (count) {
        qsort(cases, count, sizeof *cases, by_rank);
    }
}

/* What these results name becomes an identifier in the library. */
static bool check_generator(const gt_json *json, gt_record *record)
{
    gt_record generator = {.origin = GT_ORIGIN_LIBRARY};
    gt_set_generator_parameters(&generator);
    if (!gt_generator_source_hash(record->kernel)) {
        return GT_JSON_FAIL(json, json->root, "kernel", "the library has no generator %s",
                            record->kernel);
    }
    if (!gt_record_adopt_parameters(record, &generator)) {
        return GT_JSON_FAIL(
            json, json->root, "parameters",
            "a generator has the integers block_size, grid_size, per_cu and substreams");
    }
    for (size_t i = 0; i < record->case_count; i++) {
        const gt_case *measured = &record->cases[i];
        if (case_rank(measured) < 0) {
            return GT_JSON_FAIL(json, json_array_get(json_object_get(json->root, "cases"), i), NULL,
                                "the library has no output %s of size class %s", measured->variant,
                                measured->size_class);
        }
    }
    gt_sort_generator_cases(record->cases, record->case_count);
    return true;
}

static bool read_file(const gt_input_options *input, const char *path, gt_results *ours,
                      gt_rocrand_rows *theirs, gt_error *error)
{
    gt_json json;
    gt_record record;
    if (!gt_json_open(&json, path, GT_MAX_RESULTS_BYTES, error)) {
        return false;
    }
    bool ok = false;
    if (gt_is_rocrand_output(&json)) {
        ok = gt_rocrand_read(input->arena, &json, input->arch, theirs);
    } else if (gt_record_from_json(input->arena, &json, &record)) {
        ok = record.origin != GT_ORIGIN_LIBRARY || check_generator(&json, &record);
        GT_APPEND(input->arena, ours->records, ours->count, record);
    }
    gt_json_close(&json);
    return ok;
}

static bool keep_arch(const gt_input_options *input, gt_results *results, gt_error *error)
{
    json_auto_t *others = json_object();
    const char *names = "";
    size_t kept = 0;
    for (size_t i = 0; i < results->count; i++) {
        const gt_record *record = &results->records[i];
        if (strcmp(record->arch, input->arch) == 0) {
            results->records[kept++] = *record;
        } else if (!json_object_get(others, record->arch) && json_object_size(others) < 64) {
            json_object_set_new(others, record->arch, json_true());
            names =
                gt_arena_printf(input->arena, "%s%s%s", names, *names ? ", " : "", record->arch);
        }
    }
    results->count = kept;
    if (kept == 0 && *names) {
        return GT_FAIL(error, GT_EXIT_INPUT, "--arch %s: the results are all for %s", input->arch,
                       names);
    }
    if (*names) {
        gt_notice("--arch %s leaves out the results for %s", input->arch, names);
    }
    return true;
}

bool gt_load_results(const gt_input_options *input, gt_results *results, gt_error *error)
{
    const char *usual = GT_DEFAULT_RESULTS;
    const gt_paths roots =
        input->results.count ? input->results : (gt_paths){&usual, gt_is_folder(usual)};
    gt_rocrand_rows theirs = {0};
    gt_paths files;
    *results = (gt_results){0};
    if (!gt_results_find(input->arena, roots, &files, error)) {
        return false;
    }
    for (size_t i = 0; i < files.count; i++) {
        /* rocRAND's users keep their defaults beside their results. */
        if (strcmp(basename(files.items[i]), "config_defaults.json") != 0 &&
            !read_file(input, files.items[i], results, &theirs, error)) {
            return false;
        }
    }
    if (results->count && theirs.count) {
        return GT_FAIL(error, GT_EXIT_INPUT,
                       "%s times rocRAND's kernels and %s times others; give one kind at a time",
                       theirs.items->run->path, results->records->path);
    }
    if (!gt_rocrand_pool(input->arena, theirs, results, error)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < results->count; i++) {
        const gt_record *record = &results->records[i];
        if (!input->manifest_count ||
            (record->origin == GT_ORIGIN_MANIFEST && gt_input_manifest(input, record->kernel))) {
            results->records[kept++] = *record;
        }
    }
    results->count = kept;
    gt_results_sort(results);
    return !input->arch || keep_arch(input, results, error);
}

const gt_manifest *gt_input_manifest(const gt_input_options *input, const char *kernel)
{
    for (size_t i = 0; i < input->manifest_count; i++) {
        if (strcmp(input->manifests[i]->record.kernel, kernel) == 0) {
            return input->manifests[i];
        }
    }
    return NULL;
}

const char *gt_current_hash(const gt_input_options *input, const gt_record *record)
{
    const gt_manifest *manifest = gt_input_manifest(input, record->kernel);
    if (manifest) {
        return manifest->record.source_hash;
    }
    return record->origin == GT_ORIGIN_LIBRARY ? gt_generator_source_hash(record->kernel) : NULL;
}

bool gt_is_stale(const gt_input_options *input, const gt_record *record)
{
    const char *current = gt_current_hash(input, record);
    return current && strcmp(current, record->source_hash) != 0;
}
