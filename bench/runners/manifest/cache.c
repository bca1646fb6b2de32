#include "runners/manifest/cache.h"

#include "runners/manifest/clash.h"
#include "runners/manifest/preamble.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#define MAX_BINARY_BYTES ((size_t)1 << 30)
/* A file that is younger may have changed since its hash was first taken. */
#define RECENT_S 2

static const char *cache_folder(gt_arena *arena)
{
    static const char *const places[][2] = {
        {"GRIDTUNE_CACHE", ""}, {"XDG_CACHE_HOME", "/gridtune"}, {"HOME", "/.cache/gridtune"}};
    for (size_t i = 0; i < sizeof places / sizeof *places; ++i) {
        const char *base = getenv(places[i][0]);
        if (base && *base) {
            return gt_full_path(arena, NULL, gt_arena_printf(arena, "%s%s", base, places[i][1]));
        }
    }
    return NULL;
}

static gt_digest extend(gt_digest digest, const char *text)
{
    const gt_digest pair[2] = {digest, gt_digest_of(text, strlen(text))};
    return gt_digest_of(pair, sizeof pair);
}

/* Where the compiler says what it read, only the paths count here: a new file can hide another. */
static gt_digest digest_sources(const gt_manifest *manifest, gt_target_kind kind, bool contents)
{
    const gt_includes *includes = &manifest->includes[kind];
    const gt_paths folders = includes->tree->search_dirs;
    gt_digest digest = gt_digest_of(GT_VERSION, strlen(GT_VERSION));
    for (size_t i = 0; i < folders.count; ++i) {
        digest = extend(digest, folders.items[i]);
    }
    for (size_t i = 0; i < includes->count; ++i) {
        digest = extend(digest, includes->files[i]->identity);
        digest = contents ? extend(digest, includes->files[i]->hash) : digest;
    }
    for (size_t i = 0; i < manifest->linked[kind].count; ++i) {
        const char *hash = gt_source_hash_of(includes->tree, manifest->linked[kind].items[i]);
        digest = extend(digest, hash ? hash : "");
    }
    return digest;
}

gt_cache gt_cache_open(gt_arena *arena, const gt_manifest *manifest)
{
    gt_cache cache = {arena, manifest, cache_folder(arena), .opened = time(NULL)};
    for (gt_target_kind kind = 0; kind < GT_TARGET_KINDS; ++kind) {
        cache.paths[kind] = digest_sources(manifest, kind, false);
        cache.contents[kind] = digest_sources(manifest, kind, true);
        /* The tree keeps these, so results have the hashes from before any edit during the sweep.
         */
        for (size_t i = 0; i < manifest->includes[kind].count; ++i) {
            (void)gt_source_hash_of(manifest->description.tree,
                                    manifest->includes[kind].files[i]->identity);
        }
    }
    return cache;
}

static bool tells_files(const gt_toolchain *toolchain)
{
    return toolchain->compiler != GT_BY_RUNTIME;
}

const char *gt_cache_path(const gt_cache *cache, gt_arena *arena, const gt_toolchain *toolchain,
                          const gt_unit *unit)
{
    const gt_program program = gt_program_of(arena, cache->manifest, toolchain->kind, unit);
    const char *parts[] = {
        (tells_files(toolchain) ? cache->paths : cache->contents)[toolchain->kind].hex,
        program.source->path,
        program.source->hash,
        program.symbols.items[0],
        program.macros,
        program.glue};
    gt_digest key = gt_digest_of(toolchain, sizeof *toolchain);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; ++i) {
        key = extend(key, parts[i]);
    }
    for (size_t i = 0; i < program.flags.count; ++i) {
        key = extend(key, program.flags.items[i]);
    }
    return gt_arena_printf(arena, "%s/%s", cache->folder, key.hex);
}

static bool is_recent(const gt_cache *cache, const char *path)
{
    struct stat status;
    return stat(path, &status) != 0 || status.st_ctime + RECENT_S >= cache->opened;
}

static const char *hash_now(gt_cache *cache, gt_arena *arena, const char *path)
{
    gt_source_tree *tree = cache->manifest->description.tree;
    const char *hash = is_recent(cache, path) ? NULL : gt_source_hash_of(tree, path);
    hash = hash && *hash ? hash : gt_source_hash_now(arena, tree, path);
    return hash ? hash : "gone";
}

