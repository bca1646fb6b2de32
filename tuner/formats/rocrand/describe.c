#include "formats/rocrand/import.h"
#include "runners/library/defaults.h"

bool gt_rocrand_describe(gt_arena *arena, const char **defaults_path, gt_descriptions *kernels,
                         gt_error *error)
{
    gt_defaults defaults;
    if (!gt_defaults_read(arena, *defaults_path, GT_LAYOUT_ROCRAND, &defaults, error)) {
        return false;
    }
    *defaults_path = defaults.path;
    for (size_t i = 0; i < defaults.count; i++) {
        gt_description *kernel = GT_NEW(arena, gt_description, 1);
        *kernel =
            (gt_description){.head = {.kernel = defaults.entries[i].kernel, .origin = "rocrand"},
                             .layout = GT_LAYOUT_ROCRAND};
        gt_set_generator_parameters(&kernel->head, GT_GRID_SIZE + 1);
        GT_APPEND(arena, kernel->variants, kernel->variant_count,
                  (gt_variant_default){"all", defaults.entries[i].point, false});
        gt_descriptions_add(arena, kernels, kernel);
    }
    return true;
}
