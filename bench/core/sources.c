#include "core/sources.h"
#include "core/source_text.h"

#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct gt_hashed_file {
    uint64_t key; /* of the path, for a quick search */
    const char *path;
    const char *hash;
} gt_hashed_file;

gt_digest gt_digest_of(const void *bytes, size_t size)
{
    const XXH128_hash_t hash = XXH3_128bits(bytes, size);
    gt_digest digest;
    (void)snprintf(digest.hex, sizeof digest.hex, "%016" PRIx64 "%016" PRIx64, hash.high64,
                   hash.low64);
    return digest;
}

gt_source_tree *gt_source_tree_at(gt_arena *arena, const char *folder)
{
    gt_source_tree *tree = GT_NEW(arena, gt_source_tree, 1);
    *tree = (gt_source_tree){.arena = arena, .folder = folder, .project = folder};
    for (char *at = gt_arena_copy(arena, folder); at[0] == '/' && at[1]; at = dirname(at)) {
        if (access(gt_arena_printf(arena, "%s/.git", at), F_OK) == 0) {
            tree->project = at;
            break;
        }
    }
    return tree;
}

static const char *short_hash(gt_arena *arena, const void *bytes, size_t size)
{
    return gt_arena_printf(arena, "%.16s", gt_digest_of(bytes, size).hex);
}

const char *gt_source_hash_of_tokens(gt_arena *arena, gt_text tokens)
{
    return short_hash(arena, tokens.bytes, tokens.size);
}

static const char *hash_bytes(gt_arena *arena, const char *path)
{
    struct stat status = {0};
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return NULL;
    }
    const size_t size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    (void)close(file);
    if (bytes == MAP_FAILED) {
        return NULL;
    }
    const char *hash = short_hash(arena, bytes, size);
    (void)munmap(bytes, size);
    return hash;
}

static const char *hash_file(gt_arena *arena, const gt_source_tree *tree, const char *path,
                             bool rendered_too)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return NULL;
    }
    if (gt_paths_contain(tree->data_files, path)) {
        return hash_bytes(arena, path);
    }
    gt_arena scratch = {0};
    gt_error unread;
    gt_text text;
    const char *hash = "";
    if (!gt_source_read(&scratch, path, &text, &unread)) {
        hash = hash_bytes(arena, path);
    } else if (rendered_too || !gt_source_is_rendered(text)) {
        hash = gt_source_hash_of_tokens(arena, gt_source_tokens(&scratch, text));
    }
    gt_arena_free(&scratch);
    return hash;
}

const char *gt_source_hash_now(gt_arena *arena, const gt_source_tree *tree, const char *path)
{
    return hash_file(arena, tree, path, true);
}

const char *gt_source_hash_of(gt_source_tree *tree, const char *path)
{
    const uint64_t key = XXH3_64bits(path, strlen(path));
    for (size_t i = 0; i < tree->hashed_count; ++i) {
        if (tree->hashed[i].key == key && strcmp(tree->hashed[i].path, path) == 0) {
            return tree->hashed[i].hash;
        }
    }
    const gt_hashed_file file = {key, gt_arena_copy(tree->arena, path),
                                 hash_file(tree->arena, tree, path, false)};
    GT_APPEND(tree->arena, tree->hashed, tree->hashed_count, file);
    return file.hash;
}

static const char *shortest_within(gt_paths folders, const char *path)
{
    const char *shortest = NULL;
    for (size_t i = 0; i < folders.count; ++i) {
        const char *rest = gt_path_within(folders.items[i], path);
        shortest = rest && (!shortest || rest > shortest) ? rest : shortest;
    }
    return shortest;
}

bool gt_sources_is_near(const gt_source_tree *tree, const char *path)
{
    return gt_path_within(tree->project, path) || shortest_within(tree->near_dirs, path);
}

void gt_sources_cover(gt_source_tree *tree, const char *path, bool near)
{
    gt_paths *folders = near ? &tree->near_dirs : &tree->far_dirs;
    if (!gt_sources_is_near(tree, path) && !shortest_within(*folders, path)) {
        GT_APPEND(tree->arena, folders->items, folders->count,
                  dirname(gt_arena_copy(tree->arena, path)));
    }
}

