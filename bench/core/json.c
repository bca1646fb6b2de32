#include "core/json.h"

#include "core/json_relaxed.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

static const char blanks[] = " \t\r\n";

static bool parse(gt_json *json, gt_text relaxed)
{
    const gt_strict_json strict = gt_json_make_strict(&json->arena, relaxed);
    json->text = strict.text;
    if (strspn(json->text.bytes, blanks) == json->text.size) {
        return GT_FAIL(json->error, GT_EXIT_INPUT, "%s: the file is empty", json->path);
    }
    if (strlen(relaxed.bytes) != relaxed.size) {
        return GT_FAIL(json->error, GT_EXIT_INPUT,
                       "%s: the file has NUL bytes; it is damaged, or must be saved as UTF-8",
                       json->path);
    }
    if (strict.deepest > GT_JSON_MAX_DEPTH) {
        return GT_FAIL(json->error, GT_EXIT_INPUT, "%s: the JSON is nested more than %d deep",
                       json->path, GT_JSON_MAX_DEPTH);
    }
    json_error_t problem;
    json->root = json_loadb(json->text.bytes, json->text.size, JSON_REJECT_DUPLICATES, &problem);
    if (json->root) {
        return true;
    }
    const bool early = strict.unclosed && (size_t)problem.position >= json->text.size;
    return GT_FAIL(json->error, GT_EXIT_INPUT, "%s:%d:%d: invalid JSON: %s", json->path,
                   problem.line, problem.column, early ? "the file ends early" : problem.text);
}

bool gt_json_parse(gt_json *json, const char *path, gt_text text, gt_error *error)
{
    *json = (gt_json){.path = path, .error = error};
    if (!parse(json, text)) {
        gt_json_close(json);
        return false;
    }
    return true;
}

bool gt_json_open(gt_json *json, const char *path, size_t limit_bytes, gt_error *error)
{
    gt_arena arena = {0};
    gt_text text;
    const bool ok = gt_file_read(&arena, path, limit_bytes, &text, error) &&
                    gt_json_parse(json, path, text, error);
    gt_arena_free(&arena);
    return ok;
}

void gt_json_close(gt_json *json)
{
    json_decref(json->root);
    json->root = NULL;
    gt_arena_free(&json->arena);
}

/* jansson keeps no positions. But it keeps members in order, so the nth value met in a walk of the
 * tree is the nth value in the text. */
typedef struct search {
    const json_t *at;
    const char *key; /* a member of `at`, or NULL */
    size_t values_before;
    const char *path;
    gt_arena arena;
} search;

static bool find(search *s, json_t *value)
{
    if (value == s->at && !s->key) {
        return true;
    }
    s->values_before++;
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (find(s, json_array_get(value, i))) {
            s->path = gt_arena_printf(&s->arena, "[%zu]%s", i, s->path);
            return true;
        }
    }
    for (void *i = json_object_iter(value); i; i = json_object_iter_next(value, i)) {
        const char *key = json_object_iter_key(i);
        if ((value == s->at && s->key && strcmp(key, s->key) == 0) ||
            find(s, json_object_iter_value(i))) {
            s->path = gt_arena_printf(&s->arena, ".%.80s%s", key, s->path);
            return true;
        }
    }
    return false;
}

static const char *nth_value(const char *text, size_t n)
{
    for (const char *c = text;;) {
        const char *token = c + strspn(c, " \t\r\n,:]}");
        if (*token == '"') {
            for (c = token + 1; *c != '"'; c++) {
                c += *c == '\\';
            }
            c++;
        } else {
            c = token + (*token == '{' || *token == '[' ? 1 : strcspn(token, " \t\r\n,]}"));
        }
        const bool is_key = c[strspn(c, blanks)] == ':';
        if (!is_key && n-- == 0) {
            return token;
        }
    }
}

static const char *line_and_column(gt_arena *arena, const char *text, const char *place)
{
    size_t line = 1;
    size_t column = 1;
    for (const char *c = text; c < place; c++) {
        line += *c == '\n';
        column = *c == '\n' ? 1 : column + ((*c & 0xC0) != 0x80);
    }
    return gt_arena_printf(arena, ":%zu:%zu", line, column);
}