/* Each line is a hash, a space and a path. Most candidates have the same list. */
static bool list_holds(gt_cache *cache, gt_arena *arena, const char *list)
{
    if (gt_paths_contain(cache->good_lists, list)) {
        return true;
    }
    const gt_paths lines = gt_split(arena, list, "\n");
    for (size_t i = 0; i < lines.count; ++i) {
        const char *path = strchr(lines.items[i], ' ');
        if (!path || strncmp(lines.items[i], hash_now(cache, arena, path + 1),
                             (size_t)(path - lines.items[i])) != 0) {
            return false;
        }
    }
    for (size_t i = 0; i < lines.count; ++i) {
        const char *path = strchr(lines.items[i], ' ') + 1;
        if (cache->good_lists.count == 0 || !gt_paths_contain(cache->files_read, path)) {
            GT_APPEND(cache->arena, cache->files_read.items, cache->files_read.count,
                      gt_arena_copy(cache->arena, path));
        }
    }
    GT_APPEND(cache->arena, cache->good_lists.items, cache->good_lists.count,
              gt_arena_copy(cache->arena, list));
    return true;
}

bool gt_cache_has(gt_cache *cache, const gt_toolchain *toolchain, const gt_unit *unit)
{
    gt_arena arena = {0};
    const char *path = gt_cache_path(cache, &arena, toolchain, unit);
    struct stat status; /* it is not synced, so a power cut can leave it empty */
    bool has = stat(path, &status) == 0 && status.st_size > 0;
    if (has && tells_files(toolchain)) {
        gt_error unread;
        gt_text binary;
        const char *end = gt_file_read(&arena, path, MAX_BINARY_BYTES, &binary, &unread)
                              ? memrchr(binary.bytes, '\0', binary.size)
                              : NULL;
        has = end && end[1] == '\n' && list_holds(cache, &arena, end + 1);
    }
    gt_arena_free(&arena);
    return has;
}

static bool store(gt_cache *cache, gt_arena *arena, const gt_compilation *made, const char *path,
                  gt_error *log)
{
    const char *scratch = gt_arena_printf(arena, "%s/binary", made->folder);
    const gt_paths files = made->files_read;
    FILE *out = fopen(scratch, "wb");
    if (out) {
        (void)fwrite(made->binary.bytes, 1, made->binary.size, out);
        (void)fwrite("\0\n", 1, tells_files(made->toolchain) ? 2 : 0, out);
    }
    for (size_t i = 0; out && i < files.count; ++i) {
        (void)fprintf(out, "%s %s\n", hash_now(cache, arena, files.items[i]), files.items[i]);
    }
    const bool written = out && !ferror(out);
    return (out && fclose(out) == 0 && written && rename(scratch, path) == 0) ||
           GT_FAIL(log, GT_EXIT_SYSTEM, "cannot write %s: %s", path, strerror(errno));
}

static bool are_unchanged(gt_cache *cache, gt_arena *arena, const gt_includes *includes,
                          gt_error *log)
{
    for (size_t i = 0; i < includes->count; ++i) {
        const gt_source *file = includes->files[i];
        if (strcmp(hash_now(cache, arena, file->identity), file->hash) != 0) {
            return GT_FAIL(log, GT_EXIT_INPUT, "%s was changed during the sweep", file->path);
        }
    }
    return true;
}

bool gt_cache_compile(gt_cache *cache, const gt_toolchain *toolchain, const gt_unit *unit,
                      const char *folder, gt_error *log)
{
    gt_arena arena = {0};
    gt_program program = gt_program_of(&arena, cache->manifest, toolchain->kind, unit);
    program.preamble = gt_preamble_length(
        &arena, cache->manifest, gt_entry_for(cache->manifest, unit->role), toolchain->kind);
    gt_compilation job = {toolchain, &program, .folder = folder};
    bool built = gt_compile(&arena, &job, log);
    if (!built) {
        gt_explain_clash(cache->manifest, toolchain->kind, log);
    }
    built = are_unchanged(cache, &arena, &cache->manifest->includes[toolchain->kind], log) &&
            built && store(cache, &arena, &job, gt_cache_path(cache, &arena, toolchain, unit), log);
    gt_arena_free(&arena);
    return built;
}

void gt_cache_list_sources(const gt_cache *cache, gt_target_kind kind, bool scanned_too,
                           gt_source_hashes *list)
{
    const gt_manifest *manifest = cache->manifest;
    const gt_includes *includes = &manifest->includes[kind];
    gt_source_tree *tree = includes->tree;
    const gt_paths lists[] = {
        {(const char **)&manifest->kernel.sources[kind], 1},
        {(const char **)&manifest->reference.sources[kind], manifest->reference.name != NULL},
        {(const char **)&manifest->judge.sources[kind], manifest->judge.name != NULL},
        manifest->depends,
        manifest->linked[kind],
        tree->data_files,
        cache->files_read};
    for (size_t each = 0; each < sizeof lists / sizeof *lists; ++each) {
        for (size_t i = 0; i < lists[each].count; ++i) {
            gt_sources_list(tree, gt_full_path(cache->arena, NULL, lists[each].items[i]), list);
        }
    }
    for (size_t i = 0; scanned_too && i < includes->count; ++i) {
        gt_sources_list(tree, includes->files[i]->identity, list);
    }
}
