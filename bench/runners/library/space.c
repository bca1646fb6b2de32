#include "runners/library/space.h"
#include "runners/library/defaults.h"
#include "toolchain.h"

#include <gridtune/selector.h>

#include <inttypes.h>
#include <string.h>

#define AXIS(values) ((gt_axis){values, sizeof(values) / sizeof *(values), false})
#define LEAST_GPU_CANDIDATES 50
#define MOST_THREADS_PER_CU 32768
#define KIB ((uint64_t)1 << 10)
#define MIB ((uint64_t)1 << 20)

/* A grid is per compute unit, except for the unbounded one, and on the host that of one task. */
static const int64_t gpu_grids[] = {1, 2, 3, 4, 6, 8, 16, 32, 64, 128, GT_MAX_GRID_SIZE};
static const int64_t gpu_substreams[] = {1, 2, 4};
static const int64_t host_blocks[] = {64, 256, 1024};
static const int64_t host_grids[] = {1, 4, GT_MAX_GRID_SIZE};
static const int64_t usual_substreams[] = {0};
static const int64_t no_and_yes[] = {0, 1};

gt_declared_class gt_generator_classes[GT_SIZE_CLASS_COUNT] = {
    {"small", {0, GT_MEDIUM_FROM_BYTES}},
    {"medium", {GT_MEDIUM_FROM_BYTES, GT_LARGE_FROM_BYTES}},
    {"large", {GT_LARGE_FROM_BYTES, GT_NO_END}}};

/* The rungs are closest where a call outgrows a GPU's cache. The fastest at 96 MiB include those
 * of any larger call, so the whole space is raced there, at a fifth of the cost. */
#define RUNG(label, size, candidates)                               \
    {                                                               \
        .name = (label), .bytes = (size), .shortlist = (candidates) \
    }
static const gt_rung gpu_rungs[] = {
    RUNG("small", 64 * KIB, 0),    RUNG("1MiB", MIB, 6),         RUNG("3MiB", 3 * MIB, 8),
    RUNG("6MiB", 6 * MIB, 8),      RUNG("medium", 16 * MIB, 0),  RUNG("28MiB", 28 * MIB, 12),
    RUNG("44MiB", 44 * MIB, 16),   RUNG("64MiB", 64 * MIB, 16),  RUNG("96MiB", 96 * MIB, 0),
    RUNG("192MiB", 192 * MIB, 10), RUNG("large", 512 * MIB, 16), {0}};
static const gt_rung host_rungs[] = {RUNG("small", 64 * KIB, 0),   RUNG("192KiB", 192 * KIB, 4),
                                     RUNG("medium", 512 * KIB, 0), RUNG("4MiB", 4 * MIB, 2),
                                     RUNG("large", 64 * MIB, 2),   {0}};

#define KERNEL_OF(enumerator, name, bytes, maker) maker,
static const gt_output makers[GT_OUTPUT_COUNT] = {GT_OUTPUTS(KERNEL_OF)};

static bool is_host(const char *backend)
{
    return strcmp(backend, "host") == 0;
}

/* A choice holds up far better at larger sizes than at smaller ones, so each rung is near the start
 * of its range. */
static void give_ranges(gt_ladder *ladder)
{
    for (size_t i = 0; i < ladder->count; ++i) {
        gt_rung *rung = &ladder->rungs[i];
        rung->range = gt_generator_classes[rung->size_class].range;
        if (i > 0 && rung[-1].size_class == rung->size_class) {
            rung->range.from = rung[-1].range.below = rung->bytes / 8 * 7;
        }
    }
}

