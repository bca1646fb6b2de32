/* Finds the files that a kernel's source could include, without a compiler.
 *
 * The host's compiler says what it really read. NVRTC and hiprtc do not, so for them this stands
 * in.
 */
#ifndef GT_MANIFEST_INCLUDES_H
#define GT_MANIFEST_INCLUDES_H

#include "core/sources.h"

typedef struct gt_source {
    const char *path; /* absolute, as it was reached */
    const char *folder;
    const char *identity; /* its full path */
    gt_text text;         /* as gt_source_read gives it */
    gt_text tokens;       /* as gt_source_tokens gives them */
    const char *hash;     /* as gt_source_hash_now gives it */
    bool names_by_macro;  /* it has an #include whose file cannot be told */
} gt_source;

typedef struct gt_includes {
    gt_source_tree *tree;   /* whose search folders are looked in */
    const char *own_header; /* which is empty while tuning */
    gt_source **files;
    size_t count;
    bool has_vendor_library; /* one of them includes a header that gt_is_vendor_library knows */
} gt_includes;

/* Whether a name in an #include belongs to a GPU vendor's C++ libraries, such as CUB or rocPRIM. */
bool gt_is_vendor_library(const char *name);

/* What a line of tokens includes: NULL if it is no #include, and "" if a macro names the file. */
const char *gt_included_name(gt_arena *arena, const char *line);

/* Adds a file and every one that it could include, whatever the conditions around the directive. */
const gt_source *gt_includes_add(gt_arena *arena, gt_includes *includes, const char *path,
                                 gt_error *error);

/* NULL if the file with this full path is not among them. */
const gt_source *gt_includes_find(const gt_includes *includes, const char *identity);

/* Tells the tree of a folder that the compiler searches. `name` is as the user wrote it. */
void gt_add_search_dir(gt_source_tree *tree, const char *base, const char *name);

/* If the word at `*at` is one of the options, which end in NULL, its value: joined to it, or in the
 * next word, which `*at` then moves to. Otherwise NULL. */
const char *gt_flag_value(gt_paths words, size_t *at, const char *const *options);

/* Calls gt_add_search_dir for the folders that a compiler's flags name, when it runs in `base`.
 * Returns the files that they make it read first. */
gt_paths gt_add_flag_dirs(gt_source_tree *tree, const char *base, gt_paths flags);

/* The same for $CC, $CPATH and their like. */
gt_paths gt_add_environment_dirs(gt_source_tree *tree, const char *base);

#endif
