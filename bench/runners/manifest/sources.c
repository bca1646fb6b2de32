#include "runners/manifest/sources.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define RENDERED_MARK "Rendered by `gridtune render`"
#define RENDERED_MARK_WITHIN 400

gt_digest gt_digest_of(const void *bytes, size_t size)
{
    const XXH128_hash_t hash = XXH3_128bits(bytes, size);
    gt_digest digest;
    (void)snprintf(digest.hex, sizeof digest.hex, "%016" PRIx64 "%016" PRIx64, hash.high64,
                   hash.low64);
    return digest;
}

static bool read_text(gt_arena *arena, const char *path, gt_text *text, gt_error *error)
{
    gt_text raw;
    if (!gt_file_read(arena, path, GT_MAX_SOURCE_BYTES, &raw, error)) {
        return false;
    }
    *text = (gt_text){raw.bytes, 0};
    for (size_t i = strncmp(raw.bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; i < raw.size; ++i) {
        if (raw.bytes[i] != '\r' || raw.bytes[i + 1] != '\n') {
            text->bytes[text->size++] = (char)(raw.bytes[i] == '\r' ? '\n' : raw.bytes[i]);
        }
    }
    text->bytes[text->size] = '\0';
    return strlen(text->bytes) == text->size ||
           GT_FAIL(error, GT_EXIT_INPUT, "%s: it has NUL bytes; save it as UTF-8", path);
}

static const gt_source *add_file(gt_arena *arena, gt_sources *sources, const char *path,
                                 gt_error *error)
{
    char identity[PATH_MAX];
    if (!realpath(path, identity)) {
        gt_error_set(error, GT_EXIT_INPUT, "%s: %s", path, strerror(errno));
        return NULL;
    }
    for (size_t i = 0; i < sources->count; ++i) {
        if (strcmp(sources->files[i]->identity, identity) == 0) {
            return sources->files[i];
        }
    }
    if (sources->count == GT_MAX_SOURCE_FILES) {
        gt_error_set(error, GT_EXIT_INPUT, "%s: a kernel may include at most %d files", path,
                     GT_MAX_SOURCE_FILES);
        return NULL;
    }
    gt_source *file = GT_NEW(arena, gt_source, 1);
    if (!read_text(arena, path, &file->text, error)) {
        return NULL;
    }
    const char *mark = strstr(file->text.bytes, RENDERED_MARK);
    file->rendered = mark && mark - file->text.bytes < RENDERED_MARK_WITHIN;
    file->path = path;
    file->folder = gt_arena_printf(arena, "%.*s", (int)(basename(path) - path), path);
    file->identity = gt_arena_copy(arena, identity);
    sources->files = gt_arena_grow(arena, sources->files, sources->count, sizeof(gt_source *));
    sources->files[sources->count++] = file;
    return file;
}

/* A name that is in none of the folders belongs to the system, or to a branch that is not taken. */
static bool add_included(gt_arena *arena, gt_sources *sources, const gt_source *from,
                         const char *name, gt_error *error)
{
    const gt_paths dirs = sources->include_dirs;
    for (size_t i = 0; i <= dirs.count && strcmp(basename(name), sources->own_header) != 0; ++i) {
        const char *folder = i < dirs.count ? dirs.items[i] : from->folder;
        const char *path = *name == '/' ? name : gt_arena_printf(arena, "%s/%s", folder, name);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
            !add_file(arena, sources, path, error)) {
            return false;
        }
    }
    return true;
}

/* What follows `#include` on a line, or NULL. */
static const char *include_operand(const char *line)
{
    line += strspn(line, " \t");
    if (*line != '#') {
        return NULL;
    }
    line += 1 + strspn(line + 1, " \t");
    if (strncmp(line, "include", strlen("include")) != 0) {
        return NULL;
    }
    line += strspn(line, "abcdefghijklmnopqrstuvwxyz_");
    return line + strspn(line, " \t");
}

static bool scan(gt_arena *arena, gt_sources *sources, const gt_source *file, gt_error *error)
{
    size_t number = 1;
    for (const char *line = file->text.bytes; *line; ++number) {
        const char *operand = include_operand(line);
        if (operand && (*operand == '"' || *operand == '<')) {
            const int length = (int)strcspn(operand + 1, *operand == '"' ? "\"\n" : ">\n");
            const char *name = gt_arena_printf(arena, "%.*s", length, operand + 1);
            if (!add_included(arena, sources, file, name, error)) {
                return false;
            }
        } else if (operand && !sources->trust_macros) {
            return GT_FAIL(
                error, GT_EXIT_INPUT,
                "%s:%zu: a macro names this file, so edits to it would go unnoticed; list "
                "the files that it can name under \"depends\"",
                file->path, number);
        }
        line = strchrnul(line, '\n');
        line += *line == '\n';
    }
    return true;
}

const gt_source *gt_sources_add(gt_arena *arena, gt_sources *sources, const char *path,
                                gt_error *error)
{
    size_t scanned = sources->count;
    const gt_source *file = add_file(arena, sources, path, error);
    for (; file && scanned < sources->count; ++scanned) {
        const gt_source *next = sources->files[scanned];
        if (!next->rendered && !scan(arena, sources, next, error)) {
            return NULL;
        }
    }
    return file;
}

gt_digest gt_sources_digest(const gt_sources *sources, const char *preface, bool with_rendered)
{
    gt_digest chain[2] = {gt_digest_of(preface, strlen(preface))};
    for (size_t i = 0; i < sources->count; ++i) {
        const gt_source *file = sources->files[i];
        if (with_rendered || !file->rendered) {
            chain[1] = gt_digest_of(file->text.bytes, file->text.size);
            chain[0] = gt_digest_of(chain, sizeof chain);
        }
    }
    return chain[0];
}

const gt_source *gt_sources_changed(const gt_sources *sources)
{
    const gt_source *changed = NULL;
    for (size_t i = 0; !changed && i < sources->count; ++i) {
        gt_arena arena = {0};
        gt_error error;
        gt_text now;
        const gt_source *file = sources->files[i];
        if (!read_text(&arena, file->path, &now, &error) ||
            strcmp(now.bytes, file->text.bytes) != 0) {
            changed = file;
        }
        gt_arena_free(&arena);
    }
    return changed;
}