void gt_json_error(const gt_json *json, const json_t *at, const char *key, const char *format, ...)
{
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    search s = {.at = at, .key = key && json_object_get(at, key) ? key : NULL, .path = ""};
    const char *text = json->text.bytes;
    const char *position = find(&s, json->root) && text
                               ? line_and_column(&s.arena, text, nth_value(text, s.values_before))
                               : "";
    gt_error_set(json->error, GT_EXIT_INPUT, "%s%s: %s%s%s", json->path, position,
                 s.path + (*s.path == '.'), *s.path ? ": " : "", cause);
    gt_arena_free(&s.arena);
    /* The message quotes the file, whose text must not pass for a line of ours. */
    for (char *c = json->error->message; (c = strchr(c, '\n'));) {
        *c = ' ';
    }
}

static const char *type_name(json_type type)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "an object",    [JSON_ARRAY] = "an array", [JSON_STRING] = "a string",
        [JSON_INTEGER] = "an integer",  [JSON_REAL] = "a number",  [JSON_TRUE] = "true or false",
        [JSON_FALSE] = "true or false", [JSON_NULL] = "null"};
    return names[type];
}

json_t *gt_json_member(const gt_json *json, const json_t *object, const char *key, json_type type)
{
    json_t *value = json_object_get(object, key);
    if (!json_is_object(object)) {
        gt_json_error(json, object, NULL, "expected an object with \"%s\"", key);
    } else if (!value) {
        gt_json_error(json, object, NULL, "\"%s\" is missing", key);
    } else if (json_typeof(value) == type || (type == JSON_REAL && json_is_integer(value)) ||
               (type == JSON_TRUE && json_is_false(value))) {
        return value;
    } else {
        gt_json_error(json, object, key, "expected %s, found %s", type_name(type),
                      json_is_real(value) ? "a decimal number" : type_name(json_typeof(value)));
    }
    return NULL;
}

bool gt_json_string(const gt_json *json, const json_t *object, const char *key, const char **value)
{
    *value = json_string_value(gt_json_member(json, object, key, JSON_STRING));
    return *value != NULL;
}

bool gt_json_integer(const gt_json *json, const json_t *object, const char *key, int64_t least,
                     int64_t most, int64_t *value)
{
    const json_t *member = gt_json_member(json, object, key, JSON_INTEGER);
    *value = json_integer_value(member);
    return member && ((*value >= least && *value <= most) ||
                      GT_JSON_FAIL(json, object, key,
                                   "%" PRId64 " is out of range; use %" PRId64 " to %" PRId64,
                                   *value, least, most));
}

bool gt_json_flag(const gt_json *json, const json_t *object, const char *key, bool *value)
{
    const json_t *member = json_object_get(object, key);
    *value = json_is_true(member);
    return !member || gt_json_member(json, object, key, JSON_TRUE);
}

bool gt_json_known_keys(const gt_json *json, json_t *object, const char *const *known)
{
    if (!json_is_object(object)) {
        return GT_JSON_FAIL(json, object, NULL, "expected an object");
    }
    for (void *i = json_object_iter(object); i; i = json_object_iter_next(object, i)) {
        const char *key = json_object_iter_key(i);
        const char *const *match = known;
        while (*match && strcmp(*match, key) != 0) {
            match++;
        }
        if (!*match) {
            gt_json_error(json, object, key, "unknown key; expected one of");
            for (match = known; *match; match++) {
                gt_error_set(json->error, GT_EXIT_INPUT, "%s%s %s", json->error->message,
                             match == known ? "" : ",", *match);
            }
            return false;
        }
    }
    return true;
}

json_t *gt_json_text(const char *text)
{
    json_t *string = json_string(text ? text : "");
    if (!string && text) {
        gt_arena arena = {0};
        char *ascii = gt_arena_copy(&arena, text);
        for (char *c = ascii; *c; c++) {
            if (*c & 0x80) {
                *c = '?';
            }
        }
        string = json_string(ascii);
        gt_arena_free(&arena);
    }
    return string;
}
