#include "runners/manifest/reader.h"

#include <ctype.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_LIST_LENGTH 256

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

/* A setting is the same for every backend, or an object by backend, where "gpu" means both. */
static bool for_target(const gt_reader *reader, gt_spot spot, size_t kind, gt_spot *found)
{
    static const char *const keys[] = {"host", "gpu", "cuda", "hip", NULL};
    *found = spot;
    if (!json_is_object(spot.value)) {
        return true;
    }
    *found = gt_member(spot.value, gt_target_names[kind]);
    if (!found->value && kind != GT_FOR_HOST) {
        *found = gt_member(spot.value, "gpu");
    }
    return gt_json_known_keys(reader->json, spot.value, keys);
}

static bool read_paths(const gt_reader *reader, const char *key, size_t most, gt_paths *paths)
{
    const gt_spot list = gt_member(reader->json->root, key);
    bool read = gt_read_container(reader, list, JSON_ARRAY, 0, most);
    for (size_t i = 0; read && i < json_array_size(list.value); ++i) {
        GT_APPEND(reader->arena, paths->items, paths->count, NULL);
        read = gt_read_path(reader, gt_item(list, i), &paths->items[i]);
    }
    return read;
}

static bool read_search_paths(const gt_reader *reader)
{
    gt_manifest *manifest = reader->manifest;
    const gt_spot dirs = gt_member(reader->json->root, "include_dirs");
    manifest->has_depends = json_object_get(reader->json->root, "depends") != NULL;
    if (!read_paths(reader, dirs.key, MAX_LIST_LENGTH, &manifest->include_dirs)) {
        return false;
    }
    for (size_t i = 0; i < manifest->include_dirs.count; ++i) {
        const char *path = manifest->include_dirs.items[i];
        if (!gt_is_folder(path) && access(path, F_OK) == 0) {
            return GT_SPOT_FAIL(reader, gt_item(dirs, i), "%s is not a folder", path);
        }
        gt_add_search_dir(manifest->description.tree, reader->folder,
                          json_string_value(gt_item(dirs, i).value));
    }
    return read_paths(reader, "depends", GT_MAX_SOURCE_FILES, &manifest->depends);
}

/* Where a flag's file is: beside the source, or else in a search folder. NULL if it is in none. */
static const char *find_file(const gt_reader *reader, const char *base, const char *name)
{
    gt_source_tree *tree = reader->manifest->description.tree;
    for (size_t i = 0; i <= tree->search_dirs.count; ++i) {
        const char *folder = i ? tree->search_dirs.items[i - 1] : base;
        const char *path =
            *name == '/' ? name : gt_arena_printf(reader->arena, "%s/%s", folder, name);
        if (access(path, R_OK) == 0) {
            gt_sources_cover(tree, gt_full_path(reader->arena, NULL, path), i == 0 && *name != '/');
            return path;
        }
    }
    return NULL;
}

/* The compiler runs in the source's folder. */
static bool scan_entry(const gt_reader *reader, const gt_entry *entry, size_t kind)
{
    gt_manifest *manifest = reader->manifest;
    gt_includes *includes = &manifest->includes[kind];
    gt_error *error = reader->json->error;
    const char *base = dirname(gt_arena_copy(reader->arena, entry->sources[kind]));
    const gt_paths lists[] = {gt_add_flag_dirs(includes->tree, base, manifest->flags[kind]),
                              kind == GT_FOR_CUDA ? (gt_paths){0}
                                                  : gt_add_environment_dirs(includes->tree, base),
                              manifest->depends,
                              {(const char **)&entry->sources[kind], 1}};
    for (size_t list = 0; list < sizeof lists / sizeof *lists; ++list) {
        for (size_t i = 0; i < lists[list].count; ++i) {
            const char *path = find_file(reader, base, lists[list].items[i]);
            if (path && !gt_includes_add(reader->arena, includes, path, error)) {
                return GT_FAIL(error, GT_EXIT_INPUT, "%s%s", entry->place, error->message);
            }
        }
    }
    return true;
}

