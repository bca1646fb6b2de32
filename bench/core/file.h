/* Whole files: read with a limit, and replaced so that a crash or a full disk loses nothing. */
#ifndef GT_CORE_FILE_H
#define GT_CORE_FILE_H

#include "core/arena.h"

/* Bytes, followed by a NUL that `size` does not count. */
typedef struct gt_text {
    char *bytes;
    size_t size;
} gt_text;

typedef struct gt_paths {
    const char **items;
    size_t count;
} gt_paths;

bool gt_paths_contain(gt_paths paths, const char *path);

/* `paths` is as GT_APPEND needs it. */
void gt_paths_extend(gt_arena *arena, gt_paths *paths, gt_paths more);

typedef struct gt_file {
    const char *path;
    gt_text text;
} gt_file;

bool gt_file_read(gt_arena *arena, const char *path, size_t limit_bytes, gt_text *text,
                  gt_error *error);

/* On an open descriptor. They set errno on failure, to EFBIG past the limit. */
bool gt_read_all(gt_arena *arena, int descriptor, size_t limit_bytes, gt_text *text);
bool gt_write_all(int descriptor, gt_text text);

/* Writes and syncs every file under a temporary name, and renames them only once all are whole.
 * Missing folders are made. */
bool gt_files_replace(const gt_file *files, size_t count, gt_error *error);

/* The same, but fails and writes nothing if one exists with other contents. */
bool gt_files_create(const gt_file *files, size_t count, gt_error *error);

bool gt_make_folders(const char *path, gt_error *error);
bool gt_is_folder(const char *path);

/* An absolute path with no ".", ".." or link in it, as far as it exists. A relative `path` starts
 * from `folder`, or from the current one if that is NULL. */
const char *gt_full_path(gt_arena *arena, const char *folder, const char *path);

/* These take full paths. The first gives what follows the folder, or NULL if it is not inside. */
const char *gt_path_within(const char *folder, const char *path);
const char *gt_relative_path(gt_arena *arena, const char *folder, const char *path);

/* The path of something shipped with the command, such as "defaults.json" or "templates": under
 * share/gridtune beside the executable (a build folder) or one level up (an installed tree). */
const char *gt_shipped_path(gt_arena *arena, const char *name);

/* The parts of a text between separators, without the empty ones. */
gt_paths gt_split(gt_arena *arena, const char *text, const char *separators);

/* The parts, with a separator between each two. */
const char *gt_join(gt_arena *arena, gt_paths parts, const char *separator);

#endif
