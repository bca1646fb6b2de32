/* The commands, and the steps and options that `tune` composes. */
#ifndef GT_COMMANDS_COMMANDS_H
#define GT_COMMANDS_COMMANDS_H

#include "select/selection.h"

#include <argp.h>

/* X(name, summary), in the order of `gridtune --help`. Each is gt_command_<name> in <name>.c. */
#define GT_COMMANDS(X)                                                        \
    X(devices, "List the devices, and whether each is tuned")                 \
    X(tune, "Sweep, render and compare")                                      \
    X(sweep, "Measure the candidates of each kernel")                         \
    X(select, "Show each choice and its reason")                              \
    X(render, "Write the headers, or check that they are up to date")         \
    X(compare, "Compare the choices with the defaults or other results")      \
    X(report, "Write the results as one HTML page")                           \
    X(init, "Write a starter manifest and its kernel")                        \
    X(compile, "Check that a manifest's kernel compiles for an architecture") \
    X(generate, "Write a generator's raw output to stdout")                   \
    X(import, "Read a Kernel Tuner cache, T4 results or a T1 problem")        \
    X(export, "Write results in the T4 format")                               \
    X(splice, "Merge the entries of rocRAND headers into others")

/* argv[0] is "gridtune <name>". The caller frees the arena, and prints the error. argp exits by
 * itself: with 0 after --help, and with GT_EXIT_INPUT after argp_error. */
#define GT_DECLARE_COMMAND(name, summary) \
    bool gt_command_##name(int argc, char **argv, gt_arena *arena, gt_error *error);
GT_COMMANDS(GT_DECLARE_COMMAND)
#undef GT_DECLARE_COMMAND

/* Each argp below is a child whose input is the struct that goes with it, zeroed but for `arena`.
 * Long options of different children may share a key, since argp tells them apart. */

/* Into gt_input_options. The second adds [RESULTS...] to the first. */
extern const struct argp gt_input_argp;
extern const struct argp gt_results_argp;
extern const struct argp gt_target_argp;

/* Parses a line that consists of the children's options. `inputs` ends in NULL. */
void gt_parse_steps(int argc, char **argv, const char *doc, const struct argp_child *children,
                    void **inputs);

/* Parses the line of a command that takes [RESULTS...], and `own` into `options`. */
void gt_parse_with_results(int argc, char **argv, const struct argp *own, void *options,
                           gt_input_options *input, const char *summary);

typedef enum gt_format { GT_FORMAT_OF_RESULTS, GT_FORMAT_C, GT_FORMAT_ROCRAND } gt_format;

typedef struct gt_render_options {
    const char *out_dir; /* NULL means "generated" */
    const char *templates;
    const char *plot_out;
    gt_format format;
    bool check;
    bool fresh;
    bool defaults_only;
    bool if_present;           /* the results that are named need not exist */
    bool results_were_missing; /* so no header may lose an architecture */
} gt_render_options;
extern const struct argp gt_render_argp;
/* Gives back the selection that it rendered. */
bool gt_render(gt_input_options *input, const gt_render_options *options, gt_selection *selection,
               gt_error *error);

/* The parts of rendering that `select` and `report` offer too. */
gt_format gt_parse_format(const char *argument, const struct argp_state *state);
bool gt_check_format(const gt_selection *selection, gt_format format, gt_error *error);
/* For rocRAND's results, sets the input's entries to those of the headers that are there. */
bool gt_read_header_entries(gt_input_options *input, const gt_loaded *loaded,
                            const gt_render_options *options, gt_error *error);
bool gt_render_selection(gt_arena *arena, const gt_selection *selection,
                         const gt_render_options *options, gt_error *error);
bool gt_plot(gt_arena *arena, const gt_selection *selection, const char *plot_out, gt_error *error);
#define GT_PLOT_HELP "Also write the heatmaps, as STEM_<arch>_<kernel>.svg"

typedef struct gt_compare_options {
    const char *baseline;
    double fail_below; /* 0 for no gate */
    bool json;
    bool markdown;
    bool summary; /* only the geometric means */
} gt_compare_options;
extern const struct argp gt_compare_argp;
bool gt_compare(const gt_selection *selection, const gt_compare_options *options, gt_error *error);

#endif
