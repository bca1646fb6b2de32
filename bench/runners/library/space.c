#include "runners/library/space.h"
#include "runners/library/defaults.h"
#include "runners/library/source_hashes.h"
#include "toolchain.h"

#include <inttypes.h>
#include <string.h>

#define AXIS(values) ((gt_axis){values, sizeof(values) / sizeof *(values), false})
#define LEAST_GPU_CANDIDATES 50
#define MOST_THREADS_PER_CU 8192
#define KIB ((uint64_t)1 << 10)
#define MIB ((uint64_t)1 << 20)

/* A grid is per compute unit, except for the unbounded one, and on the host that of one task. */
static const int64_t gpu_grids[] = {1, 2, 3, 4, 6, 8, 16, 32, 64, GT_MAX_GRID_SIZE};
static const int64_t gpu_substreams[] = {1, 2, 4};
static const int64_t host_blocks[] = {64, 256, 1024};
static const int64_t host_grids[] = {1, 4, GT_MAX_GRID_SIZE};
static const int64_t usual_substreams[] = {0};
static const int64_t no_and_yes[] = {0, 1};

static const gt_sizes gpu_sizes = {{64 * KIB, 16 * MIB, 512 * MIB}};
static const gt_sizes host_sizes = {{64 * KIB, 512 * KIB, 2 * MIB}};
static const double efforts[GT_SIZE_CLASS_COUNT] = {0.25, 0.5, 2.25};
static const char *const class_names[GT_SIZE_CLASS_COUNT] = {"small", "medium", "large"};

#define KERNEL_OF(enumerator, name, bytes, maker) maker,
static const gt_output makers[GT_OUTPUT_COUNT] = {GT_OUTPUTS(KERNEL_OF)};

static bool is_host(const char *backend)
{
    return strcmp(backend, "host") == 0;
}

gt_sizes gt_sizes_on(const gt_device_info *device, gt_sizes asked)
{
    gt_sizes sizes = is_host(device->backend) ? host_sizes : gpu_sizes;
    for (size_t i = 0; i < GT_SIZE_CLASS_COUNT; ++i) {
        while (sizes.bytes[i] > device->memory_bytes / 4 && sizes.bytes[i] > 64 * KIB) {
            sizes.bytes[i] /= 2;
        }
        sizes.bytes[i] = asked.bytes[i] > 0 ? asked.bytes[i] : sizes.bytes[i];
    }
    return sizes;
}

static gt_axis gpu_blocks(gt_arena *arena, const gt_device_info *device)
{
    int64_t *values = NULL;
    size_t count = 0;
    for (int64_t size = GT_BLOCK_SIZE_STEP;
         size <= device->max_block_size && size <= GT_MAX_BLOCK_SIZE; size += GT_BLOCK_SIZE_STEP) {
        GT_APPEND(arena, values, count, size);
    }
    return (gt_axis){values, count, false};
}

/* A short call, or a generator with a fixed number of threads, has few distinct grids per compute
 * unit. Absolute grids make up the number, from the widest down, as those lose least. */
static void add_extras(gt_arena *arena, gt_plan *plan)
{
    const gt_axis blocks = plan->axes[GT_BLOCK_SIZE];
    const gt_axis substreams = plan->axes[GT_SUBSTREAMS];
    plan->least_candidates = LEAST_GPU_CANDIDATES;
    for (int64_t threads = (int64_t)1 << 16; threads > 0;
         threads -= threads > 1200 ? threads / 4 : GT_BLOCK_SIZE_STEP) {
        for (size_t i = 0; i < blocks.count * substreams.count; ++i) {
            const int64_t block = blocks.values[i / substreams.count];
            GT_APPEND(arena, plan->extras, plan->extra_count,
                      (gt_point){{[GT_BLOCK_SIZE] = block,
                                  [GT_GRID_SIZE] = (threads + block - 1) / block,
                                  [GT_SUBSTREAMS] = substreams.values[i % substreams.count]}});
        }
    }
}

