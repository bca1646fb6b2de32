/* Decides the configuration of a call: the override, else the tuned one, else the default. */
#include "random/generator.h"

#include <omp.h>
#include <string.h>

#define USUAL_SUBSTREAMS 2
#define MISALIGNED_FROM_BYTES ((uint64_t)4 << 20)
#define MOST_INDIRECT_THREADS_PER_CU 8192

static bool is_for(const gt_selector_row *row, const gt_device_info *device, bool by_model)
{
    return (row->model != NULL) == by_model && strcmp(row->arch, device->arch) == 0 &&
           (!by_model ||
            (row->compute_units == device->compute_units && strcmp(row->model, device->name) == 0));
}

void gt_find_tuned(gt_generator *generator, const gt_selector_row *table)
{
    size_t counts[GT_OUTPUT_COUNT] = {0};
    memset(generator->tuned, 0, sizeof generator->tuned);
    for (int by_model = 1; by_model >= 0; --by_model) {
        const gt_selector_row *row = table;
        for (; row->arch; ++row) {
            if (is_for(row, &generator->info, by_model) &&
                counts[row->output] < GT_MAX_TUNED_ROWS) {
                generator->tuned[row->output][counts[row->output]++] = row;
            }
        }
        generator->fallback = row;
    }
}

static const gt_selector_row *row_for(const gt_selector_row *const *rows, gt_size_class size_class,
                                      uint64_t bytes)
{
    while (*rows && ((*rows)->size_class != size_class || bytes < (*rows)->from_bytes ||
                     ((*rows)->below_bytes > 0 && bytes >= (*rows)->below_bytes))) {
        ++rows;
    }
    return *rows;
}

static bool is_well_formed(const gt_config *config)
{
    return config->block_size > 0 && config->block_size <= GT_MAX_BLOCK_SIZE &&
           config->block_size % GT_BLOCK_SIZE_STEP == 0 && config->grid_size > 0 &&
           config->grid_size <= GT_MAX_GRID_SIZE && config->substreams <= 4 &&
           config->substreams != 3;
}

gt_status gt_set_config(gt_generator *generator, const gt_config *config)
{
    if (!generator) {
        return GT_ERROR_ARGUMENT;
    }
    if (config && !is_well_formed(config)) {
        return GT_ERROR_CONFIG;
    }
    generator->has_override = config != NULL;
    if (config) {
        generator->override = *config;
    }
    return GT_OK;
}

/* The first width at or after the wanted one that exists, or else the only one. */
static uint32_t width_for(const gt_output_kernel widths[GT_WIDTHS], uint32_t substreams)
{
    for (uint32_t width = (substreams ? substreams : USUAL_SUBSTREAMS) / 2; width < GT_WIDTHS;
         ++width) {
        if (widths[width].entry) {
            return width;
        }
    }
    return 0;
}

static uint32_t shared_bytes_per_thread(const gt_generator *generator, bool is_aligned)
{
    const gt_engine_kernels *kernels = &generator->kernels;
    return kernels->shared_bytes_per_thread + (is_aligned ? 0 : kernels->stage_bytes_per_thread);
}

/* The largest block whose shared memory the device has. */
static uint32_t fitting_block(const gt_generator *generator, const gt_output_kernel *kernel,
                              bool is_aligned)
{
    const uint32_t per_thread = shared_bytes_per_thread(generator, is_aligned);
    const uint32_t room = generator->info.max_shared_bytes - kernel->table_bytes;
    const uint32_t fitting =
        per_thread ? gt_min_u32(room / per_thread, GT_MAX_BLOCK_SIZE) : GT_MAX_BLOCK_SIZE;
    return fitting / GT_BLOCK_SIZE_STEP * GT_BLOCK_SIZE_STEP;
}

