/* gridtune compare */
#include "commands/commands.h"

#include "commands/print.h"
#include "select/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BASELINE = 256, FAIL_BELOW, JSON, MARKDOWN, SUMMARY };

static error_t parse_compare(int key, char *argument, struct argp_state *state)
{
    gt_compare_options *options = state->input;
    char *end = NULL;
    switch (key) {
    case BASELINE:
        options->baseline = argument;
        return 0;
    case FAIL_BELOW:
        options->fail_below = strtod(argument, &end);
        if (*end || !isfinite(options->fail_below) || options->fail_below <= 0) {
            argp_error(state, "--fail-below takes a ratio above zero, such as 0.98, not '%s'",
                       argument);
        }
        return 0;
    case JSON:
        options->json = true;
        return 0;
    case MARKDOWN:
        options->markdown = true;
        return 0;
    case SUMMARY:
        options->summary = true;
        return 0;
    case ARGP_KEY_END:
        if (options->json && options->markdown) {
            argp_error(state, "give --json or --markdown, not both");
        }
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option compare_options[] = {
    {"baseline", BASELINE, "RESULTS", 0,
     "Compare with the choices of these results, not with the defaults", 0},
    {"fail-below", FAIL_BELOW, "RATIO", 0,
     "Exit 1 if a device's geometric mean is below RATIO, or a case has clearly slowed to below it",
     0},
    {"json", JSON, NULL, 0, "Print JSON", 0},
    {"markdown", MARKDOWN, NULL, 0, "Print Markdown, for a pull request", 0},
    {"summary", SUMMARY, NULL, 0, "Print only the geometric means and the regressions", 0},
    {0}};

const struct argp gt_compare_argp = {.options = compare_options, .parser = parse_compare};

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* NULL past the end. */
static const json_t *item_at(const json_t *object, const char *key, size_t index)
{
    return json_array_get(json_object_get(object, key), index);
}

static const char *interval_text(gt_arena *arena, const json_t *interval)
{
    const double estimate = number_at(interval, "estimate");
    if (!json_is_object(interval)) {
        return "-";
    }
    return number_at(interval, "high") == estimate
               ? gt_arena_printf(arena, "%.3f", estimate)
               : gt_arena_printf(arena, "%.3f (%.3f-%.3f)", estimate, number_at(interval, "low"),
                                 number_at(interval, "high"));
}

static const char *time_text(gt_arena *arena, const json_t *side)
{
    const double time_us = number_at(side, "median_us");
    return time_us > 0 ? gt_arena_printf(arena, "%.2f", time_us) : "-";
}

static bool has_regressed(const json_t *measured)
{
    return json_is_number(json_object_get(measured, "regression"));
}

static const char *note_on(const json_t *measured)
{
    if (has_regressed(measured)) {
        return number_at(measured, "regression") > 0 ? "slower" : "failed";
    }
    if (json_is_true(json_object_get(measured, "disturbed"))) {
        return "disturbed";
    }
    return json_is_true(json_object_get(measured, "cut_short")) ? "cut short" : "";
}

static void add_case(gt_table *table, const json_t *kernel, const json_t *measured,
                     const char *against)
{
    gt_arena *arena = &table->arena;
    const json_t *choice = json_object_get(measured, "choice");
    if (table->cell_count == 0) {
        GT_TABLE_ROW(table, "kernel", "case", "choice", gt_arena_printf(arena, "%s us", against),
                     "tuned us", "speed-up (95%)", "note");
    }
    GT_TABLE_ROW(
        table, text_at(kernel, "kernel"),
        gt_arena_printf(arena, "%s %s", text_at(measured, "variant"), text_at(measured, "rung")),
        json_is_true(json_object_get(measured, "tuned"))
            ? gt_config_text(arena, json_object_get(choice, "config"))
            : "default",
        time_text(arena, json_object_get(measured, "baseline")), time_text(arena, choice),
        interval_text(arena, json_object_get(measured, "speedup")), note_on(measured));
}

static void print_cases(const json_t *device, const char *against, bool markdown, bool all)
{
    gt_table table = {.markdown = markdown};
    const json_t *kernel = NULL;
    const json_t *measured = NULL;
    for (size_t k = 0; (kernel = item_at(device, "kernels", k)); k++) {
        for (size_t c = 0; (measured = item_at(kernel, "cases", c)); c++) {
            if (all || has_regressed(measured)) {
                add_case(&table, kernel, measured, against);
            }
        }
    }
    if (table.cell_count) {
        gt_table_print(&table);
        putchar('\n');
    }
}

/* A column per size class, unless there are too many to read. */
static void add_means(gt_table *table, const char *name, const json_t *of, json_t *columns)
{
    gt_table_cell(table, name);
    for (void *i = json_object_iter(columns); i; i = json_object_iter_next(columns, i)) {
        const char *size_class = json_object_iter_key(i);
        gt_table_cell(table, of ? interval_text(&table->arena,
                                                json_object_get(json_object_get(of, "size_classes"),
                                                                size_class))
                                : size_class);
    }
    GT_TABLE_ROW(table,
                 of ? interval_text(&table->arena, json_object_get(of, "speedup")) : "all cases");
}

static void print_means(const json_t *device, bool markdown)
{
    gt_table table = {.markdown = markdown};
    json_t *classes = json_object_get(device, "size_classes");
    json_t *columns =
        json_object_size(classes) > 1 && json_object_size(classes) <= 6 ? classes : NULL;
    const json_t *kernel = NULL;
    add_means(&table, "geometric mean (95%)", NULL, columns);
    for (size_t k = 0; (kernel = item_at(device, "kernels", k)); k++) {
        const bool stale = json_is_true(json_object_get(kernel, "stale"));
        const bool imported = json_is_string(json_object_get(kernel, "imported"));
        add_means(&table,
                  gt_arena_printf(&table.arena, "%s%s", text_at(kernel, "kernel"),
                                  stale      ? " (stale)"
                                  : imported ? " (imported; outputs not checked)"
                                             : ""),
                  kernel, columns);
    }
    add_means(&table, "all kernels", device, columns);
    gt_table_print(&table);
}

/* A terminal shows the end of the output, and a pull request its start. The means go there. */
static void print_device(gt_arena *arena, const json_t *device, const gt_compare_options *options)
{
    const char *against = options->baseline ? "baseline" : "default";
    const char *model = gt_printable(arena, text_at(device, "model"), options->markdown);
    const double units = number_at(device, "compute_units");
    printf("%s%s%s%s%s: speed-up over the %s\n\n", options->markdown ? "### " : "",
           gt_printable(arena, text_at(device, "arch"), options->markdown), *model ? ", " : "",
           model, units > 0 ? gt_arena_printf(arena, ", %.0f units", units) : "", against);
    if (!options->markdown) {
        print_cases(device, against, false, !options->summary);
        print_means(device, false);
        return;
    }
    print_means(device, true);
    putchar('\n');
    print_cases(device, against, true, false);
    if (!options->summary) {
        puts("<details><summary>Every case</summary>\n");
        print_cases(device, against, true, true);
        puts("</details>");
    }
}

static size_t count_below(gt_arena *arena, const json_t *device, double ratio)
{
    const json_t *speedup = json_object_get(device, "speedup");
    const char *model = gt_printable(arena, text_at(device, "model"), false);
    size_t below = 0;
    const json_t *kernel = NULL;
    const json_t *measured = NULL;
    if (json_is_object(speedup) && number_at(speedup, "estimate") < ratio) {
        gt_notice("%s %s: the geometric mean is %.4f", text_at(device, "arch"), model,
                  number_at(speedup, "estimate"));
        below++;
    }
    for (size_t k = 0; (kernel = item_at(device, "kernels", k)); k++) {
        for (size_t c = 0; (measured = item_at(kernel, "cases", c)); c++) {
            if (has_regressed(measured) && number_at(measured, "regression") < ratio) {
                gt_notice("%s %s: %s %s %s is at %.4f", text_at(device, "arch"), model,
                          text_at(kernel, "kernel"), text_at(measured, "variant"),
                          text_at(measured, "rung"),
                          number_at(json_object_get(measured, "speedup"), "estimate"));
                below++;
            }
        }
    }
    return below;
}

typedef struct tally {
    const gt_compare_options *options;
    json_t *devices; /* kept only for --json */
    size_t count;
    size_t below;
} tally;

static void take_device(void *context, json_t *device)
{
    tally *self = context;
    gt_arena arena = {0};
    if (self->options->json) {
        json_array_append(self->devices, device);
    } else {
        fputs(self->count++ ? "\n" : "", stdout);
        print_device(&arena, device, self->options);
    }
    self->below += count_below(&arena, device, self->options->fail_below);
    gt_arena_free(&arena);
}

/* The other results are expected to be stale: they are what a change is compared with. */
static bool select_baseline(const gt_selection *ours, const gt_input_options *input,
                            gt_selection *other, gt_error *error)
{
    gt_loaded loaded;
    if (!gt_load(input, &loaded, error)) {
        return false;
    }
    *other = gt_select_from(input, loaded);
    return (loaded.results.count ||
            GT_FAIL(error, GT_EXIT_INPUT, "%s: there are no results", input->results.items[0])) &&
           (loaded.rocrand == ours->loaded.rocrand ||
            GT_FAIL(error, GT_EXIT_INPUT, "%s: rocRAND's results compare only with rocRAND's",
                    input->results.items[0]));
}

bool gt_compare(const gt_input_options *input, const gt_compare_options *options, gt_error *error)
{
    const char *baseline = options->baseline;
    gt_input_options other_input = *input;
    gt_selection selection;
    gt_selection other;
    other_input.results = (gt_paths){&baseline, 1};
    if (!gt_select(input, &selection, error) ||
        (baseline && !select_baseline(&selection, &other_input, &other, error))) {
        return false;
    }
    tally seen = {.options = options, .devices = json_array()};
    json_auto_t *comparison =
        gt_compare_devices(&selection, baseline ? &other : NULL, take_device, &seen);
    json_object_set_new(comparison, "devices", seen.devices);
    if (options->json) {
        gt_print_json(json_incref(comparison));
    }
    if (seen.below) {
        return GT_FAIL(error, GT_EXIT_CHECK, "--fail-below %g: not met", options->fail_below);
    }
    /* A gate must not pass for want of anything to compare. */
    return number_at(comparison, "compared") > 0 || (!baseline && options->fail_below == 0) ||
           GT_FAIL(error, GT_EXIT_INPUT,
                   "nothing to compare: no case has a time for both the choice and %s",
                   baseline ? baseline : "the default");
}

bool gt_command_compare(int argc, char **argv, gt_arena *arena, gt_error *error)
{
    gt_input_options input = {.arena = arena};
    gt_compare_options options = {0};
    gt_parse_with_results(argc, argv, &gt_compare_argp, &options, &input,
                          "Shows how much faster the choices are than the defaults, or than the "
                          "choices of other results, with 95% confidence intervals.");
    return gt_compare(&input, &options, error);
}