static void add_problems(gt_arena *arena, gt_output output, const gt_point *baseline,
                         gt_sizes sizes, gt_plan *plan)
{
    const char **variants = NULL;
    size_t count = 0;
    for (gt_output other = 0; other < GT_OUTPUT_COUNT; ++other) {
        if (makers[other] == output) {
            GT_APPEND(arena, variants, count, gt_output_name(other));
        }
    }
    for (size_t size = 0; count > 0 && size < GT_SIZE_CLASS_COUNT; ++size) {
        GT_APPEND(arena, plan->problems, plan->problem_count,
                  (gt_problem){.id = (size_t)output * GT_SIZE_CLASS_COUNT + size,
                               .variants = variants,
                               .variant_count = count,
                               .size_class = class_names[size],
                               .size = sizes.bytes[size],
                               .work = (double)sizes.bytes[size],
                               .effort = efforts[size],
                               .baseline = *baseline});
    }
}

void gt_plan_generator(gt_arena *arena, const char *name, const gt_device_info *device,
                       const gt_point *baseline, gt_sizes sizes, gt_plan *plan)
{
    const bool host = is_host(device->backend);
    gt_point with_substreams = *baseline;
    with_substreams.values[GT_SUBSTREAMS] = 1;
    const bool fixed = gt_generator_point_fault(name, &with_substreams, &(size_t){0}) != NULL;
    plan->record = (gt_record){.origin = GT_ORIGIN_LIBRARY,
                               .source_hash = gt_generator_source_hash(name),
                               .compiler = host ? GT_HOST_COMPILER : GT_GPU_COMPILER_NAME,
                               .flags = host ? GT_HOST_FLAGS : GT_GPU_FLAGS,
                               .work_unit = "bytes"};
    gt_set_generator_parameters(&plan->record);
    plan->axes[GT_BLOCK_SIZE] = host ? AXIS(host_blocks) : gpu_blocks(arena, device);
    plan->axes[GT_GRID_SIZE] = host ? AXIS(host_grids) : AXIS(gpu_grids);
    plan->axes[GT_PER_CU] = AXIS(no_and_yes);
    plan->axes[GT_SUBSTREAMS] = host || fixed ? AXIS(usual_substreams) : AXIS(gpu_substreams);
    if (!host) {
        add_extras(arena, plan);
    }
    for (gt_output output = 0; output < GT_OUTPUT_COUNT; ++output) {
        add_problems(arena, output, baseline, gt_sizes_on(device, sizes), plan);
    }
}

/* A power of two, or three times one. */
static bool is_round(int64_t size)
{
    const int64_t part = size % 3 == 0 ? size / 3 : size;
    return (part & (part - 1)) == 0;
}

bool gt_generator_allows(gt_kernel *kernel, const gt_plan *plan, size_t problem,
                         const gt_point *point, bool *allowed, gt_error *error)
{
    (void)problem;
    const gt_axis *axes = plan->axes;
    const int64_t grid = point->values[GT_GRID_SIZE];
    const bool per_cu = point->values[GT_PER_CU] == 1;
    const bool unbounded = grid == GT_MAX_GRID_SIZE;
    const bool one_task = grid == 1 && is_host(plan->record.backend);
    const bool any_grid = axes[GT_GRID_SIZE].overridden || axes[GT_PER_CU].overridden;
    /* The other block sizes can only help by spreading a fixed amount of work evenly. */
    const bool any_block = axes[GT_BLOCK_SIZE].overridden || unbounded;
    /* A wider grid can win at 512 MiB, yet leave a call of 100 MiB one costly pass a thread. */
    const bool scales = any_grid || grid * point->values[GT_BLOCK_SIZE] <= MOST_THREADS_PER_CU;
    *allowed = (per_cu ? !unbounded && scales : unbounded || one_task || any_grid) &&
               (any_block || is_round(point->values[GT_BLOCK_SIZE]));
    size_t at = 0;
    const char *fault = *allowed ? gt_generator_point_fault(kernel->name, point, &at) : NULL;
    if (fault && per_cu && !axes[GT_PER_CU].overridden) {
        *allowed = false; /* it may still do as an absolute grid */
        return true;
    }
    return !fault || GT_FAIL(error, GT_EXIT_INPUT, "--values %s=%" PRId64 ": %s",
                             plan->record.parameters[at].name, point->values[at], fault);
}
