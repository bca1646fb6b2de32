#include "core/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

void gt_paths_extend(gt_arena *arena, gt_paths *paths, gt_paths more)
{
    for (size_t i = 0; i < more.count; ++i) {
        GT_APPEND(arena, paths->items, paths->count, more.items[i]);
    }
}

bool gt_paths_contain(gt_paths paths, const char *path)
{
    size_t i = 0;
    while (i < paths.count && strcmp(paths.items[i], path) != 0) {
        i++;
    }
    return i < paths.count;
}

bool gt_read_all(gt_arena *arena, int descriptor, size_t limit_bytes, gt_text *text)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return false;
    }
    /* A pipe has no size, so the buffer may have to grow. */
    size_t capacity = (size_t)status.st_size + 4096;
    *text = (gt_text){0};
    while ((size_t)status.st_size <= limit_bytes && text->size <= limit_bytes) {
        if (!text->bytes || text->size == capacity) {
            capacity += text->size;
            char *larger = gt_arena_alloc(arena, capacity + 1, 1);
            text->bytes = text->bytes ? memcpy(larger, text->bytes, text->size) : larger;
        }
        const ssize_t got =
            TEMP_FAILURE_RETRY(read(descriptor, text->bytes + text->size, capacity - text->size));
        if (got <= 0) {
            return got == 0;
        }
        text->size += (size_t)got;
    }
    errno = EFBIG;
    return false;
}

bool gt_write_all(int descriptor, gt_text text)
{
    for (size_t done = 0; done < text.size;) {
        const ssize_t put =
            TEMP_FAILURE_RETRY(write(descriptor, text.bytes + done, text.size - done));
        if (put < 0) {
            return false;
        }
        done += (size_t)put;
    }
    return true;
}

bool gt_file_read(gt_arena *arena, const char *path, size_t limit_bytes, gt_text *text,
                  gt_error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    const bool whole = descriptor >= 0 && gt_read_all(arena, descriptor, limit_bytes, text);
    const int cause = errno;
    if (descriptor >= 0) {
        close(descriptor);
    }
    if (!whole && cause == EFBIG) {
        return GT_FAIL(error, GT_EXIT_INPUT, "%s: the file is too large: the limit is %zu MiB",
                       path, limit_bytes >> 20);
    }
    return whole || GT_FAIL(error, GT_EXIT_INPUT, "%s: cannot read it: %s", path, strerror(cause));
}

bool gt_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* A full or broken disk is the system's failure; any other cause lies in the path given. */
static bool cannot(const char *action, const char *path, gt_error *error)
{
    const bool disk = errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO;
    return GT_FAIL(error, disk ? GT_EXIT_SYSTEM : GT_EXIT_INPUT, "%s: cannot %s: %s", path, action,
                   strerror(errno));
}

bool gt_make_folders(const char *path, gt_error *error)
{
    if (gt_is_folder(path)) {
        return true;
    }
    gt_arena arena = {0};
    const char *parent = dirname(gt_arena_copy(&arena, path));
    const bool has_parent = strcmp(parent, path) == 0 || gt_make_folders(parent, error);
    gt_arena_free(&arena);
    return has_parent && (mkdir(path, 0777) == 0 || (errno == EEXIST && gt_is_folder(path)) ||
                          cannot("make the folder", path, error));
}

/* The temporary name starts with a dot, so readers pass over one that a killed process left. */
static bool stage(gt_arena *arena, const gt_file *file, const char **temporary, gt_error *error)
{
    const char *folder = dirname(gt_arena_copy(arena, file->path));
    struct stat old;
    const bool exists = stat(file->path, &old) == 0;
    unsigned long long unique = 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return GT_FAIL(error, GT_EXIT_INPUT, "%s: cannot replace it: it is not a plain file",
                       file->path);
    }
    if (!gt_make_folders(folder, error)) {
        return false;
    }
    if (getrandom(&unique, sizeof unique, 0) < 0) {
        return cannot("name a temporary file", file->path, error);
    }
    const char *name = gt_arena_printf(arena, "%s/.gridtune-%016llx.tmp", folder, unique);
    const int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return cannot("write it", file->path, error);
    }
    *temporary = name;
    if (exists) {
        fchmod(descriptor, old.st_mode & 0777);
    }
    const bool whole = (gt_write_all(descriptor, file->text) && fsync(descriptor) == 0) ||
                       cannot("write it", file->path, error);
    return (close(descriptor) == 0 || cannot("write it", file->path, error)) && whole;
}

