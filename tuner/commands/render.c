/* gridtune render */
#include "commands/commands.h"

#include "render/renderer.h"

#include <string.h>
#include <unistd.h>

enum { OUT_DIR = 256, FORMAT, TEMPLATES, PLOT_OUT, CHECK, FRESH, DEFAULTS_ONLY };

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
    {0}};

const struct argp gt_render_argp = {.options = render_options, .parser = parse_render};

bool gt_check_format(const gt_selection *selection, gt_format format, gt_error *error)
{
    if (!selection->target_count ||
        format != (selection->rocrand ? GT_FORMAT_C : GT_FORMAT_ROCRAND)) {
        return true;
    }
    return GT_FAIL(
        error, GT_EXIT_INPUT, "%s: %s", selection->targets->group.records->path,
        selection->rocrand
            ? "timings of rocRAND's kernels say nothing about ours, so they make only --format "
              "rocrand"
            : "timings of gridtune's own kernels say nothing about rocRAND's, so --format rocrand "
              "takes only the output of rocRAND's tuning benchmark");
}

static json_t *architecture_json(const gt_target *target)
{
    const gt_record *newest = target->group.records;
    json_t *models = json_array();
    json_t *cases = json_array();
    for (size_t i = 0; i < target->group.count; i++) {
        json_array_append_new(models, json_string(target->group.records[i].model));
    }
    for (size_t i = 0; i < target->decision_count; i++) {
        const gt_decision *decision = &target->decisions[i];
        const gt_case *measured = decision->measured;
        json_array_append_new(cases, json_pack("{ss ss sI so so sb}", "variant", measured->variant,
                                               "size_class", measured->size_class, "size",
                                               (json_int_t)measured->size, "default",
                                               gt_point_json(newest, &decision->baseline), "config",
                                               gt_point_json(newest, &decision->choice.point),
                                               "tuned", gt_is_tuned(decision)));
    }
    return json_pack("{ss ss so so so}", "name", newest->arch, "date", newest->date, "models",
                     models, "parameters", gt_parameters_json(newest), "cases", cases);
}

static json_t *kernel_json(const gt_record *record, const gt_point *baseline)
{
    static const char *const origins[] = {[GT_ORIGIN_LIBRARY] = "library",
                                          [GT_ORIGIN_MANIFEST] = "manifest",
                                          [GT_ORIGIN_ROCRAND] = "rocrand"};
    return json_pack("{ss ss so so s[]}", "name", record->kernel, "origin", origins[record->origin],
                     "parameters", gt_parameters_json(record), "default",
                     baseline ? gt_point_json(record, baseline) : json_null(), "architectures");
}

/* A manifest declares its cases and their defaults, whether or not they have been measured. */
static json_t *manifest_json(const gt_manifest *manifest)
{
    json_t *kernel = kernel_json(&manifest->record, NULL);
    json_t *cases = json_array();
    for (size_t i = 0; i < manifest->variant_count * manifest->size_count; i++) {
        const gt_variant *variant = &manifest->variants[i / manifest->size_count];
        json_array_append_new(cases,
                              json_pack("{ss ss so}", "variant", variant->name, "size_class",
                                        manifest->sizes[i % manifest->size_count].name, "default",
                                        gt_point_json(&manifest->record, &variant->baseline)));
    }
    json_object_set_new(kernel, "cases", cases);
    return kernel;
}

/* By name: every generator that has a default, measured or not, and then the users' kernels. */
static bool list_kernels(const gt_selection *selection, json_t *kernels, gt_error *error)
{
    gt_record generator = {.origin = selection->rocrand ? GT_ORIGIN_ROCRAND : GT_ORIGIN_LIBRARY};
    gt_set_generator_parameters(&generator);
    for (size_t i = 0; i < selection->defaults.count; i++) {
        const gt_default *entry = &selection->defaults.entries[i];
        generator.kernel = entry->kernel;
        json_object_set_new(kernels, entry->kernel, kernel_json(&generator, &entry->point));
    }
    for (size_t i = 0; i < selection->input->manifest_count; i++) {
        const gt_manifest *manifest = selection->input->manifests[i];
        json_object_set_new(kernels, manifest->record.kernel, manifest_json(manifest));
    }
    for (size_t i = 0; i < selection->target_count; i++) {
        const gt_record *newest = selection->targets[i].group.records;
        if (newest->origin == GT_ORIGIN_MANIFEST &&
            gt_defaults_find(&selection->defaults, newest->kernel)) {
            return GT_FAIL(error, GT_EXIT_INPUT,
                           "%s: %s is also the name of a generator, and both "
                           "would have the same header",
                           newest->path, newest->kernel);
        }
        if (!json_object_get(kernels, newest->kernel)) {
            json_object_set_new(kernels, newest->kernel, kernel_json(newest, NULL));
        }
        json_array_append_new(
            json_object_get(json_object_get(kernels, newest->kernel), "architectures"),
            architecture_json(&selection->targets[i]));
    }
    return true;
}

static const char *out_dir_of(const gt_render_options *options)
{
    return options->out_dir ? options->out_dir : "generated";
}

bool gt_render_selection(gt_arena *arena, const gt_selection *selection,
                         const gt_render_options *options, gt_error *error)
{
    const char *const paths[] = {"out", out_dir_of(options), "templates", options->templates, NULL};
    json_auto_t *kernels = json_object();
    gt_rendering rendering;
    if (!list_kernels(selection, kernels, error) ||
        !gt_run_renderer(arena, selection->rocrand ? "rocrand" : "headers", paths,
                         json_pack("{sO sb sb sb sb}", "kernels", kernels, "diff", options->check,
                                   "fresh", options->fresh, "defaults_only", options->defaults_only,
                                   "defaults_given", selection->input->defaults_path != NULL),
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

bool gt_render(const gt_input_options *input, const gt_render_options *options, gt_error *error)
{
    const gt_origin ours = input->manifest_count ? GT_ORIGIN_MANIFEST : GT_ORIGIN_LIBRARY;
    const gt_origin origin = options->format == GT_FORMAT_ROCRAND ? GT_ORIGIN_ROCRAND : ours;
    gt_results results = {0};
    gt_selection selection;
    if (!options->defaults_only && !gt_load_results(input, &results, error)) {
        return false;
    }
    if (!options->defaults_only && !input->results.count && !input->manifest_count &&
        access(GT_DEFAULT_RESULTS, F_OK) != 0 && access(out_dir_of(options), F_OK) == 0) {
        return GT_FAIL(error, GT_EXIT_INPUT,
                       "there is no %s, so the headers in %s would lose their tuning; name the "
                       "results, or an empty folder to go back to the defaults",
                       GT_DEFAULT_RESULTS, out_dir_of(options));
    }
    if (!options->defaults_only && !results.count) {
        gt_notice("%s has no results, so the headers hold only the defaults",
                  input->results.count ? input->results.items[0] : GT_DEFAULT_RESULTS);
    }
    return gt_select_from(input, results, origin, &selection, error) &&
           gt_check_format(&selection, options->format, error) &&
           gt_check_staleness(&selection, error) &&
           gt_render_selection(input->arena, &selection, options, error) &&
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
