#include "commands/sweep.h"

#include <string.h>

static void keep_targets_of(gt_selection *selection, const char *arch)
{
    size_t kept = 0;
    for (size_t i = 0; i < selection->target_count; i++) {
        if (strcmp(selection->targets[i].group.records->arch, arch) == 0) {
            selection->targets[kept++] = selection->targets[i];
        }
    }
    selection->target_count = kept;
}

bool gt_command_tune(int argc, char **argv, gt_arena *arena, gt_error *error)
{
    static const struct argp_child steps[] = {{&gt_sweep_argp, 0, "Sweeping:", 1},
                                              {&gt_input_argp, 0, "Selecting:", 2},
                                              {&gt_render_argp, 0, "Rendering:", 3},
                                              {&gt_compare_argp, 0, "Comparing:", 4},
                                              {0}};
    gt_sweep_request request = {.arena = arena};
    gt_input_options input = {.arena = arena};
    gt_render_options render = {0};
    gt_compare_options compare = {0};
    gt_parse_steps(argc, argv,
                   "Sweeps the device, renders the headers, and compares the choices for its "
                   "architecture with the defaults.",
                   steps, (void *[]){&request, &input, &render, &compare, NULL});
    GT_APPEND(arena, input.results.items, input.results.count, request.options.results);

    gt_device_info device = {0};
    gt_selection selection;
    render.results_were_missing = !request.named_results && !gt_is_folder(request.options.results);
    if (!gt_run_sweep(&input, &request, &device, error) ||
        !gt_render(&input, &render, &selection, error) ||
        (selection.target_count == 0 && !gt_select(&input, &selection, error))) {
        return false;
    }
    if (!input.arch && device.arch[0]) {
        keep_targets_of(&selection, device.arch);
    }
    /* The whole library has too many cases to read. */
    compare.summary |= request.kernels.count + input.manifests.count == 0 && !compare.json;
    return gt_compare(&selection, &compare, error);
}
