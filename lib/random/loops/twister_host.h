/* The host kernel of a twister, whose lane is a window of GT_WINDOW_WORDS on a sequence, stored
 * GT_STORED_WORDS apart. The including file defines
 *
 *     GT_INLINE void gt_make_chunk(uint32_t lane, uint32_t *x, uint32_t *words);
 *
 * which appends a chunk to the window at x and gives its outputs. A chunk that is as long as the
 * window replaces it instead. A block takes one lane for each
 * GT_THREADS_PER_CHUNK of its threads. */
#ifndef GT_LOOPS_TWISTER_HOST_H
#define GT_LOOPS_TWISTER_HOST_H

#include "random/loops/lanes.h"
#include "random/outputs/host_emit.h"

#include <string.h>

GT_BODY void gt_write_chunk(const gt_job *job, uint32_t lane, uint64_t offset, uint32_t *x)
{
    uint32_t tile[GT_CHUNK_WORDS] __attribute__((aligned(64)));
    uint32_t *words = gt_host_room(job, offset, GT_CHUNK_WORDS, tile);
    gt_make_chunk(lane, x, words);
    gt_host_emit(job, offset, words, GT_CHUNK_WORDS);
}

/* The window slides this far before it is moved back. */
#define GT_SLIDE_CHUNKS 4

/* A chunk that is started and not completed leaves the stored window as it was. */
GT_BODY void gt_run_lane(const gt_job *job, uint32_t chunk)
{
    const uint32_t lane = ((uint32_t)job->first_chunk + chunk) % GT_LANES;
    const uint32_t completed = job->rounds + (chunk < job->last_completed);
    const uint32_t started = job->rounds + (chunk < job->last_started);
    const size_t window_bytes = sizeof(uint32_t) * GT_WINDOW_WORDS;
    uint32_t *stored = job->state + (size_t)lane * GT_STORED_WORDS;
#if GT_CHUNK_WORDS == GT_WINDOW_WORDS
    uint32_t copy[GT_WINDOW_WORDS] __attribute__((aligned(64)));
    for (uint32_t round = 0; round < started; ++round) {
        gt_write_chunk(job, lane, gt_offset_of(round, chunk),
                       round < completed ? stored : memcpy(copy, stored, window_bytes));
    }
#else
    uint32_t sequence[GT_WINDOW_WORDS + GT_SLIDE_CHUNKS * GT_CHUNK_WORDS];
    const uint32_t *window = stored;
    for (uint32_t round = 0; round < started; ++round) {
        uint32_t *x = sequence + round % GT_SLIDE_CHUNKS * GT_CHUNK_WORDS;
        if (x == sequence) {
            memcpy(x, window, window_bytes);
        }
        gt_write_chunk(job, lane, gt_offset_of(round, chunk), x);
        window = x + GT_CHUNK_WORDS;
        if (round + 1 == completed) {
            memcpy(stored, window, window_bytes);
        }
    }
#endif
}

GT_BODY void gt_run(const gt_job *job, gt_place place)
{
    for (uint32_t first = place.block * place.block_size; first < job->threads;
         first += place.grid_size * place.block_size) {
        const uint32_t end = gt_min_u32(first + place.block_size, job->threads);
        for (uint32_t thread = first; thread < end; thread += GT_THREADS_PER_CHUNK) {
            gt_run_lane(job, thread / GT_THREADS_PER_CHUNK);
        }
    }
}

GT_HOST_GENERATOR_KERNEL(gt_run(job, place))

#endif
