/* The hand-over to the Python renderer. It gets one JSON job and answers with the files that would
 * change; only this side writes, so that either all of them are replaced or none. */
#ifndef GT_RENDER_RENDERER_H
#define GT_RENDER_RENDERER_H

#include "core/json.h"

typedef struct gt_rendering {
    gt_file *changed;
    size_t changed_count;
    size_t file_count; /* changed or not */
    const char *diff;  /* if the job asked for it */
    const char *found; /* JSON, from a task that only reads */
} gt_rendering;

/* Paths need not be UTF-8, as JSON must be, so they travel as arguments: `paths` ends in NULL, and
 * holds pairs of a name and a path, of which those with a NULL path are left out. Releases `job`.
 */
bool gt_run_renderer(gt_arena *arena, const char *task, const char *const *paths, json_t *job,
                     gt_rendering *rendering, gt_error *error);

/* Replaces the changed files, and says so. */
bool gt_write_rendering(const gt_rendering *rendering, gt_error *error);

#endif
