#include "runners/manifest/includes.h"
#include "core/source_text.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const gt_source *gt_includes_find(const gt_includes *includes, const char *identity)
{
    for (size_t i = 0; i < includes->count; ++i) {
        if (strcmp(includes->files[i]->identity, identity) == 0) {
            return includes->files[i];
        }
    }
    return NULL;
}

static const gt_source *add_file(gt_arena *arena, gt_includes *includes, const char *path,
                                 gt_error *error)
{
    const char *identity = gt_full_path(arena, NULL, path);
    const gt_source *known = gt_includes_find(includes, identity);
    if (known) {
        return known;
    }
    if (includes->count == GT_MAX_SOURCE_FILES) {
        gt_error_set(error, GT_EXIT_INPUT, "%s: a kernel may include at most %d files", path,
                     GT_MAX_SOURCE_FILES);
        return NULL;
    }
    gt_source *file = GT_NEW(arena, gt_source, 1);
    *file = (gt_source){
        .path = path, .folder = dirname(gt_arena_copy(arena, path)), .identity = identity};
    if (!gt_source_read(arena, path, &file->text, error)) {
        return NULL;
    }
    includes->files = gt_arena_grow(arena, includes->files, includes->count, sizeof(gt_source *));
    includes->files[includes->count++] = file;
    return file;
}

/* A name that is in none of the folders belongs to the system, or to a branch that is not taken. */
static bool add_included(gt_arena *arena, gt_includes *includes, const gt_source *from,
                         const char *name, gt_error *error)
{
    gt_source_tree *tree = includes->tree;
    const char *slash = strrchr(name, '/');
    const size_t count = tree->search_dirs.count;
    for (size_t i = 0; i <= count && strcmp(slash ? slash + 1 : name, includes->own_header) != 0;
         ++i) {
        const char *folder = i < count ? tree->search_dirs.items[i] : from->folder;
        const char *path = *name == '/' ? name : gt_arena_printf(arena, "%s/%s", folder, name);
        struct stat status;
        if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
            continue;
        }
        const gt_source *file = add_file(arena, includes, path, error);
        if (!file) {
            return false;
        }
        gt_sources_cover(tree, file->identity,
                         *name != '/' && gt_sources_is_near(tree, from->identity) && i == count);
    }
    return true;
}

bool gt_is_vendor_library(const char *name)
{
    static const char *const prefixes[] = {
        "cub/",           "cuda/",    "thrust/", "cooperative_groups", "curand", "cuda_pipeline",
        "cuda_awbarrier", "rocprim/", "hipcub/"};
    bool found = false;
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; ++i) {
        found |= strncmp(name, prefixes[i], strlen(prefixes[i])) == 0;
    }
    return found;
}

const char *gt_included_name(gt_arena *arena, const char *line)
{
    static const char directive[] = "# include";
    if (strncmp(line, directive, strlen(directive)) != 0) {
        return NULL;
    }
    const char *operand = strchr(line + 2, ' ') + 1;
    return *operand == '"' || *operand == '<'
               ? gt_arena_printf(arena, "%.*s",
                                 (int)strcspn(operand + 1, *operand == '"' ? "\"\n" : ">\n"),
                                 operand + 1)
               : "";
}

static bool scan(gt_arena *arena, gt_includes *includes, gt_source *file, gt_error *error)
{
    file->tokens = gt_source_tokens(arena, file->text);
    file->hash = gt_source_hash_of_tokens(arena, file->tokens);
    for (const char *line = file->tokens.bytes; *line && !gt_source_is_rendered(file->text);) {
        const char *name = gt_included_name(arena, line);
        if (name && *name && !add_included(arena, includes, file, name, error)) {
            return false;
        }
        file->names_by_macro |= name && !*name;
        includes->has_vendor_library |= name && gt_is_vendor_library(name);
        line = strchrnul(line, '\n');
        line += *line == '\n';
    }
    return true;
}

const gt_source *gt_includes_add(gt_arena *arena, gt_includes *includes, const char *path,
                                 gt_error *error)
{
    size_t scanned = includes->count;
    const gt_source *file = add_file(arena, includes, path, error);
    for (; file && scanned < includes->count; ++scanned) {
        if (!scan(arena, includes, includes->files[scanned], error)) {
            return NULL;
        }
    }
    return file;
}

void gt_add_search_dir(gt_source_tree *tree, const char *base, const char *name)
{
    const char *folder = gt_full_path(tree->arena, base, name);
    if (gt_paths_contain(tree->search_dirs, folder)) {
        return;
    }
    GT_APPEND(tree->arena, tree->search_dirs.items, tree->search_dirs.count, folder);
    if (*name != '/') {
        GT_APPEND(tree->arena, tree->near_dirs.items, tree->near_dirs.count, folder);
    }
}

const char *gt_flag_value(gt_paths words, size_t *at, const char *const *options)
{
    const char *word = words.items[*at];
    for (; *options; ++options) {
        const size_t length = strlen(*options);
        if (strncmp(word, *options, length) == 0) {
            return word[length]            ? word + length + (word[length] == '=')
                   : *at + 1 < words.count ? words.items[++*at]
                                           : NULL;
        }
    }
    return NULL;
}

gt_paths gt_add_flag_dirs(gt_source_tree *tree, const char *base, gt_paths flags)
{
    static const char *const of_folders[] = {
        "-I", "-isystem", "-iquote", "-idirafter", "--include-path", "--include-directory", NULL};
    static const char *const of_files[] = {"-include", "-imacros", "--include", "--pre-include",
                                           NULL};
    gt_arena *arena = tree->arena;
    gt_paths words = {0};
    gt_paths files = {0};
    for (size_t i = 0; i < flags.count; ++i) {
        const bool wrapped = strncmp(flags.items[i], "-Wp,", 4) == 0;
        const gt_paths parts =
            wrapped ? gt_split(arena, flags.items[i] + 4, ",") : (gt_paths){&flags.items[i], 1};
        for (size_t part = 0; part < parts.count; ++part) {
            GT_APPEND(arena, words.items, words.count, parts.items[part]);
        }
    }
    for (size_t i = 0; i < words.count; ++i) {
        const char *folder = gt_flag_value(words, &i, of_folders);
        const char *file = folder ? NULL : gt_flag_value(words, &i, of_files);
        if (folder) {
            gt_add_search_dir(tree, base, folder);
        } else if (file) {
            GT_APPEND(arena, files.items, files.count, file);
        }
    }
    return files;
}

gt_paths gt_add_environment_dirs(gt_source_tree *tree, const char *base)
{
    static const char *const variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    for (size_t i = 0; i < sizeof variables / sizeof *variables; ++i) {
        const gt_paths folders = gt_split(tree->arena, getenv(variables[i]), ":");
        for (size_t k = 0; k < folders.count; ++k) {
            gt_add_search_dir(tree, base, folders.items[k]);
        }
    }
    return gt_add_flag_dirs(tree, base, gt_split(tree->arena, getenv("CC"), " "));
}
