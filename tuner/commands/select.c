/* gridtune select */
#include "commands/commands.h"

#include "commands/print.h"
#include "select/comparison.h"
#include "select/table.h"

#include <inttypes.h>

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

/* Over the default, as the geometric mean over some decisions and models; 0 if unknown. */
static double mean_speedup(gt_arena *arena, gt_results models, gt_decisions decisions)
{
    gt_interval *ratios = GT_NEW(arena, gt_interval, decisions.count * models.count);
    size_t known = 0;
    for (size_t d = 0; d < decisions.count; d++) {
        for (size_t i = 0; i < models.count; i++) {
            known += gt_decision_speedup(&decisions.items[d], &models.records[i], &ratios[known]);
        }
    }
    return known ? gt_geometric_mean(ratios, known).estimate : 0;
}

/* A target's rows come in parts: the architecture's, and then each model's. */
typedef struct part {
    const gt_record *model; /* NULL for the architecture */
    gt_results measured_on;
    gt_decisions rows;
} part;

static part part_of(const gt_target *target, size_t index)
{
    if (index == 0) {
        return (part){NULL, target->group, target->shared};
    }
    gt_record *model = &target->group.records[index - 1];
    return (part){model, {model, 1}, target->by_model[index - 1]};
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
                            gt_point_json(record, &target->shared.items->choice.point));
    }
    return generators;
}

static json_t *choice_json(gt_arena *arena, const gt_target *target, const part *of,
                           gt_decision *decision)
{
    const double speedup = mean_speedup(arena, of->measured_on, (gt_decisions){decision, 1});
    json_t *choice = json_pack("{ss}", "kernel", target->kernel->head.kernel);
    json_object_update_new(choice, gt_row_json(target, of->model, decision));
    json_object_update_new(choice, json_pack("{so? ss ss}", "speedup",
                                             speedup > 0 ? json_real(speedup) : NULL, "reason",
                                             gt_reason_name(decision->choice.reason), "explanation",
                                             gt_reason_text(arena, &decision->choice)));
    return choice;
}

/* Every row, or only the architectures' own at the main rung of each size class. */
static void stream_rows(gt_json_stream *stream, const gt_selection *selection, bool all)
{
    gt_arena arena = {0};
    for (size_t t = 0; t < selection->target_count; t++) {
        const gt_target *target = &selection->targets[t];
        for (size_t p = 0; p <= (all ? target->group.count : 0); p++) {
            const part of = part_of(target, p);
            for (gt_decision *row = of.rows.items; row < of.rows.items + of.rows.count; row++) {
                if (all || gt_is_main_rung(row)) {
                    gt_json_stream_item(stream, choice_json(&arena, target, &of, row));
                }
            }
        }
        gt_arena_free(&arena);
    }
}

static void print_choices_as_json(const gt_selection *selection)
{
    gt_json_stream stream = gt_printing_stream();
    gt_json_stream_begin(&stream, json_pack("{si}", "version", 1));
    gt_json_stream_array(&stream, "choices");
    stream_rows(&stream, selection, false);
    gt_json_stream_array(&stream, "table");
    stream_rows(&stream, selection, true);
    gt_json_stream_end(&stream);
}

/* In binary multiples where that is exact, as in "512Ki" or "2.625Mi". */
static const char *size_text(gt_arena *arena, uint64_t size)
{
    static const char *const units[] = {"", "Ki", "Mi", "Gi", "Ti"};
    size_t unit = 0;
    while (unit < 4 && size >> (10 * unit + 10) > 0 && size % ((uint64_t)128 << (10 * unit)) == 0) {
        unit++;
    }
    return unit == 0
               ? gt_arena_printf(arena, "%" PRIu64, size)
               : gt_arena_printf(arena, "%.10g%s",
                                 (double)size / (double)((uint64_t)1 << (10 * unit)), units[unit]);
}

static const char *range_text(gt_arena *arena, gt_size_range range)
{
    if (range.below == GT_NO_END) {
        return range.from ? gt_arena_printf(arena, "from %s", size_text(arena, range.from)) : "all";
    }
    return gt_arena_printf(arena, "%s to %s", size_text(arena, range.from),
                           size_text(arena, range.below));
}

static const char *device_text(gt_arena *arena, const part *of)
{
    const gt_record *record = of->measured_on.records;
    const char *units =
        record->compute_units ? gt_arena_printf(arena, " (%u)", record->compute_units) : "";
    return of->model ? gt_arena_printf(arena, "%s %s%s", record->arch, record->model, units)
                     : record->arch;
}

/* `rows` are several only if they share one choice. */
static void print_line(gt_table *table, const gt_target *target, const part *of, gt_decisions rows)
{
    gt_arena *arena = &table->arena;
    const gt_decision *row = rows.items;
    const double speedup = mean_speedup(arena, of->measured_on, rows);
    json_auto_t *config = gt_point_json(&target->kernel->head, &row->choice.point);
    GT_TABLE_ROW(
        table, target->kernel->head.kernel, device_text(arena, of),
        target->kernel->layout == GT_LAYOUT_ROCRAND
            ? gt_arena_printf(arena, "all %zu", rows.count)
            : gt_arena_printf(arena, "%s %s", row->measured->variant, row->measured->size_class),
        range_text(arena, row->measured->range), gt_config_text(arena, config),
        speedup > 0 ? gt_arena_printf(arena, "%.3f", speedup) : "-",
        gt_reason_text(arena, &row->choice));
}

static void print_choices(const gt_selection *selection)
{
    gt_table table = {0};
    GT_TABLE_ROW(&table, "kernel", "device", "case", "sizes", "choice", "speed-up", "reason");
    for (size_t t = 0; t < selection->target_count; t++) {
        const gt_target *target = &selection->targets[t];
        for (size_t p = 0; p <= target->group.count; p++) {
            const part of = part_of(target, p);
            const size_t step = target->kernel->layout == GT_LAYOUT_ROCRAND ? of.rows.count : 1;
            for (size_t i = 0; i < of.rows.count; i += step) {
                if (p == 0 || of.rows.items[i].differs) {
                    print_line(&table, target, &of, (gt_decisions){&of.rows.items[i], step});
                }
            }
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
    input.every_row = render->plot_out != NULL;
    gt_loaded loaded;
    if (!gt_load(&input, &loaded, error) ||
        (render->out_dir && !gt_read_header_entries(&input, &loaded, render, error)) ||
        !gt_select_loaded(&input, loaded, &selection, error) ||
        !gt_check_format(&selection, render->format, error)) {
        return false;
    }
    if (options.json && selection.loaded.rocrand) {
        gt_print_json(rocrand_json(&selection));
    } else if (options.json) {
        print_choices_as_json(&selection);
    } else {
        print_choices(&selection);
    }
    return (!render->out_dir || gt_render_selection(arena, &selection, render, error)) &&
           (!render->plot_out || gt_plot(arena, &selection, render->plot_out, error));
}