gt_ladder gt_ladder_on(const gt_device_info *device, gt_sizes asked)
{
    gt_ladder ladder = {0};
    for (gt_size_class size = 0; asked.bytes[0] > 0 && size < GT_SIZE_CLASS_COUNT; ++size) {
        ladder.rungs[ladder.count++] = (gt_rung){.name = gt_generator_classes[size].name,
                                                 .bytes = asked.bytes[size],
                                                 .size_class = size};
    }
    for (const gt_rung *usual = is_host(device->backend) ? host_rungs : gpu_rungs;
         asked.bytes[0] == 0 && usual->name && usual->bytes <= device->memory_bytes / 4; ++usual) {
        gt_rung *rung = &ladder.rungs[ladder.count++];
        *rung = *usual;
        while (!gt_range_holds(gt_generator_classes[rung->size_class].range, rung->bytes)) {
            ++rung->size_class;
        }
    }
    give_ranges(&ladder);
    return ladder;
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

static double effort_of(const gt_rung *rung)
{
    return (rung->shortlist > 0 ? 0.3 : 1) * (1 + (double)rung->bytes / (double)(128 * MIB));
}

/* A shortlist comes from the rungs at which the whole space is raced, so those go first. */
static void add_problems(gt_arena *arena, gt_output output, const gt_description *description,
                         const gt_ladder *ladder, gt_plan *plan)
{
    const char **variants = NULL;
    size_t count = 0;
    for (gt_output other = 0; other < GT_OUTPUT_COUNT; ++other) {
        if (makers[other] == output && gt_variant_named(description, gt_output_name(other))) {
            GT_APPEND(arena, variants, count, gt_output_name(other));
        }
    }
    for (size_t step = 0; count > 0 && step < 2 * ladder->count; ++step) {
        const gt_rung *rung = &ladder->rungs[step % ladder->count];
        if ((rung->shortlist == 0) != (step < ladder->count)) {
            continue;
        }
        GT_APPEND(arena, plan->problems, plan->problem_count,
                  (gt_problem){.id = (size_t)output * GT_MAX_RUNGS + step % ladder->count,
                               .variants = variants,
                               .variant_count = count,
                               .size_class = gt_generator_classes[rung->size_class].name,
                               .rung = rung->name,
                               .size = rung->bytes,
                               .range = rung->range,
                               .work = (double)rung->bytes,
                               .effort = effort_of(rung),
                               .baseline = description->variants->baseline,
                               .shortlist = rung->shortlist});
    }
}

void gt_plan_generator(gt_arena *arena, const gt_description *description,
                       const gt_device_info *device, gt_sizes sizes, gt_plan *plan)
{
    const bool host = is_host(device->backend);
    gt_ladder ladder = gt_ladder_on(device, sizes);
    const gt_engine_kernels kernels = gt_kernels_named(description->head.kernel);
    if (!host && gt_takes_turns(&kernels) && ladder.count > 0) {
        /* Segments grow apart with the call, so shorter calls say little of the longest. */
        ladder.rungs[ladder.count - 1].shortlist = 0;
    }
    plan->record.compiler = host ? GT_HOST_COMPILER : GT_GPU_COMPILER_NAME;
    plan->record.flags = host ? GT_HOST_FLAGS : GT_GPU_FLAGS;
    plan->axes[GT_BLOCK_SIZE] = host ? AXIS(host_blocks) : gpu_blocks(arena, device);
    plan->axes[GT_GRID_SIZE] = host ? AXIS(host_grids) : AXIS(gpu_grids);
    plan->axes[GT_PER_CU] = AXIS(no_and_yes);
    plan->axes[GT_SUBSTREAMS] =
        !host && kernels.has_substreams ? AXIS(gpu_substreams) : AXIS(usual_substreams);
    /* In cuRAND's layout the block size is what counts, and narrow grids are only slow. */
    if (!host && !gt_takes_turns(&kernels)) {
        add_extras(arena, plan);
    }
    for (gt_output output = 0; output < GT_OUTPUT_COUNT; ++output) {
        add_problems(arena, output, description, &ladder, plan);
    }
}

/* A power of two, or three times one. */
static bool is_round(int64_t size)
{
    const int64_t part = size % 3 == 0 ? size / 3 : size;
    return (part & (part - 1)) == 0;
}

bool gt_generator_allows(gt_runner *runner, const gt_plan *plan, size_t problem,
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
    /* A wider grid differs little from the unbounded one. */
    const bool is_narrow = any_grid || grid * point->values[GT_BLOCK_SIZE] <= MOST_THREADS_PER_CU;
    *allowed = (per_cu ? !unbounded && is_narrow : unbounded || one_task || any_grid) &&
               (any_block || is_round(point->values[GT_BLOCK_SIZE]));
    size_t at = 0;
    const char *fault =
        *allowed ? gt_generator_point_fault(runner->description->head.kernel, point, &at) : NULL;
    if (fault && per_cu && !axes[GT_PER_CU].overridden) {
        *allowed = false; /* it may still do as an absolute grid */
        return true;
    }
    return !fault || GT_FAIL(error, GT_EXIT_INPUT, "--values %s=%" PRId64 ": %s",
                             plan->record.parameters[at].name, point->values[at], fault);
}
