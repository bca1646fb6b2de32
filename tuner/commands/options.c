/* The options of every command that reads results. */
#include "commands/commands.h"

#include "commands/arguments.h"
#include "runners/library/describe.h"
#include "runners/manifest/manifest.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULTS = 256, DEFAULT_CONFIG_DIR, ARCH, STRICT, MANIFEST, RESULTS };

static void add_manifest(gt_input_options *input, const char *path, const struct argp_state *state)
{
    gt_error error;
    gt_description *kernel = gt_describe_manifest_at(input->arena, path, &error);
    if (!kernel) {
        gt_notice("%s", error.message);
        exit((int)error.status);
    }
    const gt_description *namesake = gt_description_named(input->manifests, kernel->head.kernel);
    if (namesake) {
        argp_error(state, "%s and %s have the same name", gt_manifest_of(namesake)->path, path);
    }
    gt_descriptions_add(input->arena, &input->manifests, kernel);
}

static error_t parse_input(int key, char *argument, struct argp_state *state)
{
    gt_input_options *input = state->input;
    switch (key) {
    case DEFAULTS:
        input->defaults_path = argument;
        return 0;
    case DEFAULT_CONFIG_DIR:
        input->defaults_path = gt_arena_printf(input->arena, "%s/config_defaults.json", argument);
        return 0;
    case ARCH:
        input->arch = gt_parse_arch(state, input->arena, argument);
        return 0;
    case MANIFEST:
        add_manifest(input, argument, state);
        return 0;
    case STRICT:
        input->strict = true;
        return 0;
    case ARGP_KEY_ARG:
        argp_error(state, "%s: give a manifest as --manifest FILE; see --help for the rest",
                   argument);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option input_options[] = {
    {"defaults", DEFAULTS, "FILE", 0,
     "The baseline configurations (default: ./defaults.json, or else the shipped one)", 0},
    {"default-config-dir", DEFAULT_CONFIG_DIR, "DIR", 0,
     "The same as --defaults DIR/config_defaults.json", 0},
    {"in-dir", 0, NULL, OPTION_ALIAS, NULL, 0},
    {"arch", ARCH, "NAME", 0,
     "Use only this architecture's results; also names that of rocRAND results that have none", 0},
    {"manifest", MANIFEST, "FILE", 0, "Your own kernel, in place of the library's; may be repeated",
     0},
    {"strict", STRICT, NULL, 0, "Fail if any results are stale, or show a default to be wrong", 0},
    {0}};

const struct argp gt_input_argp = {.options = input_options, .parser = parse_input};

static error_t parse_results(int key, char *argument, struct argp_state *state)
{
    gt_input_options *input = state->input;
    if (key == ARGP_KEY_INIT) {
        state->child_inputs[0] = input;
    }
    if (key != ARGP_KEY_ARG && key != RESULTS) {
        return ARGP_ERR_UNKNOWN;
    }
    GT_APPEND(input->arena, input->results.items, input->results.count, argument);
    return 0;
}

const struct argp gt_results_argp = {
    .options =
        (const struct argp_option[]){
            {"results", RESULTS, "PATH", 0, "The same as a RESULTS argument", 0}, {0}},
    .parser = parse_results,
    .args_doc = "[RESULTS...]",
    .children = (const struct argp_child[]){{.argp = &gt_input_argp}, {0}}};

/* Only the options that name what to compile. */
const struct argp gt_target_argp = {
    .options =
        (const struct argp_option[]){
            {"manifest", MANIFEST, "FILE", 0, "The kernel; may be repeated", 0},
            {"arch", ARCH, "NAME", 0, "The GPU's architecture, such as sm_90 or gfx90a", 0},
            {0}},
    .parser = parse_input};

static error_t hand_out_inputs(int key, char *argument, struct argp_state *state)
{
    void *const *inputs = state->input;
    (void)argument;
    for (size_t child = 0; key == ARGP_KEY_INIT && inputs[child]; child++) {
        state->child_inputs[child] = inputs[child];
    }
    return ARGP_ERR_UNKNOWN;
}

void gt_parse_steps(int argc, char **argv, const char *doc, const struct argp_child *children,
                    void **inputs)
{
    const struct argp argp = {.parser = hand_out_inputs, .doc = doc, .children = children};
    argp_parse(&argp, argc, argv, 0, NULL, inputs);
}

void gt_parse_with_results(int argc, char **argv, const struct argp *own, void *options,
                           gt_input_options *input, const char *summary)
{
    const struct argp_child children[] = {{.argp = own}, {.argp = &gt_results_argp}, {0}};
    const char *doc = gt_arena_printf(input->arena,
                                      "%s\vRESULTS are files or folders, gridtune's or "
                                      "rocRAND's (default: " GT_DEFAULT_RESULTS ").",
                                      summary);
    gt_parse_steps(argc, argv, doc, children, (void *[]){options, input, NULL});
}