bool gt_files_replace(const gt_file *files, size_t count, gt_error *error)
{
    gt_arena arena = {0};
    const char **temporaries = GT_NEW(&arena, const char *, count);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = stage(&arena, &files[i], &temporaries[i], error);
    }
    for (size_t i = 0; i < count && temporaries[i]; i++) {
        ok = ok && (rename(temporaries[i], files[i].path) == 0 ||
                    cannot("replace it", files[i].path, error));
        if (!ok) {
            unlink(temporaries[i]);
        }
    }
    gt_arena_free(&arena);
    return ok;
}

bool gt_files_create(const gt_file *files, size_t count, gt_error *error)
{
    for (const gt_file *file = files; file < files + count; file++) {
        gt_arena arena = {0};
        gt_text old;
        struct stat status;
        const bool is_free =
            lstat(file->path, &status) != 0 ||
            (S_ISREG(status.st_mode) &&
             gt_file_read(&arena, file->path, file->text.size, &old, error) &&
             old.size == file->text.size && memcmp(old.bytes, file->text.bytes, old.size) == 0);
        gt_arena_free(&arena);
        if (!is_free) {
            return GT_FAIL(error, GT_EXIT_INPUT, "%s exists; move it, or write elsewhere",
                           file->path);
        }
    }
    return gt_files_replace(files, count, error);
}

static const char *parent_of(gt_arena *arena, const char *path)
{
    return dirname(gt_arena_copy(arena, path));
}

const char *gt_full_path(gt_arena *arena, const char *folder, const char *path)
{
    char real[PATH_MAX];
    path = folder && *path != '/' ? gt_arena_printf(arena, "%s/%s", folder, path) : path;
    if (realpath(path, real)) {
        return gt_arena_copy(arena, real);
    }
    const char *name = basename(gt_arena_copy(arena, path));
    const char *parent = parent_of(arena, path);
    if (strcmp(parent, path) == 0 || strlen(path) >= PATH_MAX) {
        return path;
    }
    parent = gt_full_path(arena, NULL, parent);
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) {
        return name[1] ? parent_of(arena, parent) : parent;
    }
    return gt_arena_printf(arena, "%s/%s", parent[1] ? parent : "", name);
}

const char *gt_path_within(const char *folder, const char *path)
{
    const size_t length = folder[1] ? strlen(folder) : 0;
    return strncmp(folder, path, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

const char *gt_relative_path(gt_arena *arena, const char *folder, const char *path)
{
    const char *up = "";
    for (; folder[1] && !gt_path_within(folder, path); folder = parent_of(arena, folder)) {
        up = gt_arena_printf(arena, "%s../", up);
    }
    return gt_arena_printf(arena, "%s%s", up, gt_path_within(folder, path));
}

const char *gt_shipped_path(gt_arena *arena, const char *name)
{
    char executable[PATH_MAX] = "";
    const bool known = readlink("/proc/self/exe", executable, sizeof executable - 1) > 0;
    const char *folder = known ? dirname(executable) : ".";
    const bool beside = gt_is_folder(gt_arena_printf(arena, "%s/share/gridtune", folder));
    return gt_arena_printf(arena, "%s%s/share/gridtune/%s", folder, beside ? "" : "/..", name);
}

gt_paths gt_split(gt_arena *arena, const char *text, const char *separators)
{
    gt_paths parts = {0};
    char *rest = gt_arena_copy(arena, text ? text : "");
    for (char *part = strtok_r(rest, separators, &rest); part;
         part = strtok_r(NULL, separators, &rest)) {
        GT_APPEND(arena, parts.items, parts.count, part);
    }
    return parts;
}

const char *gt_join(gt_arena *arena, gt_paths parts, const char *separator)
{
    size_t bytes = 1;
    for (size_t i = 0; i < parts.count; i++) {
        bytes += strlen(separator) + strlen(parts.items[i]);
    }
    char *const text = GT_NEW(arena, char, bytes);
    char *end = text;
    for (size_t i = 0; i < parts.count; i++) {
        end = stpcpy(stpcpy(end, i ? separator : ""), parts.items[i]);
    }
    return text;
}