static const char *name_of(const gt_source_tree *tree, const char *path)
{
    if (gt_sources_is_near(tree, path)) {
        return gt_relative_path(tree->arena, tree->folder, path);
    }
    const char *name = shortest_within(tree->search_dirs, path);
    name = name ? name : shortest_within(tree->far_dirs, path);
    return name ? gt_arena_printf(tree->arena, "<%s>", name) : NULL;
}

static void add_once(gt_arena *arena, gt_source_hashes *list, gt_source_hash file)
{
    for (size_t i = 0; i < list->count; ++i) {
        if (strcmp(list->items[i].name, file.name) == 0) {
            return;
        }
    }
    GT_APPEND(arena, list->items, list->count, file);
}

void gt_sources_list(gt_source_tree *tree, const char *path, gt_source_hashes *list)
{
    const char *name = name_of(tree, path);
    const char *hash = name ? gt_source_hash_of(tree, path) : NULL;
    if (hash && *hash) {
        add_once(tree->arena, list, (gt_source_hash){name, hash});
    }
}

void gt_sources_merge(gt_arena *arena, gt_source_hashes *list, gt_source_hashes more)
{
    for (size_t i = 0; i < more.count; ++i) {
        add_once(arena, list, more.items[i]);
    }
}

gt_paths gt_prerequisites(gt_arena *arena, const char *folder, const char *rules)
{
    gt_paths files = {0};
    char *const word = GT_NEW(arena, char, strlen(rules) + 1);
    while (*rules) {
        size_t length = 0;
        for (; *rules && *rules != ' ' && *rules != '\n'; ++rules) {
            rules += (rules[0] == '\\' && (rules[1] == ' ' || rules[1] == '#')) ||
                     (rules[0] == '$' && rules[1] == '$');
            word[length++] = *rules;
        }
        rules += *rules != '\0';
        word[length] = '\0';
        /* A target, or the backslash that continues a line, is no such file. */
        const char *path = length > 0 ? gt_full_path(arena, folder, word) : NULL;
        if (path && access(path, F_OK) == 0) {
            GT_APPEND(arena, files.items, files.count, path);
        }
    }
    return files;
}

typedef enum file_state { MISSING, CHANGED, SAME } file_state;

static file_state state_at(gt_source_tree *tree, const char *path, const char *hash)
{
    const char *now = gt_source_hash_of(tree, path);
    if (!now) {
        return gt_path_within(tree->project, path) ? CHANGED : MISSING;
    }
    return strcmp(now, hash) == 0 ? SAME : CHANGED;
}

static file_state state_of(gt_arena *arena, gt_source_tree *tree, gt_source_hash file)
{
    if (*file.name != '<') {
        return state_at(tree, gt_full_path(arena, tree->folder, file.name), file.hash);
    }
    /* The name does not say which folder it was, and several may have a file so named. */
    const char *name =
        gt_arena_printf(arena, "%.*s", (int)strcspn(file.name + 1, ">"), file.name + 1);
    file_state best = MISSING;
    const gt_paths search = tree->search_dirs;
    for (size_t i = 0; i < search.count + tree->far_dirs.count; ++i) {
        const char *path = gt_full_path(
            arena, i < search.count ? search.items[i] : tree->far_dirs.items[i - search.count],
            name);
        const file_state state =
            gt_source_hash_of(tree, path) ? state_at(tree, path, file.hash) : MISSING;
        best = state > best ? state : best;
    }
    return best;
}

gt_source_check gt_sources_check(gt_source_tree *tree, gt_source_hashes list)
{
    gt_arena scratch = {0};
    gt_source_check check = {0};
    for (size_t i = 0; i < list.count && !check.changed; ++i) {
        const file_state state = state_of(&scratch, tree, list.items[i]);
        if (state == CHANGED) {
            check.changed = list.items[i].name;
        } else if (state == MISSING && check.missing_count++ == 0) {
            check.missing = list.items[i].name;
        }
    }
    gt_arena_free(&scratch);
    return check;
}
