#include "runners/manifest/reader.h"

#include <ctype.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

const char *const gt_target_names[GT_TARGET_KINDS] = {"host", "cuda", "hip"};

const char *gt_macro_name(gt_arena *arena, const char *first, const char *second, const char *third)
{
    char *name = gt_arena_printf(arena, "%s%s%s%s%s", first, second ? "_" : "",
                                 second ? second : "", third ? "_" : "", third ? third : "");
    for (char *letter = name; *letter; ++letter) {
        *letter = (char)toupper((unsigned char)*letter);
    }
    return name;
}

static bool read_work(const gt_reader *reader)
{
    gt_manifest *manifest = reader->manifest;
    const gt_spot work = gt_member(reader->json->root, "work");
    manifest->description.head.work_unit = "calls";
    if (!work.value) {
        return true;
    }
    if (json_object_size(work.value) != 1) {
        return GT_SPOT_FAIL(reader, work,
                            "expected one unit and its amount, as in {\"bytes\": \"8 * n\"}");
    }
    const gt_spot amount =
        gt_member(work.value, json_object_iter_key(json_object_iter(work.value)));
    manifest->description.head.work_unit = gt_arena_copy(reader->arena, amount.key);
    const bool read = gt_check_name(reader, amount, amount.key, true) &&
                      gt_read_expression(reader, amount, reader->symbols.count, &manifest->work);
    manifest->shaping |= gt_parameters_in(&manifest->work);
    return read;
}

/* How the kernel is checked and timed. */
static bool read_method(const gt_reader *reader)
{
    const char *const caches[] = {gt_cache_word(false), gt_cache_word(true), NULL};
    gt_manifest *manifest = reader->manifest;
    const gt_spot cache = gt_member(reader->json->root, "cache");
    size_t cold = 1;
    const bool read = !cache.value || gt_read_choice(reader, cache, caches, &cold);
    manifest->description.head.cold = cold == 1;
    return read && gt_json_flag(reader->json, reader->json->root, "trivial_output",
                                &manifest->trivial_output);
}

static bool read_header(const gt_reader *reader)
{
    static const char *const keys[] = {
        "$schema",  "version",   "name",           "source",    "entry",      "include_dirs",
        "depends",  "flags",     "variants",       "sizes",     "parameters", "constraints",
        "block",    "grid",      "shared_bytes",   "arguments", "reference",  "work",
        "launcher", "cache",     "trivial_output", "function",  "set_up",     "tear_down",
        "judge",    "variables", "compiler",       NULL};
    json_t *root = reader->json->root;
    const char **name = &reader->manifest->description.head.kernel;
    int64_t version = 0;
    if (!gt_json_integer(reader->json, root, "version", 1, INT64_MAX, &version)) {
        return false;
    }
    if (version > GT_MANIFEST_VERSION) {
        return GT_JSON_FAIL(reader->json, root, "version",
                            "this gridtune reads version %d; a newer one is needed",
                            GT_MANIFEST_VERSION);
    }
    const gt_spot launcher = gt_member(root, "launcher");
    return gt_json_known_keys(reader->json, root, keys) &&
           (!launcher.value || gt_read_text(reader, launcher, &reader->manifest->launcher)) &&
           gt_read_text(reader, gt_member(root, "name"), name) &&
           gt_check_name(reader, gt_member(root, "name"), *name, false);
}

static bool hash_json(const gt_reader *reader, const json_t *json, size_t flags, const char **hash)
{
    char *text = json_dumps(json, JSON_COMPACT | flags);
    if (!text) {
        return GT_FAIL(reader->json->error, GT_EXIT_SYSTEM, "out of memory");
    }
    const gt_digest digest = gt_digest_of(text, strlen(text));
    *hash = gt_arena_printf(reader->arena, "%.16s", digest.hex);
    free(text);
    return true;
}

/* Of the manifest's meaning, so that its comments and layout are free to change. */
static bool hash_meaning(const gt_reader *reader)
{
    (void)json_object_del(reader->json->root, "$schema");
    return hash_json(reader, reader->json->root, 0,
                     &reader->manifest->description.head.source_hash);
}

/* Leaves out what says only which candidates are tried, at what sizes, and how they are timed. */
static bool hash_bases(const gt_reader *reader)
{
    static const char *const unrelated[] = {"sizes", "constraints",    "work",
                                            "cache", "trivial_output", "variants"};
    gt_manifest *manifest = reader->manifest;
    const json_t *variants = json_object_get(reader->json->root, "variants");
    json_auto_t *basis = json_deep_copy(reader->json->root);
    json_t *parameters = json_object_get(basis, "parameters");
    for (size_t i = 0; i < sizeof unrelated / sizeof *unrelated; ++i) {
        (void)json_object_del(basis, unrelated[i]);
    }
    if (gt_parameters_in(&manifest->work)) { /* it says what the reference is given */
        (void)json_object_set(basis, "work", json_object_get(reader->json->root, "work"));
    }
    for (void *i = json_object_iter(parameters); i; i = json_object_iter_next(parameters, i)) {
        (void)json_object_del(json_object_iter_value(i), "values");
        if (manifest->reference.name) { /* or else the default is the reference */
            (void)json_object_del(json_object_iter_value(i), "default");
        }
    }
    const char **bases = GT_NEW(reader->arena, const char *, manifest->variant_count);
    bool hashed = true;
    for (size_t i = 0; hashed && i < manifest->variant_count; ++i) {
        (void)json_object_set(basis, "variants",
                              json_object_get(variants, manifest->variants[i].name));
        hashed = hash_json(reader, basis, JSON_SORT_KEYS, &bases[i]);
    }
    manifest->description.bases = bases;
    return hashed;
}

bool gt_manifest_read(gt_arena *arena, const char *path, gt_manifest *manifest, gt_error *error)
{
    const char *folder = gt_full_path(arena, NULL, dirname(gt_arena_copy(arena, path)));
    gt_json json;
    *manifest = (gt_manifest){.path = path, .description.tree = gt_source_tree_at(arena, folder)};
    if (!gt_json_open(&json, path, GT_MAX_MANIFEST_BYTES, error)) {
        return false;
    }
    gt_reader reader = {arena, &json, manifest, folder, .macros = json_object()};
    const bool read = read_header(&reader) && gt_read_space(&reader) &&
                      gt_read_arguments(&reader) && read_work(&reader) && read_method(&reader) &&
                      gt_read_build_settings(&reader) && gt_read_entries(&reader) &&
                      gt_scan_sources(&reader) && hash_meaning(&reader) && hash_bases(&reader);
    json_decref(reader.macros);
    gt_json_close(&json);
    if (read) {
        gt_describe_manifest(arena, manifest);
    }
    return read;
}
