#include "render/renderer.h"

#include "core/process.h"

#include <stdlib.h>
#include <string.h>

/* tuner/render/render.py exits with this under a Python that is too old or lacks Jinja2. */
enum { UNFIT_PYTHON = 86, MAX_ARGUMENTS = 16 };

/* The Python found at build time may be missing where the command was copied or installed. */
static bool run_python(gt_arena *arena, const char **argv, gt_process *process, gt_error *error)
{
    const char *chosen = getenv("GRIDTUNE_PYTHON");
    const char *const usual[] = {GT_PYTHON, "python3", "/usr/bin/python3", NULL};
    const char *const only[] = {chosen, NULL};
    for (const char *const *python = chosen && *chosen ? only : usual; *python; python++) {
        argv[0] = *python;
        if (gt_process_run(arena, process, error) && process->status != UNFIT_PYTHON) {
            return process->status == 0 ||
                   GT_FAIL(error, GT_EXIT_SYSTEM, "the renderer failed under %s, with status %d",
                           *python, process->status);
        }
    }
    return GT_FAIL(error, GT_EXIT_SYSTEM,
                   "rendering needs Python 3.9 or later with Jinja2 (Debian: python3-jinja2); "
                   "GRIDTUNE_PYTHON names the interpreter to use");
}

static gt_text text_of(gt_arena *arena, const json_t *string)
{
    gt_text text = {gt_arena_alloc(arena, json_string_length(string) + 1, 1),
                    json_string_length(string)};
    if (text.size) {
        memcpy(text.bytes, json_string_value(string), text.size);
    }
    return text;
}

/* A path comes back as an array of its bytes. */
static const char *path_of(gt_arena *arena, const json_t *bytes)
{
    char *path = gt_arena_alloc(arena, json_array_size(bytes) + 1, 1);
    for (size_t i = 0; i < json_array_size(bytes); i++) {
        path[i] = (char)json_integer_value(json_array_get(bytes, i));
    }
    return path;
}

static bool read_answer(gt_arena *arena, gt_text output, gt_rendering *rendering, gt_error *error)
{
    json_error_t problem;
    json_auto_t *answer = json_loadb(output.bytes, output.size, JSON_ALLOW_NUL, &problem);
    const json_t *notices = json_object_get(answer, "notices");
    const json_t *changed = json_object_get(answer, "changed");
    const char *failure = json_string_value(json_object_get(answer, "error"));
    if (!answer) {
        return GT_FAIL(error, GT_EXIT_SYSTEM, "the renderer's answer is not JSON: %s",
                       problem.text);
    }
    if (failure) {
        return GT_FAIL(error, GT_EXIT_INPUT, "%s", failure);
    }
    for (size_t i = 0; i < json_array_size(notices); i++) {
        gt_notice("%s", json_string_value(json_array_get(notices, i)));
    }
    *rendering =
        (gt_rendering){GT_NEW(arena, gt_file, json_array_size(changed)), json_array_size(changed),
                       (size_t)json_integer_value(json_object_get(answer, "file_count")),
                       text_of(arena, json_object_get(answer, "diff")).bytes,
                       text_of(arena, json_object_get(answer, "found")).bytes};
    for (size_t i = 0; i < rendering->changed_count; i++) {
        const json_t *file = json_array_get(changed, i);
        rendering->changed[i] = (gt_file){path_of(arena, json_object_get(file, "path")),
                                          text_of(arena, json_object_get(file, "text"))};
    }
    return true;
}

bool gt_run_renderer(gt_arena *arena, const char *task, const char *const *paths, json_t *job,
                     gt_rendering *rendering, gt_error *error)
{
    const char *argv[MAX_ARGUMENTS] = {
        NULL, "-B", gt_shipped_path(arena, "render.py"), task,
        gt_arena_printf(arena, "shipped=%s", gt_shipped_path(arena, "templates"))};
    for (size_t count = 5; *paths && count + 1 < MAX_ARGUMENTS; paths += 2) {
        if (paths[1]) {
            argv[count++] = gt_arena_printf(arena, "%s=%s", paths[0], paths[1]);
        }
    }
    char *input = json_dumps(job, JSON_COMPACT | JSON_REAL_PRECISION(10));
    json_decref(job);
    if (!input) {
        return GT_FAIL(error, GT_EXIT_SYSTEM, "out of memory");
    }
    gt_process process = {.argv = argv, .input = {input, strlen(input)}};
    const bool ran = run_python(arena, argv, &process, error);
    free(input);
    return ran && read_answer(arena, process.output, rendering, error);
}

bool gt_write_rendering(const gt_rendering *rendering, gt_error *error)
{
    if (!gt_files_replace(rendering->changed, rendering->changed_count, error)) {
        return false;
    }
    for (size_t i = 0; i < rendering->changed_count; i++) {
        gt_notice("wrote %s", rendering->changed[i].path);
    }
    if (rendering->changed_count == 0) {
        gt_notice("nothing to write: %zu up to date", rendering->file_count);
    }
    return true;
}
