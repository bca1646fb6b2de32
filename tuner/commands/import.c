/* gridtune import */
#include "commands/commands.h"

#include "commands/arguments.h"
#include "formats/adopt.h"
#include "formats/document.h"
#include "formats/rocrand/import.h"
#include "formats/t1/t1.h"
#include "formats/timings.h"
#include "runners/library/describe.h"

enum { ARCH = 256, MODEL, RESULTS, NAME, VARIANT, SIZE, DEFAULT, MANIFEST, REPLACE, OUT };

typedef struct import_options {
    gt_arena *arena;
    const char *file;
    const char *manifest;
    const char *out;
    gt_adoption adoption;
} import_options;

static const char *parse_name(const struct argp_state *state, const char *option, const char *text)
{
    if (!gt_is_name(text)) {
        argp_error(state, "%s: '%s' is not a name; use 1 to %d letters, digits and underscores",
                   option, text, GT_MAX_NAME_LENGTH);
    }
    return text;
}

static error_t parse_import(int key, char *argument, struct argp_state *state)
{
    import_options *options = state->input;
    gt_adoption *adoption = &options->adoption;
    switch (key) {
    case ARCH:
        adoption->arch = gt_parse_arch(state, options->arena, argument);
        return 0;
    case MODEL:
        adoption->model = argument;
        return 0;
    case RESULTS:
        adoption->folder = argument;
        return 0;
    case NAME:
        adoption->kernel = parse_name(state, "--name", argument);
        return 0;
    case VARIANT:
        adoption->variant = parse_name(state, "--variant", argument);
        return 0;
    case SIZE:
        adoption->size_class = parse_name(state, "--size-class", argument);
        return 0;
    case DEFAULT:
        adoption->defaults = adoption->defaults ? gt_arena_printf(options->arena, "%s,%s",
                                                                  adoption->defaults, argument)
                                                : argument;
        return 0;
    case MANIFEST:
        options->manifest = argument;
        return 0;
    case REPLACE:
        adoption->replace = true;
        return 0;
    case OUT:
        options->out = argument;
        return 0;
    case ARGP_KEY_ARG:
        options->file = argument;
        return state->arg_num == 0 ? 0 : ARGP_ERR_UNKNOWN;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name the file to import");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static bool import(gt_arena *arena, import_options *options, const gt_json *json)
{
    gt_error *error = json->error;
    gt_record record;
    if (gt_is_t1(json)) {
        return gt_t1_convert(arena, json, options->adoption.kernel,
                             options->out ? options->out : "gridtune.json");
    }
    if (gt_is_rocrand_output(json) && !options->adoption.kernel && !options->manifest) {
        return GT_FAIL(error, GT_EXIT_INPUT,
                       "%s: rocRAND's results need no import; give them to select or render",
                       json->path);
    }
    if (!gt_is_kernel_tuner_cache(json) && !gt_is_t4(json)) {
        return GT_FAIL(error, GT_EXIT_INPUT,
                       "%s: not a Kernel Tuner cache, T4 results or a T1 problem", json->path);
    }
    if (options->out) {
        return GT_FAIL(error, GT_EXIT_INPUT, "%s holds timings, which go to --results, not --out",
                       json->path);
    }
    if (options->manifest &&
        !(options->adoption.manifest = gt_describe_manifest_at(arena, options->manifest, error))) {
        return false;
    }
    return gt_timings_read(arena, json, &record) &&
           gt_adopt(arena, &options->adoption, &record, error);
}

bool gt_command_import(int argc, char **argv, gt_arena *arena, gt_error *error)
{
    static const struct argp_option own[] = {
        {"name", NAME, "NAME", 0, "The kernel's name (default: the file's own)", 0},
        {NULL, 0, NULL, 0, "For timings:", 1},
        {"arch", ARCH, "NAME", 0, "The device's architecture, such as sm_80 or gfx90a", 0},
        {"model", MODEL, "NAME", 0, "The device's name, as its runtime gives it", 0},
        {"results", RESULTS, "DIR", 0, "Where they go (default: " GT_DEFAULT_RESULTS ")", 0},
        {"manifest", MANIFEST, "FILE", 0, "Gives the kernel's name and its default", 0},
        {"default", DEFAULT, "NAME=VALUE,...", 0, "The configuration to compare others with", 0},
        {"variant", VARIANT, "NAME", 0, "The variant that was timed", 0},
        {"size-class", SIZE, "NAME", 0, "The size class that was timed", 0},
        {"replace", REPLACE, NULL, 0, "Drop an earlier import of the same case and device", 0},
        {NULL, 0, NULL, 0, "For a T1 problem:", 2},
        {"out", OUT, "FILE", 0, "The manifest to write (default: gridtune.json)", 0},
        {0}};
    static const struct argp argp = {
        .options = own,
        .parser = parse_import,
        .args_doc = "FILE",
        .doc =
            "Makes results of a Kernel Tuner cache or T4 results, or a manifest of a T1 problem. "
            "The file may be gzipped."};
    import_options options = {.arena = arena, .adoption.folder = GT_DEFAULT_RESULTS};
    gt_json json;
    argp_parse(&argp, argc, argv, 0, NULL, &options);
    if (!gt_document_open(&json, options.file, GT_MAX_DOCUMENT_BYTES, error)) {
        return false;
    }
    const bool ok = import(arena, &options, &json);
    gt_json_close(&json);
    return ok;
}
