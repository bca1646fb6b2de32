/* gridtune devices */
#include "commands/commands.h"

#include "commands/print.h"
#include "random/generator.h"

#include <gridtune/device.h>

#include <string.h>

enum { JSON = 256 };

static error_t parse_devices(int key, char *argument, struct argp_state *state)
{
    (void)argument;
    if (key != JSON) {
        return ARGP_ERR_UNKNOWN;
    }
    *(bool *)state->input = true;
    return 0;
}

typedef struct coverage {
    size_t kernels;       /* with results for the architecture */
    size_t on_this_model; /* of those */
    size_t stale;
    size_t compiled_in; /* generators that this build of the library has tuned for it */
} coverage;

static coverage coverage_of(gt_results results, const gt_device_info *info)
{
    const gt_record device = {
        .arch = info->arch, .model = info->name, .compute_units = info->compute_units};
    coverage found = {0};
    for (int engine = 0; engine < GT_ENGINE_COUNT; engine++) {
        const gt_selector_row *row = gt_selector_of((gt_engine)engine);
        while (row->arch && strcmp(row->arch, info->arch) != 0) {
            row++;
        }
        found.compiled_in += row->arch != NULL;
    }
    for (size_t first = 0; first < results.count;) {
        const gt_results group = gt_results_group_at(&results, first);
        bool measured = false;
        bool stale = false;
        for (size_t i = 0; i < group.count; i++) {
            measured |= gt_same_device(&group.records[i], &device);
            stale |= group.records[i].stale;
        }
        if (strcmp(group.records->arch, info->arch) == 0) {
            found.kernels++;
            found.on_this_model += measured;
            found.stale += stale;
        }
        first += group.count;
    }
    return found;
}

static void add_device(gt_table *table, json_t *list, int device, const gt_device_info *info,
                       coverage found)
{
    gt_arena *arena = &table->arena;
    const char *id = device == GT_DEVICE_HOST ? "host" : gt_arena_printf(arena, "%d", device);
    const bool tuned = found.kernels > 0 || found.compiled_in > 0;
    const char *results =
        gt_arena_printf(arena, "%zu kernel%s (%zu on this model, %zu stale)", found.kernels,
                        found.kernels == 1 ? "" : "s", found.on_this_model, found.stale);
    GT_TABLE_ROW(table, id, info->backend, info->arch, info->name,
                 gt_arena_printf(arena, "%u", info->compute_units), tuned ? "yes" : "no",
                 found.kernels ? results : "none",
                 gt_arena_printf(arena, "%zu generator%s", found.compiled_in,
                                 found.compiled_in == 1 ? "" : "s"));
    json_t *object = json_pack(
        "{ss ss ss so so sI sI sb sI sI sI sI}", "device", id, "backend", info->backend, "arch",
        info->arch, "model", gt_json_text(info->name), "driver", gt_json_text(info->driver),
        "compute_units", (json_int_t)info->compute_units, "memory_bytes",
        (json_int_t)info->memory_bytes, "tuned", tuned, "kernels", (json_int_t)found.kernels,
        "kernels_on_this_model", (json_int_t)found.on_this_model, "kernels_stale",
        (json_int_t)found.stale, "generators_compiled_in", (json_int_t)found.compiled_in);
    json_array_append_new(list, object);
}

bool gt_command_devices(int argc, char **argv, gt_arena *arena, gt_error *error)
{
    static const struct argp_option own[] = {{"json", JSON, NULL, 0, "Print JSON", 0}, {0}};
    static const struct argp argp = {.options = own, .parser = parse_devices};
    gt_input_options input = {.arena = arena};
    bool json = false;
    gt_loaded loaded;
    gt_parse_with_results(argc, argv, &argp, &json, &input,
                          "Lists the devices, their architecture, and whether each is tuned: in "
                          "the results, or in the library as it was built.");
    if (!gt_load(&input, &loaded, error)) {
        return false;
    }
    gt_table table = {0};
    json_auto_t *list = json_array();
    int count = 0;
    gt_status status = gt_device_count(&count);
    GT_TABLE_ROW(&table, "device", "backend", "arch", "model", "units", "tuned", "results",
                 "compiled in");
    for (int i = 0; status == GT_OK && i <= count; i++) {
        const int device = i < count ? i : GT_DEVICE_HOST;
        gt_device_info info;
        status = gt_device_query(device, &info);
        if (status == GT_OK) {
            add_device(&table, list, device, &info, coverage_of(loaded.results, &info));
        }
    }
    if (status == GT_OK && json) {
        gt_print_json(json_pack("{si sO}", "version", 1, "devices", list));
    } else if (status == GT_OK) {
        gt_table_print(&table);
    }
    gt_arena_free(&table.arena);
    return status == GT_OK || GT_FAIL(error, GT_EXIT_SYSTEM, "cannot list the devices: %s. %s",
                                      gt_status_message(status), gt_runtime_message());
}