static gt_status prepare_kernel(const gt_generator *generator, const gt_output_kernel *kernel,
                                uint32_t *max_block_size)
{
    const uint32_t fitting = fitting_block(generator, kernel, true);
    const uint32_t most_bytes = gt_max_u32(fitting * shared_bytes_per_thread(generator, true),
                                           fitting_block(generator, kernel, false) *
                                               shared_bytes_per_thread(generator, false));
    uint32_t limit = 0;
    GT_TRY(generator->backend->prepare(kernel->entry, kernel->table_bytes + most_bytes, &limit));
    *max_block_size = gt_min_u32(limit / GT_BLOCK_SIZE_STEP * GT_BLOCK_SIZE_STEP, fitting);
    return GT_OK;
}

/* As many segments as the block has teams, if the call is long enough to repay a jump, which it
 * does sooner where conversion is slow. Teams that are left over take more lanes, so long as every
 * compute unit still gets a block. */
static void cut_segments(const gt_generator *generator, gt_output output, uint64_t chunks,
                         uint32_t block_size, gt_ready_launch *plan)
{
    const gt_engine_kernels *kernels = &generator->kernels;
    const uint32_t teams = block_size / GT_TEAM;
    const uint32_t words = (uint32_t)(chunks / kernels->lanes) * kernels->turn_words[output];
    const uint32_t most = words / kernels->least_segment_words;
    const bool is_slow = kernels->kernels[output][0].table_bytes > 0;
    plan->segments = most >= (is_slow ? 4 : 7) ? gt_min_u32(most, teams) : 1;
    const uint32_t per_unit = plan->threads / GT_TEAM / generator->info.compute_units;
    plan->block_lanes = GT_TEAM * gt_max_u32(gt_min_u32(teams / plan->segments, per_unit), 1);
}

static gt_status plan_width(gt_generator *generator, gt_output output, uint64_t chunks,
                            const gt_config *config, uint32_t width, gt_ready_launch *plan)
{
    const gt_engine_kernels *kernels = &generator->kernels;
    const gt_output_kernel *kernel = &kernels->kernels[output][width];
    uint32_t *max_block_size = &generator->max_block_size[output][width];
    if (*max_block_size == 0) {
        GT_TRY(prepare_kernel(generator, kernel, max_block_size));
    }
    plan->launch.config = *config;
    plan->launch.max_block_size = *max_block_size;
    plan->launch.substreams = kernels->has_substreams ? 1U << width : 0;
    if (!is_well_formed(config) || config->block_size > *max_block_size) {
        return GT_ERROR_CONFIG;
    }

    const bool is_serial =
        !generator->backend->is_gpu &&
        (omp_get_max_threads() == 1 || 4 * chunks * kernels->chunk_words <= GT_SHORT_CALL_BYTES);
    const bool uses_every_lane = kernels->state_bytes > 0 && chunks > kernels->lanes;
    uint64_t threads = (uses_every_lane ? kernels->lanes : chunks) * kernel->threads_per_chunk;
    if (kernels->state_bytes > 0) {
        threads = (threads + GT_TEAM - 1) / GT_TEAM * GT_TEAM;
    }
    plan->threads = (uint32_t)threads;
    /* A configuration that suits aligned calls must not fail for the others. */
    const uint32_t block_size =
        plan->is_aligned ? config->block_size
                         : gt_min_u32(config->block_size, fitting_block(generator, kernel, false));
    plan->block_lanes = block_size;
    if (gt_takes_turns(kernels) && generator->backend->is_gpu) {
        cut_segments(generator, output, chunks, block_size, plan);
    }
    const uint64_t busy = (threads + plan->block_lanes - 1) / plan->block_lanes;
    const uint64_t grid =
        (uint64_t)config->grid_size * (config->per_cu ? generator->info.compute_units : 1);
    plan->launch.blocks = (uint32_t)(grid < busy ? grid : busy);
    plan->entry = kernel->entry;
    plan->shape = (gt_shape){plan->launch.blocks, block_size,
                             kernel->table_bytes +
                                 block_size * shared_bytes_per_thread(generator, plan->is_aligned)};
    if (is_serial) { /* one block does the work of all */
        plan->shape.grid_size = 1;
    }
    return GT_OK;
}

