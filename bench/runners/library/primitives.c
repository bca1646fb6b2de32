#include "runners/library/primitives.h"

#include "primitives/launch.h"
#include "primitives/tuning/fill_range.h"

#include <gridtune/kernel/tile.h>

#include <string.h>

/* The order of the parameters and of the arguments in the manifests. */
enum { BLOCK_SIZE, ITEMS, LOAD, STORE };
enum { OUT, IN };

static gt_status launch_module(const void *module, gt_gpu_code *code, gt_shape shape,
                               const void *job, void *stream)
{
    (void)code;
    (void)stream;
    return gt_module_launch_early(module, shape, job);
}

/* The device's backend, but for a GPU one that launches a module in place of a kernel. */
static gt_backend backend_of(const gt_candidate_call *candidate, const void **kernel)
{
    gt_backend backend = *candidate->device->backend;
    *kernel = backend.is_gpu ? candidate->module : candidate->module->function;
    backend.launch_early = backend.is_gpu ? launch_module : backend.launch_early;
    return backend;
}

static gt_status launch_tiles(const gt_candidate_call *candidate, int64_t load, int64_t store)
{
    const int64_t *values = candidate->point->values;
    const uint32_t bytes = (uint32_t)candidate->instance->variables[GT_VARIANT_VARIABLES];
    const gt_tile_buffer in = {candidate->call->arguments[IN].pointer, bytes, bytes};
    gt_tile_call call = {.out = {candidate->call->arguments[OUT].pointer, bytes, bytes},
                         .in = {in, in},
                         .count = candidate->instance->counts[OUT],
                         .side = GT_LEFT};
    const gt_backend backend = backend_of(candidate, &call.host_kernel);
    const gt_tile_config config = {(uint32_t)values[BLOCK_SIZE],
                                   (uint32_t)values[ITEMS],
                                   (uint32_t)load,
                                   (uint32_t)store,
                                   GT_MAX_SIZE_LIMIT,
                                   call.host_kernel};
    return gt_launch_tiles(&backend, &call, config, NULL);
}

static gt_status launch_transform(const gt_candidate_call *candidate)
{
    return launch_tiles(candidate, GT_VECTORISED, GT_VECTORISED);
}

static gt_status launch_difference(const gt_candidate_call *candidate)
{
    return launch_tiles(candidate, candidate->point->values[LOAD], candidate->point->values[STORE]);
}

static gt_status launch_fill(const gt_candidate_call *candidate)
{
    const int64_t *values = candidate->point->values;
    const gt_range_kind kind = (gt_range_kind)candidate->instance->variables[GT_VARIANT_VARIABLES];
    const gt_fill_job job = {.out = candidate->call->arguments[OUT].pointer,
                             .bytes = candidate->instance->counts[OUT],
                             .seed = GT_TUNING_SEED,
                             .items = (uint32_t)values[ITEMS],
                             .range = gt_tuning_range(kind)};
    const void *kernel = NULL;
    const gt_backend backend = backend_of(candidate, &kernel);
    return job.items > 0 && values[BLOCK_SIZE] > 0
               ? gt_launch_fill(&backend, kernel, (uint32_t)values[BLOCK_SIZE], job, NULL)
               : GT_ERROR_CONFIG;
}

static const gt_launcher launchers[] = {{"transform", launch_transform},
                                        {"adjacent_difference", launch_difference},
                                        {"fill", launch_fill},
                                        {0}};

const char *gt_primitive_name(size_t index)
{
    return launchers[index].name;
}

static const gt_launcher *launcher_of(const char *kernel)
{
    for (const gt_launcher *launcher = launchers; launcher->name; ++launcher) {
        if (strncmp(kernel, "gt_", 3) == 0 && strcmp(kernel + 3, launcher->name) == 0) {
            return launcher;
        }
    }
    return NULL;
}

bool gt_is_primitive(const char *kernel)
{
    return launcher_of(kernel) != NULL;
}

bool gt_find_primitive_launcher(const gt_manifest *manifest, const gt_launcher **launcher,
                                gt_error *error)
{
    *launcher = manifest->launcher ? launcher_of(manifest->description.head.kernel) : NULL;
    return !manifest->launcher ||
           (*launcher && strcmp((*launcher)->name, manifest->launcher) == 0) ||
           GT_FAIL(error, GT_EXIT_INPUT, "%s: \"launcher\" is only for gridtune's own primitives",
                   manifest->path);
}
