/* Compiled candidates on disk. A binary's name is a hash of all that is known before compiling. If
 * the compiler says what it read, it also ends in a NUL and a list of those files, with their
 * hashes. */
#ifndef GT_MANIFEST_CACHE_H
#define GT_MANIFEST_CACHE_H

#include "runners/manifest/compiler.h"

#include <time.h>

typedef struct gt_cache {
    gt_arena *arena;
    const gt_manifest *manifest;
    const char *folder;               /* absolute, or NULL if there is nowhere for it */
    gt_digest paths[GT_TARGET_KINDS]; /* of the files that the scan found */
    gt_digest contents[GT_TARGET_KINDS];
    time_t opened;
    gt_paths good_lists; /* that have been found to hold */
    gt_paths files_read; /* for the binaries that gt_cache_has has found */
} gt_cache;

gt_cache gt_cache_open(gt_arena *arena, const gt_manifest *manifest);

/* Where the unit's binary is, or will be. */
const char *gt_cache_path(const gt_cache *cache, gt_arena *arena, const gt_toolchain *toolchain,
                          const gt_unit *unit);

bool gt_cache_has(gt_cache *cache, const gt_toolchain *toolchain, const gt_unit *unit);

/* Compiles the unit in `folder`, and moves it into place. As with gt_compile, this is for a
 * process of its own. */
bool gt_cache_compile(gt_cache *cache, const gt_toolchain *toolchain, const gt_unit *unit,
                      const char *folder, gt_error *log);

/* Adds the files that those binaries depend on, and the manifest's data files. `scanned_too`
 * is for when a run-time compiler made some. */
void gt_cache_list_sources(const gt_cache *cache, gt_target_kind kind, bool scanned_too,
                           gt_source_hashes *list);

#endif
