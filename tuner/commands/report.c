/* gridtune report */
#include "commands/commands.h"

#include "render/renderer.h"
#include "select/comparison.h"

enum { OUT = 256, TEMPLATES, PLOT_OUT };

typedef struct report_options {
    const char *out;
    const char *templates;
    const char *plot_out;
} report_options;

static error_t parse_report(int key, char *argument, struct argp_state *state)
{
    report_options *options = state->input;
    switch (key) {
    case OUT:
        options->out = argument;
        return 0;
    case TEMPLATES:
        options->templates = argument;
        return 0;
    case PLOT_OUT:
        options->plot_out = argument;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static bool draw(gt_arena *arena, const gt_selection *selection, const report_options *options,
                 gt_error *error)
{
    const char *const paths[] = {"page",      options->out,       "plots", options->plot_out,
                                 "templates", options->templates, NULL};
    gt_rendering rendering;
    return gt_run_renderer(arena, "report", paths, gt_comparison(selection, NULL, true), &rendering,
                           error) &&
           gt_write_rendering(&rendering, error);
}

bool gt_plot(gt_arena *arena, const gt_selection *selection, const char *plot_out, gt_error *error)
{
    return draw(arena, selection, &(report_options){.plot_out = plot_out}, error);
}

bool gt_command_report(int argc, char **argv, gt_arena *arena, gt_error *error)
{
    static const struct argp_option own[] = {
        {"out", OUT, "FILE", 0, "The page to write (default: report.html)", 0},
        {"templates", TEMPLATES, "DIR", 0,
         "Your own templates; any that it lacks are the shipped ones", 0},
        {"plot-out", PLOT_OUT, "STEM.svg", 0, GT_PLOT_HELP, 0},
        {0}};
    static const struct argp argp = {.options = own, .parser = parse_report};
    gt_input_options input = {.arena = arena, .every_row = true};
    report_options options = {.out = "report.html"};
    gt_selection selection;
    gt_parse_with_results(
        argc, argv, &argp, &options, &input,
        "Writes one HTML page that works offline: tuned against default, and a heatmap per case.");
    return gt_select(&input, &selection, error) && draw(arena, &selection, &options, error);
}
