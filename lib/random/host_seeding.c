/* The host seeds a lane when a launch first needs it. A seed or a seek only notes which chunks'
 * lanes are still to be seeded: one round of them, from about the position on. Each later chunk
 * comes from a lane that a launch has stepped there. */
#include "random/generator.h"

void gt_defer_seeding(gt_generator *generator, uint64_t chunk)
{
    const uint64_t first = chunk - chunk % generator->kernels.lanes_seeded_together;
    generator->unseeded = (gt_chunk_range){first, first + generator->kernels.lanes};
    generator->state_chunk = first;
    generator->has_state = true;
}

gt_status gt_seed_deferred(gt_generator *generator, uint64_t chunks)
{
    const gt_engine_kernels *kernels = &generator->kernels;
    gt_chunk_range *unseeded = &generator->unseeded;
    const uint64_t end = generator->state_chunk + chunks;
    while (unseeded->first < unseeded->end && unseeded->first < end) {
        const uint32_t together = kernels->lanes_seeded_together;
        const uint32_t first_lane = (uint32_t)(unseeded->first % kernels->lanes);
        const uint32_t left = (uint32_t)(unseeded->end - unseeded->first);
        const uint32_t wanted = (uint32_t)(end - unseeded->first + together - 1) / together;
        const gt_seeding seeding = {
            .backend = generator->backend,
            .state = generator->state,
            .seed = generator->seed,
            .round = unseeded->first / kernels->lanes,
            .jumps = gt_jump_tables[generator->engine],
            .first_lane = first_lane,
            .lanes = gt_min_u32(gt_min_u32(wanted * together, left), kernels->lanes - first_lane),
            .vector_level = generator->vector_level,
            /* The host reads the jump table where it is, which leaves the room for a copy free. */
            .kept = generator->state + kernels->state_bytes / sizeof(uint32_t),
            .continues = first_lane > 0 && left < kernels->lanes,
        };
        GT_TRY(kernels->seed(&seeding));
        unseeded->first += seeding.lanes;
    }
    return GT_OK;
}
