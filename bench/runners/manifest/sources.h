/* A kernel's source files and all that they include, and hashes of their contents. */
#ifndef GT_MANIFEST_SOURCES_H
#define GT_MANIFEST_SOURCES_H

#include "core/results.h"

#define GT_MAX_SOURCE_BYTES ((size_t)16 << 20)
#define GT_MAX_SOURCE_FILES 4096

typedef struct gt_digest {
    char hex[33];
} gt_digest;

gt_digest gt_digest_of(const void *bytes, size_t size);

typedef struct gt_source {
    const char *path; /* absolute */
    const char *folder;
    const char *identity; /* the same however the file was reached */
    gt_text text;         /* with no byte order mark, and Unix line ends */
    bool rendered;        /* by gridtune, so that tuning changes it */
} gt_source;

typedef struct gt_sources {
    gt_paths include_dirs; /* absolute */
    const char *own_header;
    bool trust_macros; /* the manifest lists the files that are included through macros */
    gt_source **files;
    size_t count;
} gt_sources;

/* Adds a file and every one that it could include, whatever the conditions around the directive. */
const gt_source *gt_sources_add(gt_arena *arena, gt_sources *sources, const char *path,
                                gt_error *error);

/* Of `preface` and the files. */
gt_digest gt_sources_digest(const gt_sources *sources, const char *preface, bool with_rendered);

/* The first file that is no longer as it was read, or NULL. */
const gt_source *gt_sources_changed(const gt_sources *sources);

#endif
