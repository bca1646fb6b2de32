/* gridtune render */
#include "commands/commands.h"

#include "render/renderer.h"
#include "select/table.h"

#include <string.h>
#include <unistd.h>

enum { OUT_DIR = 256, FORMAT, TEMPLATES, PLOT_OUT, CHECK, FRESH, DEFAULTS_ONLY, IF_PRESENT };

gt_format gt_parse_format(const char *argument, const struct argp_state *state)
{
    if (strcasecmp(argument, "c") == 0) {
        return GT_FORMAT_C;
    }
    if (strcasecmp(argument, "rocrand") != 0) {
        argp_error(state, "--format is c or rocrand, not '%s'", argument);
    }
    return GT_FORMAT_ROCRAND;
}

static error_t parse_render(int key, char *argument, struct argp_state *state)
{
    gt_render_options *options = state->input;
    switch (key) {
    case OUT_DIR:
        options->out_dir = argument;
        return 0;
    case FORMAT:
        options->format = gt_parse_format(argument, state);
        return 0;
    case TEMPLATES:
        options->templates = argument;
        return 0;
    case PLOT_OUT:
        options->plot_out = argument;
        return 0;
    case CHECK:
        options->check = true;
        return 0;
    case FRESH:
        options->fresh = true;
        return 0;
    case IF_PRESENT:
        options->if_present = true;
        return 0;
    case DEFAULTS_ONLY:
        options->defaults_only = true;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option render_options[] = {
    {"out-dir", OUT_DIR, "DIR", 0, "Where the headers go (default: generated)", 0},
    {"format", FORMAT, "c|rocrand", 0, "The kind of header (default: that of the results)", 0},
    {"templates", TEMPLATES, "DIR", 0, "Your own templates; any that it lacks are the shipped ones",
     0},
    {"plot-out", PLOT_OUT, "STEM.svg", 0, GT_PLOT_HELP, 0},
    {"check", CHECK, NULL, 0, "Write no header; print a diff and exit 1 if one would change", 0},
    {"fresh", FRESH, NULL, 0, "Keep nothing from the rocRAND headers that are already there", 0},
    {"defaults-only", DEFAULTS_ONLY, NULL, 0,
     "Read no results, and write only the header of defaults", 0},
    {"if-present", IF_PRESENT, NULL, 0,
     "Accept results that do not exist yet, unless a header would lose its tuning", 0},
    {0}};

const struct argp gt_render_argp = {.options = render_options, .parser = parse_render};

bool gt_check_format(const gt_selection *selection, gt_format format, gt_error *error)
{
    if (!selection->target_count ||
        format != (selection->loaded.rocrand ? GT_FORMAT_C : GT_FORMAT_ROCRAND)) {
        return true;
    }
    return GT_FAIL(
        error, GT_EXIT_INPUT, "%s: %s", selection->targets->group.records->path,
        selection->loaded.rocrand
            ? "timings of rocRAND's kernels say nothing about ours, so they make only --format "
              "rocrand"
            : "timings of gridtune's own kernels say nothing about rocRAND's, so --format rocrand "
              "takes only the output of rocRAND's tuning benchmark");
}

static const char *out_dir_of(const gt_render_options *options)
{
    return options->out_dir ? options->out_dir : "generated";
}

bool gt_read_header_entries(gt_input_options *input, const gt_loaded *loaded,
                            const gt_render_options *options, gt_error *error)
{
    const char *const paths[] = {"out", out_dir_of(options), NULL};
    if (!loaded->rocrand || !loaded->results.count || options->fresh || !gt_is_folder(paths[1])) {
        return true;
    }
    json_t *generators = json_array();
    gt_rendering rendering;
    for (size_t i = 0; i < loaded->results.count; i++) {
        json_array_append_new(generators, json_string(loaded->results.records[i].kernel));
    }
    if (!gt_run_renderer(input->arena, "entries", paths,
                         json_pack("{so}", "generators", generators), &rendering, error)) {
        return false;
    }
    input->entries = rendering.found;
    return true;
}

bool gt_render_selection(gt_arena *arena, const gt_selection *selection,
                         const gt_render_options *options, gt_error *error)
{
    const char *const paths[] = {"out", out_dir_of(options), "templates", options->templates, NULL};
    gt_rendering rendering;
    if (!gt_check_choices(selection, error) ||
        !gt_run_renderer(arena, selection->loaded.rocrand ? "rocrand" : "headers", paths,
                         json_pack("{so sb sb sb sb sb}", "kernels", gt_kernels_json(selection),
                                   "diff", options->check, "fresh", options->fresh, "defaults_only",
                                   options->defaults_only, "defaults_given",
                                   selection->input->defaults_path != NULL, "results_were_missing",
                                   options->results_were_missing),
                         &rendering, error)) {
        return false;
    }
    if (!options->check || rendering.changed_count == 0) {
        return gt_write_rendering(&rendering, error);
    }
    fputs(rendering.diff, stdout);
    return GT_FAIL(error, GT_EXIT_CHECK,
                   "headers out of date: %zu of %zu; render them without --check",
                   rendering.changed_count, rendering.file_count);
}

/* Leaves out the results that may be missing and are, and says whether any were. */
static bool keep_present(gt_input_options *input, const gt_render_options *options)
{
    const gt_paths named = input->results;
    const char *usual = GT_DEFAULT_RESULTS;
    const gt_paths wanted = named.count ? named : (gt_paths){&usual, 1};
    input->results = (gt_paths){0};
    for (size_t i = 0; i < wanted.count; i++) {
        if ((named.count && !options->if_present) || access(wanted.items[i], F_OK) == 0) {
            GT_APPEND(input->arena, input->results.items, input->results.count,
                      gt_arena_copy(input->arena, wanted.items[i]));
        }
    }
    return input->results.count < wanted.count;
}

bool gt_render(const gt_input_options *input, const gt_render_options *options, gt_error *error)
{
    gt_input_options present = *input;
    gt_render_options careful = *options;
    gt_results results = {0};
    gt_loaded loaded;
    careful.results_were_missing |= keep_present(&present, options);
    if (!options->defaults_only && present.results.count &&
        !gt_read_results(&present, &results, error)) {
        return false;
    }
    if (!options->defaults_only && !results.count) {
        gt_notice("%s has no results, which leaves only the defaults",
                  input->results.count ? input->results.items[0] : GT_DEFAULT_RESULTS);
    }
    gt_input_options informed = *input;
    informed.every_row = options->plot_out != NULL;
    if (!gt_describe_results(input, results, options->format == GT_FORMAT_ROCRAND, &loaded,
                             error) ||
        !gt_read_header_entries(&informed, &loaded, options, error)) {
        return false;
    }
    const gt_selection selection = gt_select_from(&informed, loaded);
    return gt_check_format(&selection, options->format, error) &&
           gt_check_staleness(&selection, error) &&
           gt_render_selection(input->arena, &selection, &careful, error) &&
           (!options->plot_out || gt_plot(input->arena, &selection, options->plot_out, error));
}

bool gt_command_render(int argc, char **argv, gt_arena *arena, gt_error *error)
{
    gt_input_options input = {.arena = arena};
    gt_render_options options = {0};
    gt_parse_with_results(
        argc, argv, &gt_render_argp, &options, &input,
        "Writes a header per kernel from the results and the defaults. Either all "
        "are replaced or none, and one that would not change is left alone.");
    return gt_render(&input, &options, error);
}
