/* The files that a kernel's measurements depend on: their names in results, and their hashes.
 *
 * A name never says whose machine it was. It is a path from the kernel's folder or, in angle
 * brackets, from whichever of the compiler's search folders holds the file. */
#ifndef GT_CORE_SOURCES_H
#define GT_CORE_SOURCES_H

#include "core/record.h"

typedef struct gt_digest {
    char hex[33];
} gt_digest;

gt_digest gt_digest_of(const void *bytes, size_t size);

/* Where a kernel's files are. Every path here, and every one passed below, is a full path. */
typedef struct gt_source_tree {
    gt_arena *arena;
    const char *folder;
    const char *project; /* the checkout that holds the folder, or else the folder */
    gt_paths near_dirs;  /* outside the project, but named by a path from the folder */
    gt_paths search_dirs;
    gt_paths far_dirs;   /* that hold other files which the kernel names */
    gt_paths data_files; /* of which every byte counts */
    struct gt_hashed_file *hashed;
    size_t hashed_count;
} gt_source_tree;

gt_source_tree *gt_source_tree_at(gt_arena *arena, const char *folder);

/* Comments and layout do not count. It is NULL if the file cannot be read, and "" if gridtune
 * rendered it. The first reads each file once; the second reads it now, and hashes a rendered one
 * too. */
const char *gt_source_hash_of(gt_source_tree *tree, const char *path);
const char *gt_source_hash_now(gt_arena *arena, const gt_source_tree *tree, const char *path);

const char *gt_source_hash_of_tokens(gt_arena *arena, gt_text tokens);

/* Whether a file is named by its path from the folder. */
bool gt_sources_is_near(const gt_source_tree *tree, const char *path);

/* Makes sure that a file which the kernel names is not taken for the toolchain's. It is `near` if
 * only relative paths lead to it. */
void gt_sources_cover(gt_source_tree *tree, const char *path, bool near);

/* Lists a file, unless it is there already, is rendered, or belongs to the toolchain: that is, it
 * lies in none of the tree's folders. */
void gt_sources_list(gt_source_tree *tree, const char *path, gt_source_hashes *list);
void gt_sources_merge(gt_arena *arena, gt_source_hashes *list, gt_source_hashes more);

/* The files that a compiler's make rules list, as far as they exist. It ran in `folder`. */
gt_paths gt_prerequisites(gt_arena *arena, const char *folder, const char *rules);

typedef struct gt_source_check {
    const char *changed; /* the first file that differs, or is missing from the project; or NULL */
    const char *missing; /* the first outside the project that is not at hand; or NULL */
    size_t missing_count;
} gt_source_check;

gt_source_check gt_sources_check(gt_source_tree *tree, gt_source_hashes list);

#endif
