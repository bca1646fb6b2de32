/* The work of one block of a random fill: `items` groups of 16 bytes for each thread. */
#ifndef GT_PRIMITIVES_FILL_BODY_H
#define GT_PRIMITIVES_FILL_BODY_H

#include "random/outputs/shifted_store.h"

#include <gridtune/kernel/fill_values.h>
#include <gridtune/kernel/turn.h>

typedef struct gt_fill_job {
    unsigned char *out;
    uint64_t bytes; /* of the whole buffer */
    uint64_t first_group;
    uint64_t seed;
    uint32_t items;
    gt_range range;
} gt_fill_job;

GT_BODY void gt_fill_block(const gt_fill_job *job, gt_place place, gt_range_kind kind)
{
    const uint32_t groups = place.block_size * job->items;
    uint64_t index = job->first_group + (uint64_t)place.block * groups + place.thread;
#if GT_ON_GPU
    gt_take_turn();
    /* Decided for the whole block, so that the loops keep what they share in scalar registers. */
    const bool is_inside =
        job->first_group + (place.block + UINT64_C(1)) * groups <= job->bytes / 16;
    const uint32_t shift = (uint32_t)((uintptr_t)job->out % 16);
    if (is_inside && shift == 0) {
        GT_NO_UNROLL
        for (uint32_t item = 0; item < job->items; ++item, index += place.block_size) {
            const gt_group group = gt_fill_group_of_kind(&job->range, kind, job->seed, index);
            gt_stream_words(job->out + 16 * index, group.words, 4);
        }
        return;
    }
    GT_NO_UNROLL
    for (uint32_t item = 0; item < job->items; ++item, index += place.block_size) {
        const gt_group group = gt_fill_group_of_kind(&job->range, kind, job->seed, index);
        if (is_inside) {
            gt_store_shifted(job->out + 16 * index, group.words, 4, place.thread % GT_TEAM, GT_TEAM,
                             shift, 1);
        } else if (16 * index < job->bytes) {
            gt_save_group(job->out, job->bytes, index, group);
        }
    }
#else
    /* Groups are made in batches, which the compiler vectorises, and copied to any alignment. */
    enum { BATCH = 64 };
    const gt_fill_job own = *job;
    for (const uint64_t end = index + groups; index < end && 16 * index < own.bytes;
         index += BATCH) {
        uint32_t words[4 * BATCH];
        for (uint32_t i = 0; i < BATCH; ++i) {
            const gt_group group = gt_fill_group_of_kind(&own.range, kind, own.seed, index + i);
            GT_UNROLL
            for (size_t word = 0; word < 4; ++word) {
                words[4 * (size_t)i + word] = group.words[word];
            }
        }
        const uint64_t left = (16 * end < own.bytes ? 16 * end : own.bytes) - 16 * index;
        __builtin_memcpy(own.out + 16 * index, words, left < sizeof words ? left : sizeof words);
    }
#endif
}

#endif