static gt_status plan_with(gt_generator *generator, gt_output output, uint64_t chunks,
                           const gt_config *config, gt_ready_launch *plan)
{
    const uint32_t width = width_for(generator->kernels.kernels[output], config->substreams);
    return plan_width(generator, output, chunks, config, width, plan);
}

/* Tuning times aligned calls. In others, a block of a generator with state leaves two sectors half
 * written each round, and its threads wait for each other. So blocks should be wide where memory is
 * the limit, and narrower where conversion is. Other calls get a block size of 0. */
static gt_config misaligned_config(const gt_generator *generator, gt_output kernel, uint64_t bytes)
{
    gt_config config = {.grid_size = GT_MAX_GRID_SIZE};
    const bool is_large = bytes >= GT_LARGE_FROM_BYTES;
    if (!generator->backend->is_gpu || bytes < MISALIGNED_FROM_BYTES) {
        return config;
    }
    if (generator->kernels.has_substreams) {
        const bool stages = generator->kernels.stage_bytes_per_thread > 0;
        const bool waits_for_searches = kernel == GT_POISSON_U32;
        const bool is_light = kernel <= GT_UNIFORM_F64 && (stages || kernel >= GT_UNIFORM_F32);
        config.substreams = waits_for_searches ? 1 : 4;
        config.block_size = waits_for_searches ? 512 : (is_light && is_large ? 256 : 128);
    } else if (generator->engine == GT_MTGP32) {
        config.block_size = kernel == GT_POISSON_U32 ? 64 : 128;
    } else if (generator->engine == GT_MT19937 && is_large) {
        config.block_size = 512;
    }
    return config;
}

gt_status gt_plan_launch(gt_generator *generator, gt_output output, uint64_t bytes, uint64_t chunks,
                         bool is_aligned, gt_ready_launch *plan)
{
    const gt_size_class size_class = bytes >= GT_LARGE_FROM_BYTES    ? GT_SIZE_LARGE
                                     : bytes >= GT_MEDIUM_FROM_BYTES ? GT_SIZE_MEDIUM
                                                                     : GT_SIZE_SMALL;
    const gt_selector_row *tuned = row_for(generator->tuned[output], size_class, bytes);
    const gt_output kernel = gt_kernel_output(output);
    *plan = (gt_ready_launch){.launch.size_class = size_class, .is_aligned = is_aligned};
    if (generator->has_override) {
        plan->launch.source = GT_CONFIG_OVERRIDE;
        return plan_with(generator, kernel, chunks, &generator->override, plan);
    }
    const gt_config misaligned = misaligned_config(generator, kernel, bytes);
    if (!is_aligned && misaligned.block_size > 0) {
        const gt_status status = plan_with(generator, kernel, chunks, &misaligned, plan);
        if (status != GT_ERROR_CONFIG) {
            return status;
        }
    }
    if (tuned) {
        plan->launch.source = GT_CONFIG_TUNED;
        const gt_status status = plan_with(generator, kernel, chunks, &tuned->config, plan);
        if (status != GT_ERROR_CONFIG) {
            return status;
        }
    }
    plan->launch.source = GT_CONFIG_DEFAULT;
    return plan_with(generator, kernel, chunks, &generator->fallback->config, plan);
}

gt_status gt_plan_indirect_launch(gt_generator *generator, gt_output output, uint64_t bytes,
                                  uint64_t chunks, gt_ready_launch *plan)
{
    GT_TRY(gt_plan_launch(generator, output, bytes, chunks, true, plan));
    /* Each thread waits for memory to learn its job, so it should have a good deal to do. */
    gt_config config = {.block_size = gt_min_u32(plan->shape.block_size, GT_MAX_BLOCK_SIZE / 2)};
    config.grid_size =
        MOST_INDIRECT_THREADS_PER_CU / config.block_size * generator->info.compute_units;
    if (!generator->state) {
        config.grid_size = gt_min_u32(
            config.grid_size, plan->shape.grid_size * (plan->shape.block_size / config.block_size));
    }
    plan->is_aligned = false; /* for all that the host knows */
    return plan_width(generator, gt_kernel_output(output), chunks, &config, GT_INDIRECT, plan);
}
