/* Reading the members of a T1 file. */
#include "formats/t1/t1.h"

#include "formats/timings.h"

#include <libgen.h>
#include <stdarg.h>
#include <string.h>

void gt_t1_note(const gt_t1 *t1, const json_t *at, const char *key, const char *format, ...)
{
    char text[1024];
    gt_error placed;
    gt_json json = *t1->json;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    json.error = &placed;
    gt_json_error(&json, at, key, "%s", text);
    gt_notice("%s", placed.message);
}

void gt_t1_note_others(const gt_t1 *t1, json_t *object, const char *const *known)
{
    for (void *i = json_object_iter(object); i; i = json_object_iter_next(object, i)) {
        const char *const *match = known;
        while (*match && strcmp(*match, json_object_iter_key(i)) != 0) {
            match++;
        }
        if (!*match && !json_is_null(json_object_iter_value(i))) {
            gt_t1_note(t1, object, json_object_iter_key(i), "not translated");
        }
    }
}

const char *gt_t1_text(const gt_t1 *t1, const json_t *at, const char *key)
{
    const json_t *member = json_object_get(at, key);
    return member && !json_is_null(member) ? gt_word_of(t1->arena, member) : NULL;
}

static const gt_python *parse(gt_t1 *t1, const char *python)
{
    t1->scope.steps = 0;
    gt_error_set(t1->scope.error, GT_EXIT_INPUT, "it is missing");
    return python ? gt_python_parse(t1->arena, python, t1->scope.error) : NULL;
}

json_t *gt_t1_value(gt_t1 *t1, const char *python)
{
    const gt_python *tree = parse(t1, python);
    json_auto_t *names = json_copy(t1->scope.names);
    gt_python_scope scope = t1->scope;
    json_object_update(names, t1->defaults);
    scope.names = names;
    return tree ? gt_python_value(&scope, tree) : NULL;
}

json_t *gt_t1_expression(gt_t1 *t1, const char *python, bool condition)
{
    const gt_python *tree = parse(t1, python);
    const char *text = tree ? gt_python_to_c(t1->arena, &t1->scope, tree, condition) : NULL;
    json_t *number = text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    return number || !text ? number : gt_json_text(text);
}

json_t *gt_t1_path(const gt_t1 *t1, const char *path)
{
    gt_arena *arena = t1->arena;
    const char *full = gt_full_path(arena, dirname(gt_arena_copy(arena, t1->json->path)), path);
    return gt_json_text(*path == '/' || strcmp(full, t1->folder) == 0 || !full[1]
                            ? path
                            : gt_relative_path(arena, t1->folder, full));
}