static bool scan_sources(const gt_reader *reader)
{
    gt_manifest *manifest = reader->manifest;
    const gt_entry *entries[] = {&manifest->kernel, &manifest->reference};
    bool scanned = true;
    for (size_t kind = 0; kind < GT_TARGET_KINDS; ++kind) {
        manifest->includes[kind] =
            (gt_includes){.tree = manifest->description.tree,
                          .own_header = gt_arena_printf(reader->arena, "%s_config.h",
                                                        manifest->description.head.kernel)};
        for (size_t i = 0; scanned && i < 2; ++i) {
            scanned = !entries[i]->sources[kind] || scan_entry(reader, entries[i], kind);
        }
    }
    return scanned;
}

static bool read_flags(const gt_reader *reader)
{
    bool read = true;
    for (size_t kind = 0; read && kind < GT_TARGET_KINDS; ++kind) {
        gt_spot list;
        read = for_target(reader, gt_member(reader->json->root, "flags"), kind, &list) &&
               gt_read_container(reader, list, JSON_ARRAY, 0, MAX_LIST_LENGTH);
        for (size_t i = 0; read && i < json_array_size(list.value); ++i) {
            gt_paths *flags = &reader->manifest->flags[kind];
            GT_APPEND(reader->arena, flags->items, flags->count, NULL);
            read = gt_read_text(reader, gt_item(list, i), &flags->items[i]);
        }
    }
    return read;
}

static bool read_dimensions(const gt_reader *reader, gt_spot spot, gt_expression dimensions[3])
{
    if (!spot.value) {
        return true;
    }
    memset(dimensions, 0, 3 * sizeof *dimensions);
    if (!json_is_array(spot.value)) {
        return gt_read_expression(reader, spot, reader->symbols.count, dimensions);
    }
    bool read = gt_read_container(reader, spot, JSON_ARRAY, 1, 3);
    for (size_t i = 0; read && i < json_array_size(spot.value); ++i) {
        read = gt_read_expression(reader, gt_item(spot, i), reader->symbols.count, &dimensions[i]);
    }
    return read;
}

/* What the object leaves out stays as it is in `entry`. */
static bool read_entry(const gt_reader *reader, json_t *object, gt_entry *entry)
{
    const gt_spot sources = gt_member(object, "source");
    const gt_spot shared = gt_member(object, "shared_bytes");
    entry->place = gt_place_of(reader, sources);
    for (size_t kind = 0; sources.value && kind < GT_TARGET_KINDS; ++kind) {
        gt_spot source;
        entry->sources[kind] = NULL;
        if (!for_target(reader, sources, kind, &source) ||
            (source.value && !gt_read_path(reader, source, &entry->sources[kind]))) {
            return false;
        }
    }
    return gt_read_text(reader, gt_member(object, "entry"), &entry->name) &&
           read_dimensions(reader, gt_member(object, "grid"), entry->grid) &&
           read_dimensions(reader, gt_member(object, "block"), entry->block) &&
           (!shared.value ||
            gt_read_expression(reader, shared, reader->symbols.count, &entry->shared_bytes));
}

static bool read_entries(const gt_reader *reader)
{
    static const char *const keys[] = {"source", "entry", "grid", "block", "shared_bytes", NULL};
    gt_manifest *manifest = reader->manifest;
    json_t *root = reader->json->root;
    const gt_spot reference = gt_member(root, "reference");
    if (!json_object_get(root, "source")) {
        return GT_JSON_FAIL(reader->json, root, NULL, "\"source\" is missing");
    }
    if (!read_entry(reader, root, &manifest->kernel)) {
        return false;
    }
    if (!reference.value) {
        return true;
    }
    manifest->reference = manifest->kernel;
    return gt_read_container(reader, reference, JSON_OBJECT, 0, SIZE_MAX) &&
           gt_json_known_keys(reader->json, reference.value, keys) &&
           read_entry(reader, reference.value, &manifest->reference);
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
    return gt_check_name(reader, amount, amount.key, true) &&
           gt_read_expression(reader, amount, reader->case_symbols, &manifest->work);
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
        "$schema",  "version", "name",           "source",    "entry",      "include_dirs",
        "depends",  "flags",   "variants",       "sizes",     "parameters", "constraints",
        "block",    "grid",    "shared_bytes",   "arguments", "reference",  "work",
        "launcher", "cache",   "trivial_output", NULL};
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
                      read_flags(&reader) && read_search_paths(&reader) && read_entries(&reader) &&
                      scan_sources(&reader) && hash_meaning(&reader) && hash_bases(&reader);
    json_decref(reader.macros);
    gt_json_close(&json);
    if (read) {
        gt_describe_manifest(arena, manifest);
    }
    return read;
}
