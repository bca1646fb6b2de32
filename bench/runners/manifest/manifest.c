#include "runners/manifest/reader.h"

#include <ctype.h>
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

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

static bool read_source(const gt_reader *reader, gt_spot spot, const gt_source **source)
{
    gt_error *error = reader->json->error;
    const char *place = gt_place_of(reader, spot);
    const char *path = NULL;
    if (!gt_read_path(reader, spot, &path)) {
        return false;
    }
    *source = gt_sources_add(reader->arena, &reader->manifest->sources, path, error);
    return *source || GT_FAIL(error, GT_EXIT_INPUT, "%s%s", place, error->message);
}

static bool read_search_paths(const gt_reader *reader)
{
    gt_sources *sources = &reader->manifest->sources;
    const gt_spot dirs = gt_member(reader->json->root, "include_dirs");
    const gt_spot depends = gt_member(reader->json->root, "depends");
    bool read = gt_read_container(reader, dirs, JSON_ARRAY, 0, MAX_LIST_LENGTH) &&
                gt_read_container(reader, depends, JSON_ARRAY, 0, GT_MAX_SOURCE_FILES);
    sources->own_header =
        gt_arena_printf(reader->arena, "%s_config.h", reader->manifest->record.kernel);
    sources->trust_macros = depends.value != NULL;
    for (size_t i = 0; read && i < json_array_size(dirs.value); ++i) {
        const char *path = NULL;
        read = gt_read_path(reader, gt_item(dirs, i), &path) &&
               (gt_is_folder(path) ||
                GT_SPOT_FAIL(reader, gt_item(dirs, i), "%s is not a folder", path));
        GT_APPEND(reader->arena, sources->include_dirs.items, sources->include_dirs.count, path);
    }
    for (size_t i = 0; read && i < json_array_size(depends.value); ++i) {
        read = read_source(reader, gt_item(depends, i), &(const gt_source *){NULL});
    }
    return read;
}

static bool read_flag(const gt_reader *reader, gt_spot spot, gt_paths *flags)
{
    static const char *const unseen[] = {"-I",      "-include",  "-isystem",
                                         "-iquote", "--include", "--pre-include"};
    const char *flag = NULL;
    if (!gt_read_text(reader, spot, &flag)) {
        return false;
    }
    for (size_t i = 0; i < sizeof unseen / sizeof *unseen; ++i) {
        if (strncmp(flag, unseen[i], strlen(unseen[i])) == 0) {
            return GT_SPOT_FAIL(
                reader, spot,
                "edits to files found this way would go unnoticed; use \"include_dirs\"");
        }
    }
    GT_APPEND(reader->arena, flags->items, flags->count, flag);
    return true;
}

static bool read_flags(const gt_reader *reader)
{
    bool read = true;
    for (size_t kind = 0; read && kind < GT_TARGET_KINDS; ++kind) {
        gt_spot list;
        read = for_target(reader, gt_member(reader->json->root, "flags"), kind, &list) &&
               gt_read_container(reader, list, JSON_ARRAY, 0, MAX_LIST_LENGTH);
        for (size_t i = 0; read && i < json_array_size(list.value); ++i) {
            read = read_flag(reader, gt_item(list, i), &reader->manifest->flags[kind]);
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
            (source.value && !read_source(reader, source, &entry->sources[kind]))) {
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
    manifest->record.work_unit = "calls";
    if (!work.value) {
        return true;
    }
    if (json_object_size(work.value) != 1) {
        return GT_SPOT_FAIL(reader, work,
                            "expected one unit and its amount, as in {\"bytes\": \"8 * n\"}");
    }
    const gt_spot amount =
        gt_member(work.value, json_object_iter_key(json_object_iter(work.value)));
    manifest->record.work_unit = gt_arena_copy(reader->arena, amount.key);
    return gt_check_name(reader, amount, amount.key, true) &&
           gt_read_expression(reader, amount, reader->case_symbols, &manifest->work);
}

static bool read_header(const gt_reader *reader)
{
    static const char *const keys[] = {
        "$schema",      "version",     "name",  "source",   "entry",
        "include_dirs", "depends",     "flags", "variants", "sizes",
        "parameters",   "constraints", "block", "grid",     "shared_bytes",
        "arguments",    "reference",   "work",  NULL};
    json_t *root = reader->json->root;
    const char **name = &reader->manifest->record.kernel;
    int64_t version = 0;
    if (!gt_json_integer(reader->json, root, "version", 1, INT64_MAX, &version)) {
        return false;
    }
    if (version > GT_MANIFEST_VERSION) {
        return GT_JSON_FAIL(reader->json, root, "version",
                            "this gridtune reads version %d; a newer one is needed",
                            GT_MANIFEST_VERSION);
    }
    return gt_json_known_keys(reader->json, root, keys) &&
           gt_read_text(reader, gt_member(root, "name"), name) &&
           gt_check_name(reader, gt_member(root, "name"), *name, false);
}

/* Of the manifest's meaning, so that its comments and layout are free to change. */
static bool hash_sources(const gt_reader *reader)
{
    (void)json_object_del(reader->json->root, "$schema");
    char *text = json_dumps(reader->json->root, JSON_COMPACT);
    if (!text) {
        return GT_FAIL(reader->json->error, GT_EXIT_SYSTEM, "out of memory");
    }
    const gt_digest digest = gt_sources_digest(&reader->manifest->sources, text, false);
    reader->manifest->record.source_hash = gt_arena_printf(reader->arena, "%.16s", digest.hex);
    free(text);
    return true;
}

bool gt_manifest_read(gt_arena *arena, const char *path, gt_manifest *manifest, gt_error *error)
{
    char folder[PATH_MAX];
    gt_json json;
    *manifest = (gt_manifest){.path = path, .record.origin = GT_ORIGIN_MANIFEST};
    if (!gt_json_open(&json, path, GT_MAX_MANIFEST_BYTES, error)) {
        return false;
    }
    gt_reader reader = {arena, &json, manifest, folder, .macros = json_object()};
    const bool read = (realpath(dirname(gt_arena_copy(arena, path)), folder) ||
                       GT_FAIL(error, GT_EXIT_INPUT, "%s: %s", path, strerror(errno))) &&
                      read_header(&reader) && gt_read_space(&reader) &&
                      gt_read_arguments(&reader) && read_work(&reader) && read_flags(&reader) &&
                      read_search_paths(&reader) && read_entries(&reader) && hash_sources(&reader);
    json_decref(reader.macros);
    gt_json_close(&json);
    return read;
}
