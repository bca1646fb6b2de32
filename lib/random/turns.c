#include "random/turns.h"
#include "random/capture.h"
#include "random/loops/turn_job.h"

/* From here on cuRAND approximates Poisson values by normal ones. */
#define LEAST_PAIRED_LAMBDA 2000

void gt_set_turn_offset(gt_generator *generator, uint64_t offset)
{
    generator->offset_words = offset;
    generator->turn_values_taken = 0;
    generator->has_state = false;
}

gt_status gt_seed_turns(gt_generator *generator)
{
    if (generator->has_state) {
        return GT_OK;
    }
    const uint32_t values = generator->kernels.chunk_words;
    const uint32_t lanes = generator->kernels.lanes;
    const uint64_t turn = generator->offset_words / values;
    if (generator->offset_words > 0) {
        generator->turn_values_taken = (uint32_t)(generator->offset_words % values);
    }
    return gt_seed_lanes(generator, turn / lanes, (uint32_t)(turn % lanes));
}

size_t gt_turn_multiple(const gt_engine_kernels *kernels, gt_output output)
{
    /* Only a generator with several values in every turn can stop inside one. */
    return kernels->chunk_words > 1
               ? 1
               : 4 * (size_t)kernels->turn_words[output] / gt_output_element_bytes(output);
}

static gt_status launch(gt_generator *generator, gt_output output, gt_turn_job *turns, void *out,
                        uint64_t bytes)
{
    gt_job *job = &turns->job;
    const uint64_t element_bytes = gt_output_element_bytes(output);
    const uint32_t turn_words = generator->kernels.turn_words[output];
    const uint64_t started = gt_frame_job(job, turn_words, generator->kernels.lanes,
                                          generator->turn_values_taken * element_bytes, bytes);
    /* Segments are cut from whole rounds, of which a part of a turn makes none. */
    const uint64_t completed = job->end / 4 / turn_words;
    gt_ready_launch plan;
    GT_TRY(gt_plan_launch(generator, output, bytes, job->rounds > 0 ? completed : started, true,
                          &plan));
    job->out = out;
    job->first_chunk = generator->state_chunk;
    gt_finish_job(generator, output, &plan, job);
    turns->jumps = gt_jumps_of(generator);
    turns->segments = plan.segments;
    turns->block_lanes = plan.block_lanes;
    GT_TRY(generator->backend->launch_early(plan.entry, &generator->code, plan.shape, turns,
                                            generator->stream));
    generator->state_chunk += completed;
    generator->turn_values_taken =
        (uint32_t)((job->end - completed * 4 * turn_words) / element_bytes);
    /* It grows by turns, although Philox's counts values. */
    generator->offset_words += completed;
    return GT_OK;
}

static gt_status take_turns(gt_generator *generator, gt_output output, unsigned char *out,
                            uint64_t bytes, const gt_distribution *distribution)
{
    gt_turn_job turns = {0};
    GT_TRY(gt_seed_turns(generator));
    if (output == GT_POISSON_U32) {
        const double lambda = distribution->lambda;
        bool is_captured = false;
        GT_TRY(generator->backend->is_captured(generator->stream, &is_captured));
        GT_TRY(gt_find_poisson(generator, isnan(lambda) ? 0 : lambda, bytes / 4, is_captured,
                               &turns.job.poisson));
        turns.draws_pairs = !(lambda < LEAST_PAIRED_LAMBDA);
    } else if (output > GT_NORMAL_F64 && isnan(distribution->mean + distribution->stddev)) {
        /* The exponential functions would turn it into a number. */
        output = output == GT_LOG_NORMAL_F32 ? GT_NORMAL_F32 : GT_NORMAL_F64;
    }
    gt_set_scale(&turns.job, output, distribution);
    for (uint64_t done = 0; done < bytes; done += GT_MAX_LAUNCH_BYTES) {
        GT_TRY(launch(generator, output, &turns, out + done,
                      bytes - done < GT_MAX_LAUNCH_BYTES ? bytes - done : GT_MAX_LAUNCH_BYTES));
    }
    return GT_OK;
}

gt_status gt_take_turns(gt_generator *generator, gt_output output, void *out, size_t count,
                        const gt_distribution *distribution)
{
    gt_scope scope;
    GT_TRY(gt_scope_enter(&scope, generator->device));
    return gt_scope_leave(
        &scope,
        take_turns(generator, output, out, count * gt_output_element_bytes(output), distribution));
}
