/* One call of gt_generate: from a position and a length to launches. */
#include "random/capture.h"

#include <gridtune/draw.h>

static uint64_t chunk_at(const gt_generator *generator, gt_position position)
{
    return gt_chunk_at(position, generator->kernels.chunk_words);
}

static gt_position start_of_call(const gt_generator *generator, gt_output output)
{
    return gt_start_of_call(generator->position, generator->last_output, output,
                            (uint32_t)gt_output_element_bytes(output));
}

/* Writes `bytes` from `start` on. The lanes, if there are any, step through what lies before. */
static gt_status launch(gt_generator *generator, gt_output output, gt_job *job, gt_position start,
                        void *out, uint64_t bytes)
{
    const uint32_t chunk_words = generator->kernels.chunk_words;
    gt_ready_launch plan;
    job->first_chunk = generator->state ? generator->state_chunk : chunk_at(generator, start);
    const uint64_t chunks =
        gt_frame_job(job, chunk_words, generator->kernels.lanes,
                     gt_bytes_from_chunk(job->first_chunk, start, chunk_words), bytes);
    job->out = out;
    GT_TRY(gt_plan_launch(generator, output, bytes > 0 ? bytes : job->end, chunks,
                          gt_is_aligned(job), &plan));
    GT_TRY(gt_seed_deferred(generator, chunks));
    gt_finish_job(generator, output, &plan, job);
    GT_TRY(generator->backend->launch_early(plan.entry, &generator->code, plan.shape, job,
                                            generator->stream));
    generator->state_chunk = chunk_at(generator, gt_advanced(start, bytes));
    return GT_OK;
}

gt_status gt_seed_lanes(gt_generator *generator, uint64_t round, uint32_t lanes_ahead)
{
    const gt_engine_kernels *kernels = &generator->kernels;
    uint32_t *jumps = gt_jumps_of(generator);
    if (!generator->has_jumps && kernels->jump_words > 0) {
        GT_TRY(generator->backend->copy(jumps, gt_jump_tables[generator->engine],
                                        sizeof(uint32_t) * kernels->jump_words, generator->stream));
        generator->has_jumps = true;
    }
    const gt_seeding seeding = {
        generator->backend, generator->stream,         generator->state, generator->seed, round,
        .jumps = jumps,     .lanes_ahead = lanes_ahead};
    generator->has_state = false;
    GT_TRY(kernels->seed(&seeding));
    generator->has_state = true;
    generator->state_chunk =
        round * kernels->lanes + (kernels->seeding_renumbers ? 0 : lanes_ahead);
    return GT_OK;
}

gt_status gt_move_lanes(gt_generator *generator, gt_position position, uint32_t slack_chunks)
{
    const gt_engine_kernels *kernels = &generator->kernels;
    const uint64_t chunk = chunk_at(generator, position);
    if (!generator->has_state || generator->state_chunk > chunk ||
        chunk - generator->state_chunk >= (kernels->rounds_to_discard + 1) * kernels->lanes) {
        const uint64_t round = chunk / kernels->lanes;
        if (kernels->lanes_seeded_together > 0) {
            gt_defer_seeding(generator, chunk);
            return GT_OK;
        }
        GT_TRY(gt_seed_lanes(generator, round > kernels->rounds_to_discard ? round : 0, 0));
    }
    while (chunk - generator->state_chunk > slack_chunks) {
        const uint64_t most =
            generator->state_chunk + GT_MAX_LAUNCH_BYTES / 4 / kernels->chunk_words;
        const gt_position stop = {(chunk < most ? chunk : most) * (kernels->chunk_words / 4), 0};
        gt_job job = {0};
        GT_TRY(launch(generator, GT_UNIFORM_U32, &job, stop, NULL, 0));
    }
    return GT_OK;
}

static bool is_valid_scale(gt_output output, const gt_distribution *distribution)
{
    const double largest = gt_output_element_bytes(output) == 8 ? DBL_MAX : FLT_MAX;
    return fabs(distribution->mean) <= largest && distribution->stddev >= 0 &&
           distribution->stddev <= largest;
}

void gt_set_scale(gt_job *job, gt_output output, const gt_distribution *distribution)
{
    const double mean = distribution->mean;
    const double stddev = distribution->stddev;
    const bool is_log = output >= GT_LOG_NORMAL_F16;
    if (output == GT_NORMAL_F64 || output == GT_LOG_NORMAL_F64) {
        job->mean_f64 = is_log ? gt_to_steps_f64(mean) : mean;
        job->stddev_f64 = is_log ? gt_to_steps_f64(stddev) : stddev;
    } else {
        job->mean_f32 = is_log ? gt_to_base2_f32((float)mean) : (float)mean;
        job->stddev_f32 = is_log ? gt_to_base2_f32((float)stddev) : (float)stddev;
    }
}

