#include "formats/t1/t1.h"

#include "formats/timings.h"
#include "runners/library/describe.h"
#include "runners/manifest/manifest.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

bool gt_is_t1(const gt_json *json)
{
    return json_object_get(json->root, "ConfigurationSpace") != NULL;
}

/* Expressions may use it, and its product is the size of the manifest's one case. */
static void read_problem_size(gt_t1 *t1, const json_t *kernel)
{
    json_t *given = json_object_get(kernel, "ProblemSize");
    if (!given || json_is_null(given)) {
        return;
    }
    json_t *extents = json_is_array(given) ? json_incref(given) : json_pack("[O]", given);
    double product = 1;
    json_object_set_new(t1->scope.names, "ProblemSize", extents);
    for (size_t i = 0; i < json_array_size(extents); i++) {
        product *= json_number_value(json_array_get(extents, i));
    }
    if (product >= 1 && product < 0x1p53) {
        json_object_set_new(t1->manifest, "sizes",
                            json_pack("{s{sI}}", "default", "ProblemSize", (json_int_t)product));
    }
}

static bool read_kernel(gt_t1 *t1, json_t *kernel, const char *name)
{
    static const char *const sections[] = {"General", "ConfigurationSpace", "KernelSpecification",
                                           NULL};
    static const char *const keys[] = {
        "Language",     "CompilerOptions", "BenchmarkName",      "KernelName",
        "KernelFile",   "GlobalSizeType",  "LocalSize",          "GlobalSize",
        "GridDivX",     "GridDivY",        "GridDivZ",           "ProblemSize",
        "SharedMemory", "Arguments",       "ReferenceArguments", NULL};
    const char *entry = NULL;
    const char *file = NULL;
    const char *language = gt_text_at(kernel, "Language");
    json_t *flags = json_object_get(kernel, "CompilerOptions");
    if (!gt_json_string(t1->json, kernel, "KernelName", &entry) ||
        !gt_json_string(t1->json, kernel, "KernelFile", &file)) {
        return false;
    }
    gt_t1_note_others(t1, t1->json->root, sections);
    gt_t1_note_others(t1, kernel, keys);
    if (strcasecmp(language, "CUDA") != 0 && strcasecmp(language, "HIP") != 0) {
        gt_t1_note(t1, kernel, "Language",
                   "not translated: the source must be CUDA or HIP to be tuned");
    }
    json_object_update_new(t1->manifest,
                           json_pack("{si ss so ss}", "version", GT_MANIFEST_VERSION, "name",
                                     name ? name : gt_name_from(t1->arena, entry), "source",
                                     gt_t1_path(t1, file), "entry", entry));
    if (gt_python_truth(flags)) {
        json_object_set_new(t1->manifest, "flags",
                            json_is_array(flags) ? json_incref(flags) : json_pack("[O]", flags));
    }
    read_problem_size(t1, kernel);
    return true;
}

/* One member to a line, or for the long ones, one of theirs. */
static void print_manifest(FILE *out, json_t *manifest)
{
    const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(15);
    const char *separator = "{\n";
    for (void *i = json_object_iter(manifest); i; i = json_object_iter_next(manifest, i)) {
        const char *key = json_object_iter_key(i);
        json_t *value = json_object_iter_value(i);
        const size_t count = json_array_size(value) + json_object_size(value);
        fprintf(out, "%s  \"%s\": ", separator, key);
        separator = ",\n";
        if (count < 2 || json_dumpb(value, NULL, 0, flags) < 80) {
            json_dumpf(value, out, flags);
            continue;
        }
        void *member = json_object_iter(value);
        fputc(member ? '{' : '[', out);
        for (size_t n = 0; n < count; n++, member = json_object_iter_next(value, member)) {
            fputs(n ? ",\n    " : "\n    ", out);
            if (member) {
                fprintf(out, "\"%s\": ", json_object_iter_key(member));
            }
            json_dumpf(member ? json_object_iter_value(member) : json_array_get(value, n), out,
                       flags);
        }
        fputs(json_is_object(value) ? "\n  }" : "\n  ]", out);
    }
    fputs("\n}\n", out);
}

static bool write_manifest(const gt_t1 *t1, const char *path)
{
    gt_error *error = t1->json->error;
    gt_file file = {.path = path};
    FILE *out = open_memstream(&file.text.bytes, &file.text.size);
    if (out) {
        print_manifest(out, t1->manifest);
    }
    const bool written =
        ((out && fclose(out) == 0) || GT_FAIL(error, GT_EXIT_SYSTEM, "%s: out of memory", path)) &&
        gt_files_create(&file, 1, error);
    free(file.text.bytes);
    if (written) {
        gt_notice("wrote %s", path);
        if (!gt_describe_manifest_at(t1->arena, path, t1->scope.error)) {
            gt_notice("warning: it cannot be used yet: %s", t1->scope.error->message);
        }
    }
    return written;
}

bool gt_t1_convert(gt_arena *arena, const gt_json *json, const char *kernel, const char *path)
{
    json_auto_t *manifest = json_object();
    json_auto_t *defaults = json_object();
    json_auto_t *names = json_object();
    json_auto_t *parameters = json_object();
    gt_error cause;
    gt_t1 t1 = {.arena = arena,
                .json = json,
                .folder = gt_full_path(arena, NULL, dirname(gt_arena_copy(arena, path))),
                .manifest = manifest,
                .defaults = defaults,
                .scope = {.names = names, .parameters = parameters, .error = &cause}};
    if (json->text.size > GT_MAX_MANIFEST_BYTES) {
        return GT_FAIL(json->error, GT_EXIT_INPUT, "%s: a T1 problem may have at most %zu MiB",
                       json->path, GT_MAX_MANIFEST_BYTES >> 20);
    }
    json_t *specification = gt_json_member(json, json->root, "KernelSpecification", JSON_OBJECT);
    if (!specification || !read_kernel(&t1, specification, kernel) || !gt_t1_space(&t1)) {
        return false;
    }
    gt_t1_launch(&t1, specification);
    return gt_t1_arguments(&t1, specification) && write_manifest(&t1, path);
}
