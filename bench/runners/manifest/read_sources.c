/* Reads how a manifest's sources are compiled, and finds the files that they lead to. */
#include "runners/manifest/reader.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_LIST_LENGTH 256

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

static void add_linked(const gt_reader *reader, size_t kind, const char *base, const char *name)
{
    gt_paths *linked = &reader->manifest->linked[kind];
    const char *path = gt_full_path(reader->arena, base, name);
    if (access(path, R_OK) == 0 && !gt_paths_contain(*linked, path)) {
        GT_APPEND(reader->arena, linked->items, linked->count, path);
        gt_sources_cover(reader->manifest->description.tree, path, *name != '/');
    }
}

/* Without the wrapping of those that are for the linker. */
static gt_paths unwrapped(gt_arena *arena, gt_paths flags)
{
    static const char *const wrappers[] = {"-Wl,", "-Xlinker", "--linker-options", NULL};
    gt_paths words = {0};
    for (size_t i = 0; i < flags.count; ++i) {
        const char *wrapped = gt_flag_value(flags, &i, wrappers);
        gt_paths_extend(arena, &words,
                        wrapped ? gt_split(arena, wrapped, ",") : (gt_paths){&flags.items[i], 1});
    }
    return words;
}

static bool is_linkable(const char *word)
{
    const char *suffix = strrchr(word, '.');
    return *word != '-' && suffix &&
           (strcmp(suffix, ".a") == 0 || strcmp(suffix, ".o") == 0 || strcmp(suffix, ".so") == 0 ||
            strstr(word, ".so."));
}

/* No compiler says which libraries it linked, so each that it could have counts. Those that it
 * finds by itself are the toolchain's. */
static void find_linked(const gt_reader *reader, const char *base, size_t kind)
{
    static const char *const of_folders[] = {"-L", "--library-path", NULL};
    static const char *const of_libraries[] = {"-l", "--library", NULL};
    gt_arena *arena = reader->arena;
    const gt_paths words = unwrapped(arena, reader->manifest->flags[kind]);
    gt_paths folders = {0};
    gt_paths files = {0};
    for (size_t i = 0; i < words.count; ++i) {
        const char *folder = gt_flag_value(words, &i, of_folders);
        const char *library = folder ? NULL : gt_flag_value(words, &i, of_libraries);
        if (folder) {
            GT_APPEND(arena, folders.items, folders.count, folder);
        } else if (library && *library == ':') {
            GT_APPEND(arena, files.items, files.count, library + 1);
        } else if (library) {
            GT_APPEND(arena, files.items, files.count, gt_arena_printf(arena, "lib%s.a", library));
            GT_APPEND(arena, files.items, files.count, gt_arena_printf(arena, "lib%s.so", library));
        } else if (is_linkable(words.items[i])) {
            add_linked(reader, kind, base, words.items[i]);
        }
    }
    gt_paths_extend(arena, &folders, gt_split(arena, getenv("LIBRARY_PATH"), ":"));
    for (size_t file = 0; file < files.count; ++file) {
        for (size_t i = 0; i < folders.count; ++i) {
            add_linked(reader, kind, base,
                       gt_arena_printf(arena, "%s/%s", folders.items[i], files.items[file]));
        }
    }
}

/* The compiler runs in the source's folder. */
static bool scan_entry(const gt_reader *reader, const gt_entry *entry, size_t kind)
{
    gt_manifest *manifest = reader->manifest;
    gt_includes *includes = &manifest->includes[kind];
    gt_error *error = reader->json->error;
    const char *base = dirname(gt_arena_copy(reader->arena, entry->sources[kind]));
    find_linked(reader, base, kind);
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

bool gt_scan_sources(const gt_reader *reader)
{
    gt_manifest *manifest = reader->manifest;
    gt_entry *entries[GT_ROLES] = {&manifest->kernel, &manifest->reference, &manifest->judge};
    bool scanned = true;
    for (size_t kind = 0; kind < GT_TARGET_KINDS; ++kind) {
        manifest->includes[kind] =
            (gt_includes){.tree = manifest->description.tree,
                          .own_header = gt_arena_printf(reader->arena, "%s_config.h",
                                                        manifest->description.head.kernel)};
        for (size_t i = 0; scanned && i < GT_ROLES; ++i) {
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
        read = gt_for_target(reader, gt_member(reader->json->root, "flags"), kind, &list) &&
               gt_read_container(reader, list, JSON_ARRAY, 0, MAX_LIST_LENGTH);
        for (size_t i = 0; read && i < json_array_size(list.value); ++i) {
            gt_paths *flags = &reader->manifest->flags[kind];
            GT_APPEND(reader->arena, flags->items, flags->count, NULL);
            read = gt_read_text(reader, gt_item(list, i), &flags->items[i]);
        }
    }
    return read;
}

bool gt_read_build_settings(const gt_reader *reader)
{
    static const char *const compilers[] = {
        [GT_BY_RUNTIME] = "runtime", [GT_BY_VENDOR] = "vendor", NULL};
    const gt_spot compiler = gt_member(reader->json->root, "compiler");
    size_t chosen = GT_BY_RUNTIME;
    const bool read = !compiler.value || gt_read_choice(reader, compiler, compilers, &chosen);
    reader->manifest->chooses_compiler = compiler.value != NULL;
    reader->manifest->compiler = (gt_compiler)chosen;
    return read && read_flags(reader) && read_search_paths(reader);
}
