/* A host block steps its substreams side by side, from a copy of their state that fits in cache. */
#ifndef GT_LOOPS_INTERLEAVED_HOST_H
#define GT_LOOPS_INTERLEAVED_HOST_H

#include "random/outputs/host_emit.h"

#include <string.h>

typedef struct gt_tile {
    uint32_t state[GT_STATE_WORDS * GT_MAX_BLOCK_SIZE];
    uint32_t words[GT_STEPS_PER_PASS][GT_MAX_BLOCK_SIZE];
} gt_tile;

/* Copies `count` substreams between the tile and the generator's state, where they may wrap. */
static void gt_move_tile(const gt_job *job, gt_tile *tile, uint32_t first, uint32_t count,
                         bool save)
{
    const uint32_t start = ((uint32_t)job->first_chunk * GT_CHUNK_WORDS + first) % GT_SUBSTREAMS;
    const uint32_t unwrapped = gt_min_u32(count, GT_SUBSTREAMS - start);
    for (size_t i = 0; i < GT_STATE_WORDS; ++i) {
        uint32_t *stored[2] = {job->state + i * GT_SUBSTREAMS + start,
                               job->state + i * GT_SUBSTREAMS};
        uint32_t *held = tile->state + i * GT_MAX_BLOCK_SIZE;
        for (size_t part = 0; part < 2; ++part, held += unwrapped) {
            const size_t bytes = sizeof(uint32_t) * (part ? count - unwrapped : unwrapped);
            memcpy(save ? stored[part] : held, save ? held : stored[part], bytes);
        }
    }
}

GT_BODY void gt_run_pass(const gt_job *job, gt_tile *tile, uint32_t first, uint32_t count,
                         uint32_t round, uint32_t steps)
{
    for (size_t k = 0; k < count; ++k) {
        uint32_t words[GT_STATE_WORDS];
        gt_state state;
        gt_read_substream(tile->state + k, GT_MAX_BLOCK_SIZE, words);
        gt_unpack(&state, words);
        GT_UNROLL
        for (size_t step = 0; step < steps; ++step) {
            tile->words[step][k] = gt_next(&state);
        }
        gt_pack(&state, words);
        gt_write_substream(tile->state + k, GT_MAX_BLOCK_SIZE, words);
    }
    for (uint32_t step = 0; step < steps; ++step) {
        gt_host_emit(job, gt_offset_of(round + step, first / GT_CHUNK_WORDS), tile->words[step],
                     count);
    }
}

GT_BODY void gt_run(const gt_job *job, gt_place place)
{
    const uint32_t last_completed = job->last_completed * GT_CHUNK_WORDS;
    gt_tile tile __attribute__((aligned(64)));
    for (uint32_t first = place.block * place.block_size; first < job->threads;
         first += place.grid_size * place.block_size) {
        const uint32_t count = gt_min_u32(place.block_size, job->threads - first);
        uint32_t round = 0;
        gt_move_tile(job, &tile, first, count, false);
        for (; round + GT_STEPS_PER_PASS <= job->rounds; round += GT_STEPS_PER_PASS) {
            gt_run_pass(job, &tile, first, count, round, GT_STEPS_PER_PASS);
        }
        for (; round <= job->rounds; ++round) {
            if (round == job->rounds && round > 0) {
                gt_move_tile(job, &tile, first, count, true);
            }
            if (round < job->rounds || first < job->last_started * GT_CHUNK_WORDS) {
                gt_run_pass(job, &tile, first, count, round, 1);
            }
        }
        if (first < last_completed) {
            gt_move_tile(job, &tile, first, gt_min_u32(count, last_completed - first), true);
        }
    }
}

GT_HOST_GENERATOR_KERNEL(gt_run(job, place))

#endif
