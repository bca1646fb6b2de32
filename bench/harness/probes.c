#include "harness/probes.h"
#include "harness/reduce.h"

GT_BODY void checksum(const gt_checksum_job *job, gt_place place)
{
    const gt_share share = gt_share_of(place, job->count);
    uint64_t sum = 0;
    GT_UNROLL_BY(4)
    for (uint64_t i = share.first; i < share.end; i += share.step) {
        const gt_word_pair pair = job->pairs[i];
        sum += gt_hash_at(pair.low, pair.high, i);
    }
    gt_block_sum(place, sum, job->tally);
}

GT_BODY uint64_t damaged_pairs(const unsigned char *zone, uint64_t bytes, gt_place place)
{
    const uint64_t intact = GT_GUARD_BYTE * 0x0101010101010101U;
    const uint64_t odd_bytes = bytes % sizeof(gt_word_pair);
    const gt_word_pair *pairs = (const gt_word_pair *)(zone + odd_bytes);
    const gt_share share = gt_share_of(place, bytes / sizeof(gt_word_pair));
    uint64_t damaged = 0;
    for (uint64_t i = 0; place.block + place.thread == 0 && i < odd_bytes; ++i) {
        damaged |= zone[i] != GT_GUARD_BYTE;
    }
    GT_UNROLL_BY(4)
    for (uint64_t i = share.first; i < share.end; i += share.step) {
        const gt_word_pair pair = pairs[i];
        damaged += ((pair.low ^ intact) | (pair.high ^ intact)) != 0;
    }
    return damaged;
}

GT_BODY void guards(const gt_guard_job *job, gt_place place)
{
    gt_block_sum(place,
                 damaged_pairs(job->front, job->front_bytes, place) +
                     GT_REAR_DAMAGE * damaged_pairs(job->rear, job->rear_bytes, place),
                 job->tally);
}

/* A chain of dependent steps that no compiler can shorten. */
GT_BODY void spin(const gt_spin_job *job, gt_place place)
{
    if (place.thread == 0) {
        uint32_t value = 1;
        for (uint32_t i = 0; i < job->passes; ++i) {
            value = value * value + i;
        }
        *job->sink = value;
    }
}

/* Writes a block's pairs, or reads what was written. The values vary, so they cannot be compressed.
 */
GT_BODY void traffic(const gt_traffic_job *job, gt_place place)
{
    const uint64_t first = (uint64_t)place.block * GT_TRAFFIC_BLOCK_PAIRS + place.thread;
    uint64_t differences = 0;
    GT_UNROLL
    for (uint32_t i = 0; i < GT_TRAFFIC_BLOCK_PAIRS; i += GT_TRAFFIC_BLOCK_SIZE) {
        if (job->writes) {
            const uint64_t value = (first + i) * 0x9e3779b97f4a7c15U;
            const gt_word_pair pair = {value, value};
            job->pairs[first + i] = pair;
        } else {
            const gt_word_pair pair = job->pairs[first + i];
            differences |= pair.low ^ pair.high;
        }
    }
    if (differences) { /* never, but it keeps the loads */
        job->pairs[first].low = differences;
    }
}

GT_BODY void copy(const gt_copy_job *job, gt_place place)
{
    GT_FOR_THREADS (thread, place) {
        const uint64_t first = (uint64_t)place.block * GT_TRAFFIC_BLOCK_PAIRS + thread;
        GT_UNROLL
        for (uint32_t i = 0; i < GT_TRAFFIC_BLOCK_PAIRS; i += GT_TRAFFIC_BLOCK_SIZE) {
            job->to[first + i] = job->from[first + i];
        }
    }
}

GT_KERNEL(guards_kernel, gt_guard_job, GT_REDUCE_BLOCK_SIZE, guards(job, place))
GT_KERNEL(copy_kernel, gt_copy_job, GT_TRAFFIC_BLOCK_SIZE, copy(job, place))
GT_KERNEL(checksum_kernel, gt_checksum_job, GT_REDUCE_BLOCK_SIZE, checksum(job, place))
GT_KERNEL(spin_kernel, gt_spin_job, GT_REDUCE_BLOCK_SIZE, spin(job, place))
GT_KERNEL(traffic_kernel, gt_traffic_job, GT_TRAFFIC_BLOCK_SIZE, traffic(job, place))

gt_probes GT_FOR_BACKEND(gt_probes)(void)
{
    const gt_probes probes = {(const void *)checksum_kernel, (const void *)spin_kernel,
                              (const void *)traffic_kernel, (const void *)guards_kernel,
                              (const void *)copy_kernel};
    return probes;
}
