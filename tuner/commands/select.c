/* gridtune select */
#include "commands/commands.h"

#include "commands/print.h"
#include "select/comparison.h"

enum { JSON = 256, FORMAT, OUT_DIR, PLOT_OUT };

typedef struct select_options {
    gt_render_options render;
    bool json;
} select_options;

static error_t parse_select(int key, char *argument, struct argp_state *state)
{
    select_options *options = state->input;
    switch (key) {
    case JSON:
        options->json = true;
        return 0;
    case FORMAT:
        options->render.format = gt_parse_format(argument, state);
        return 0;
    case OUT_DIR:
        options->render.out_dir = argument;
        return 0;
    case PLOT_OUT:
        options->render.plot_out = argument;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

/* Over the default, as the geometric mean over some decisions and every model; 0 if unknown. */
static double mean_speedup(gt_arena *arena, const gt_target *target, const gt_decision *decisions,
                           size_t count)
{
    gt_interval *ratios = GT_NEW(arena, gt_interval, count * target->group.count);
    size_t known = 0;
    for (size_t d = 0; d < count; d++) {
        for (size_t i = 0; i < target->group.count; i++) {
            known += gt_decision_speedup(&decisions[d], &target->group.records[i], &ratios[known]);
        }
    }
    return known ? gt_geometric_mean(ratios, known).estimate : 0;
}

static json_t *rocrand_json(const gt_selection *selection)
{
    json_t *generators = json_object();
    for (size_t i = 0; i < selection->target_count; i++) {
        const gt_target *target = &selection->targets[i];
        const gt_record *record = target->group.records;
        if (!json_object_get(generators, record->kernel)) {
            json_object_set_new(generators, record->kernel, json_object());
        }
        json_object_set_new(json_object_get(generators, record->kernel), record->arch,
                            gt_point_json(record, &target->decisions->choice.point));
    }
    return generators;
}

static json_t *choices_json(gt_arena *arena, const gt_selection *selection)
{
    json_t *choices = json_array();
    for (size_t t = 0; t < selection->target_count; t++) {
        const gt_target *target = &selection->targets[t];
        const gt_record *newest = target->group.records;
        for (size_t i = 0; i < target->decision_count; i++) {
            const gt_decision *decision = &target->decisions[i];
            const double speedup = mean_speedup(arena, target, decision, 1);
            json_array_append_new(
                choices,
                json_pack("{ss ss ss ss so so sb so? ss ss}", "kernel", newest->kernel, "arch",
                          newest->arch, "variant", decision->measured->variant, "size_class",
                          decision->measured->size_class, "config",
                          gt_point_json(newest, &decision->choice.point), "default",
                          gt_point_json(newest, &decision->baseline), "tuned",
                          gt_is_tuned(decision), "speedup", speedup > 0 ? json_real(speedup) : NULL,
                          "reason", gt_reason_name(decision->choice.reason), "explanation",
                          gt_reason_text(arena, &decision->choice)));
        }
    }
    return json_pack("{si so}", "version", 1, "choices", choices);
}

static void print_choices(const gt_selection *selection)
{
    gt_table table = {0};
    gt_arena *arena = &table.arena;
    GT_TABLE_ROW(&table, "kernel", "arch", "case", "choice", "speed-up", "reason");
    for (size_t t = 0; t < selection->target_count; t++) {
        const gt_target *target = &selection->targets[t];
        const gt_record *newest = target->group.records;
        const size_t per_line = selection->rocrand ? target->decision_count : 1;
        for (size_t i = 0; i < target->decision_count; i += per_line) {
            const gt_decision *decision = &target->decisions[i];
            const double speedup = mean_speedup(arena, target, decision, per_line);
            json_auto_t *config = gt_point_json(newest, &decision->choice.point);
            GT_TABLE_ROW(&table, newest->kernel, newest->arch,
                         selection->rocrand
                             ? gt_arena_printf(arena, "all %zu", per_line)
                             : gt_arena_printf(arena, "%s %s", decision->measured->variant,
                                               decision->measured->size_class),
                         gt_config_text(arena, config),
                         speedup > 0 ? gt_arena_printf(arena, "%.3f", speedup) : "-",
                         gt_reason_text(arena, &decision->choice));
        }
    }
    gt_table_print(&table);
}

bool gt_command_select(int argc, char **argv, gt_arena *arena, gt_error *error)
{
    static const struct argp_option own[] = {
        {"json", JSON, NULL, 0, "Print JSON", 0},
        {"format", FORMAT, "c|rocrand", 0,
         "The kind of header to choose for (default: that of the results)", 0},
        {"out-dir", OUT_DIR, "DIR", 0, "Also render the headers into DIR", 0},
        {"plot-out", PLOT_OUT, "STEM.svg", 0, GT_PLOT_HELP, 0},
        {0}};
    static const struct argp argp = {.options = own, .parser = parse_select};
    gt_input_options input = {.arena = arena};
    select_options options = {0};
    gt_selection selection;
    gt_parse_with_results(
        argc, argv, &argp, &options, &input,
        "Shows the configuration chosen for each case, its speed-up over the default, and why.");
    const gt_render_options *render = &options.render;
    if (!gt_select(&input, &selection, error) ||
        !gt_check_format(&selection, render->format, error)) {
        return false;
    }
    if (options.json) {
        gt_print_json(selection.rocrand ? rocrand_json(&selection)
                                        : choices_json(arena, &selection));
    } else {
        print_choices(&selection);
    }
    return (!render->out_dir || gt_render_selection(arena, &selection, render, error)) &&
           (!render->plot_out || gt_plot(arena, &selection, render->plot_out, error));
}
