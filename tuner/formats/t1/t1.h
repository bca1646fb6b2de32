/* Turns a tuning problem in the T1 format into a manifest. */
#ifndef GT_FORMATS_T1_T1_H
#define GT_FORMATS_T1_T1_H

#include "formats/t1/python.h"

bool gt_is_t1(const gt_json *json);

/* Writes a manifest that is not there yet, and names whatever it could not translate. `kernel` may
 * be NULL. */
bool gt_t1_convert(gt_arena *arena, const gt_json *json, const char *kernel, const char *path);

/* ---- Between its parts ---- */

typedef struct gt_t1 {
    gt_arena *arena;
    const gt_json *json;
    const char *folder; /* the manifest's */
    json_t *manifest;
    json_t *defaults; /* by parameter */
    gt_python_scope scope;
} gt_t1;

/* Each adds its keys to the manifest. */
bool gt_t1_space(gt_t1 *t1);
void gt_t1_launch(gt_t1 *t1, const json_t *kernel);
bool gt_t1_arguments(gt_t1 *t1, json_t *kernel);

/* A notice about a member of the file, or about `at` itself if `key` is NULL. */
void gt_t1_note(const gt_t1 *t1, const json_t *at, const char *key, const char *format, ...)
    GT_PRINTF(4);

/* Names each member of `object` that is not in `known`, which ends in NULL. */
void gt_t1_note_others(const gt_t1 *t1, json_t *object, const char *const *known);

/* A member that is Python, or else any JSON value, as Python's text. NULL if it is absent. */
const char *gt_t1_text(const gt_t1 *t1, const json_t *at, const char *key);

/* These give a new reference or, with the cause in the scope's error, NULL. The first is a value,
 * with the parameters at their defaults, and the second an expression for the manifest. */
json_t *gt_t1_value(gt_t1 *t1, const char *python);
json_t *gt_t1_expression(gt_t1 *t1, const char *python, bool condition);

/* A file that the T1 file names, as the manifest must. A new reference. */
json_t *gt_t1_path(const gt_t1 *t1, const char *path);

#endif
