/* The one reader of JSON files, and errors that point into them.
 *
 * It takes files as people write them: a BOM, comments, trailing commas, bare keys and single
 * quotes are fine. A duplicate key is an error. */
#ifndef GT_CORE_JSON_H
#define GT_CORE_JSON_H

#include "core/file.h"

#include <jansson.h>
#include <stdint.h>

#define GT_JSON_MAX_DEPTH 64

typedef struct gt_json {
    const char *path;
    json_t *root;
    gt_error *error; /* where every function below reports */
    gt_text text;
    gt_arena arena;
} gt_json;

/* After a failure there is nothing to close. `path` must outlive the document. */
bool gt_json_open(gt_json *json, const char *path, size_t limit_bytes, gt_error *error);
bool gt_json_parse(gt_json *json, const char *path, gt_text text, gt_error *error);
void gt_json_close(gt_json *json);

/* Reports "path:line:column: cases[2].size: <message>" as bad input. The place is the member `key`
 * of `at`, or `at` itself if `key` is NULL or absent. jansson shares one true, false and null, so
 * name those by their container. */
void gt_json_error(const gt_json *json, const json_t *at, const char *key, const char *format, ...)
    GT_PRINTF(4);
#define GT_JSON_FAIL(...) (gt_json_error(__VA_ARGS__), false)

/* Each reads a member that must be there. Strings and values belong to the document. For
 * gt_json_member, JSON_REAL means any number and JSON_TRUE either boolean; it fails with NULL. */
json_t *gt_json_member(const gt_json *json, const json_t *object, const char *key, json_type type);
bool gt_json_string(const gt_json *json, const json_t *object, const char *key, const char **value);
bool gt_json_integer(const gt_json *json, const json_t *object, const char *key, int64_t least,
                     int64_t most, int64_t *value);

/* An absent flag is false. */
bool gt_json_flag(const gt_json *json, const json_t *object, const char *key, bool *value);

/* Fails unless `object` is an object whose keys are all in `known`, which ends in NULL. */
bool gt_json_known_keys(const gt_json *json, json_t *object, const char *const *known);

/* A JSON string of any bytes: if they are not UTF-8, those beyond ASCII become '?'. */
json_t *gt_json_text(const char *text);

#endif