static gt_status generate(gt_generator *generator, gt_output output, gt_job *job, double lambda,
                          unsigned char *out, uint64_t bytes, bool is_captured)
{
    if (output == GT_POISSON_U32) {
        GT_TRY(gt_find_poisson(generator, lambda, bytes / 4, is_captured, &job->poisson));
    }
    if (generator->cursor) {
        return gt_launch_from_cursor(generator, output, job, out, bytes);
    }
    gt_position position = start_of_call(generator, output);
    if (generator->state) {
        GT_TRY(gt_move_lanes(generator, position, generator->kernels.lanes - 1));
    }
    while (bytes > 0) {
        const uint64_t part = bytes < GT_MAX_LAUNCH_BYTES ? bytes : GT_MAX_LAUNCH_BYTES;
        GT_TRY(launch(generator, output, job, position, out, part));
        position = gt_advanced(position, part);
        out += part;
        bytes -= part;
    }
    generator->position = position;
    generator->last_output = output;
    return GT_OK;
}

static gt_status generate_in_order(gt_generator *generator, gt_output output, gt_job *job,
                                   double lambda, void *out, uint64_t bytes)
{
    const gt_backend *backend = generator->backend;
    bool is_captured = false;
    GT_TRY(backend->is_captured(generator->stream, &is_captured));
    if (is_captured) {
        GT_TRY(gt_join_capture(generator));
    } else if (!generator->state && !generator->cursor && output != GT_POISSON_U32) {
        return generate(generator, output, job, lambda, out, bytes, false);
    }
    gt_order *order = is_captured ? &generator->captured_order : &generator->order;
    GT_TRY(gt_order_begin(order, backend, generator->stream));
    return gt_order_end(order, backend, generator->stream,
                        generate(generator, output, job, lambda, out, bytes, is_captured));
}

/* For a short call of a counter-based generator on the host, where a plan would take longer than
 * the work. The kernel reads no more of the job than this. */
static void generate_unplanned(gt_generator *generator, gt_output output, gt_job *job, void *out,
                               uint32_t bytes)
{
    const gt_position start = start_of_call(generator, output);
    const uint32_t chunk_bytes = 4 * generator->kernels.chunk_words;
    job->out = out;
    job->first_chunk = chunk_at(generator, start);
    job->begin = gt_bytes_from_chunk(job->first_chunk, start, generator->kernels.chunk_words);
    job->end = job->begin + bytes;
    job->threads = ((uint32_t)job->end + chunk_bytes - 1) / chunk_bytes;
    job->seed = generator->seed;
    job->output = gt_kernel_output(output);
    job->vector_level = generator->vector_level;
    generator->position = gt_advanced(start, bytes);
    generator->last_output = output;
    gt_host_kernel *run = (gt_host_kernel *)generator->kernels.kernels[job->output][0].entry;
    /* Built on the stack, it would be copied before its stores had landed, which stalls. */
    static const gt_place alone = {.block_size = GT_BLOCK_SIZE_STEP, .grid_size = 1};
    run(job, alone);
}

static bool is_valid_call(const gt_generator *generator, gt_output output, size_t count)
{
    const size_t element_bytes = gt_output_element_bytes(output);
    return generator && element_bytes > 0 && count <= PTRDIFF_MAX / element_bytes;
}

gt_status gt_generate(gt_generator *generator, gt_output output, void *out, size_t count,
                      const gt_distribution *distribution)
{
    static const gt_distribution standard = {.mean = 0, .stddev = 1, .lambda = 1};
    if (!is_valid_call(generator, output, count) || (!out && count > 0)) {
        return GT_ERROR_ARGUMENT;
    }
    if ((uintptr_t)out & (gt_output_element_bytes(output) - 1)) {
        return GT_ERROR_ALIGNMENT;
    }
    gt_job job = gt_blank_job;
    distribution = distribution ? distribution : &standard;
    if (output >= GT_NORMAL_F16 && output <= GT_LOG_NORMAL_F64) {
        if (!is_valid_scale(output, distribution)) {
            return GT_ERROR_DISTRIBUTION;
        }
        gt_set_scale(&job, output, distribution);
    } else if (output == GT_POISSON_U32 && !gt_is_lambda(distribution->lambda)) {
        return GT_ERROR_DISTRIBUTION;
    }
    if (count == 0) {
        return GT_OK;
    }
    const uint64_t bytes = count * gt_output_element_bytes(output);
    if (!generator->backend->is_gpu && !generator->state && output != GT_POISSON_U32 &&
        bytes <= GT_SHORT_CALL_BYTES) {
        generate_unplanned(generator, output, &job, out, (uint32_t)bytes);
        return GT_OK;
    }
    gt_scope scope;
    GT_TRY(gt_scope_enter(&scope, generator->device));
    return gt_scope_leave(
        &scope, generate_in_order(generator, output, &job, distribution->lambda, out, bytes));
}

gt_status gt_get_launch(gt_generator *generator, gt_output output, size_t count, gt_launch *launch)
{
    if (!is_valid_call(generator, output, count) || !launch) {
        return GT_ERROR_ARGUMENT;
    }
    const uint64_t wanted = count * gt_output_element_bytes(output);
    const uint64_t bytes = wanted < GT_MAX_LAUNCH_BYTES ? wanted : GT_MAX_LAUNCH_BYTES;
    const uint64_t chunk_bytes = 4 * (uint64_t)gt_chunk_words(&generator->kernels, output);
    gt_scope scope;
    gt_ready_launch plan;
    GT_TRY(gt_scope_enter(&scope, generator->device));
    const gt_status status = gt_plan_launch(generator, output, bytes,
                                            (bytes + chunk_bytes - 1) / chunk_bytes, true, &plan);
    *launch = plan.launch;
    return gt_scope_leave(&scope, status);
}
