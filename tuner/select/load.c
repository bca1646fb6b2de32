#include "select/load.h"

#include "core/packing.h"
#include "formats/document.h"
#include "formats/rocrand/import.h"
#include "formats/timings.h"
#include "runners/library/describe.h"
#include "runners/library/primitives.h"

#include <string.h>

static bool read_file(const gt_input_options *input, const char *path, gt_results *ours,
                      gt_rocrand_rows *theirs, gt_error *error)
{
    gt_json json;
    gt_record record;
    if (!gt_document_open(&json, path, GT_MAX_RESULTS_BYTES, error)) {
        return false;
    }
    bool ok = false;
    if (gt_is_rocrand_output(&json)) {
        ok = gt_rocrand_read(input->arena, &json, input->arch, theirs);
    } else if (gt_is_kernel_tuner_cache(&json) || gt_is_t4(&json)) {
        gt_error_set(error, GT_EXIT_INPUT,
                     "%s is another tuner's file; `gridtune import` makes results of it", path);
    } else if (gt_packable_record_from_json(input->arena, &json, &record)) {
        gt_pack_rows(&record);
        ok = true;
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

bool gt_read_results(const gt_input_options *input, gt_results *results, gt_error *error)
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
        const gt_description *named = gt_description_named(input->manifests, record->kernel);
        if (!input->manifests.count || (named && strcmp(named->head.origin, record->origin) == 0)) {
            results->records[kept++] = *record;
        }
    }
    results->count = kept;
    gt_results_sort(results);
    return !input->arch || keep_arch(input, results, error);
}

static bool is_built_in(const gt_record *record)
{
    return strcmp(record->origin, "library") == 0 || gt_is_primitive(record->kernel);
}

/* The kernels that are known without the results. */
static bool declare(const gt_input_options *input, const char **defaults_path, gt_loaded *loaded,
                    gt_error *error)
{
    bool library = loaded->results.count == 0;
    for (size_t i = 0; i < loaded->results.count; i++) {
        library |= is_built_in(&loaded->results.records[i]);
    }
    if (loaded->rocrand) {
        return gt_rocrand_describe(input->arena, defaults_path, &loaded->kernels, error);
    }
    loaded->kernels = input->manifests;
    return input->manifests.count > 0 || !library ||
           gt_describe_library(input->arena, *defaults_path, (gt_sizes){0}, &loaded->kernels,
                               error);
}

static void conform(gt_arena *arena, const gt_description *kernel, gt_record *record)
{
    gt_unpack_rows(record);
    const gt_conformity found = gt_conform(arena, kernel, record);
    gt_pack_rows(record);
    for (size_t i = 0; i < found.dropped.count; i++) {
        gt_notice("warning: %s: %s", record->path, found.dropped.items[i]);
    }
    if (!record->stale && found.sources.missing) {
        gt_notice("%s: %s%s cannot be checked for changes, being outside the project and not here",
                  record->path, found.sources.missing,
                  found.sources.missing_count > 1
                      ? gt_arena_printf(arena, " and %zu more", found.sources.missing_count - 1)
                      : "");
    }
}

static void note_imports(const gt_description *kernel, gt_results results)
{
    size_t imported = 0;
    bool stand_in = false;
    for (size_t i = 0; i < results.count; i++) {
        imported += results.records[i].imported != NULL;
    }
    for (size_t i = 0; i < kernel->variant_count; i++) {
        stand_in |= kernel->variants[i].stand_in;
    }
    if (imported) {
        gt_notice("%s: the results of %zu device%s were imported, and gridtune did not check their "
                  "outputs",
                  kernel->head.kernel, imported, imported == 1 ? "" : "s");
    }
    if (stand_in) {
        gt_notice("%s has no default, so each device gets its best. What suits them all best "
                  "stands in for one, in speed-ups and on other devices",
                  kernel->head.kernel);
    }
}

/* `results` are all those with one kernel's name. */
static bool describe(gt_arena *arena, gt_results results, const char *defaults_path,
                     gt_loaded *loaded, gt_error *error)
{
    const gt_record *first = results.records;
    gt_description *kernel = gt_description_named(loaded->kernels, first->kernel);
    if (!kernel && loaded->rocrand) {
        return GT_FAIL(error, GT_EXIT_INPUT, "%s: the generator %s has no entry in %s", first->path,
                       first->kernel, defaults_path);
    }
    if (!kernel && is_built_in(first)) {
        return GT_FAIL(error, GT_EXIT_INPUT, "%s: the library has no generator %s", first->path,
                       first->kernel);
    }
    if (!kernel) {
        for (size_t i = 0; i < results.count; i++) {
            gt_unpack_rows(&results.records[i]);
        }
        kernel = gt_describe_from_results(arena, results);
        gt_descriptions_add(arena, &loaded->kernels, kernel);
    }
    for (gt_record *record = results.records; record < results.records + results.count; record++) {
        if (strcmp(record->origin, kernel->head.origin) != 0) {
            return GT_FAIL(error, GT_EXIT_INPUT,
                           "%s: %s is also the name of a generator, and both would have the same "
                           "header",
                           record->path, record->kernel);
        }
        if (!loaded->rocrand) {
            conform(arena, kernel, record);
        }
    }
    note_imports(kernel, results);
    return true;
}

bool gt_describe_results(const gt_input_options *input, gt_results results, bool rocrand,
                         gt_loaded *loaded, gt_error *error)
{
    const char *defaults_path = input->defaults_path;
    *loaded = (gt_loaded){.results = results,
                          .rocrand = results.count ? strcmp(results.records->origin, "rocrand") == 0
                                                   : rocrand};
    if (!declare(input, &defaults_path, loaded, error)) {
        return false;
    }
    for (size_t first = 0, end = 0; first < results.count; first = end) {
        while (end < results.count &&
               strcmp(results.records[end].kernel, results.records[first].kernel) == 0) {
            end++;
        }
        if (!describe(input->arena, (gt_results){&results.records[first], end - first},
                      defaults_path, loaded, error)) {
            return false;
        }
    }
    gt_results_drop_doubles(&loaded->results);
    return true;
}

bool gt_load(const gt_input_options *input, gt_loaded *loaded, gt_error *error)
{
    gt_results results;
    return gt_read_results(input, &results, error) &&
           gt_describe_results(input, results, false, loaded, error);
}
