/* Sums over a whole buffer, for kernels that check outputs. gt_device_reduce runs them. */
#ifndef GT_HARNESS_REDUCE_H
#define GT_HARNESS_REDUCE_H

#include <gridtune/kernel/threads.h>

#define GT_REDUCE_BLOCK_SIZE 256U

/* Every step is a bijection of either word, so a change to one word always changes the hash. */
GT_BODY uint64_t gt_hash_at(uint64_t low, uint64_t high, uint64_t position)
{
    uint64_t hash = (low + position * 0x9e3779b97f4a7c15U) * 0xbf58476d1ce4e5b9U;
    hash = ((hash ^ (hash >> 32)) + high) * 0x94d049bb133111ebU;
    hash = (hash ^ (hash >> 32)) * 0xbf58476d1ce4e5b9U;
    return hash ^ (hash >> 32);
}

/* The items that one body visits: first, first + step, ... below end. */
typedef struct gt_share {
    uint64_t first;
    uint64_t end;
    uint64_t step;
} gt_share;

GT_BODY gt_share gt_share_of(gt_place place, uint64_t items)
{
    gt_share share;
#if GT_ON_GPU
    share.first = (uint64_t)place.block * place.block_size + place.thread;
    share.end = items;
    share.step = (uint64_t)place.grid_size * place.block_size;
#else
    share.first = items * place.block / place.grid_size;
    share.end = items * (place.block + 1) / place.grid_size;
    share.step = 1;
#endif
    return share;
}

/* Every thread of the block must call it. */
GT_BODY void gt_block_sum(gt_place place, uint64_t value, uint64_t *tally)
{
#if GT_ON_GPU
    uint64_t *sums = (uint64_t *)place.shared;
    sums[place.thread] = value;
    for (uint32_t half = GT_REDUCE_BLOCK_SIZE / 2; half > 0; half /= 2) {
        gt_block_barrier();
        if (place.thread < half) {
            sums[place.thread] += sums[place.thread + half];
        }
    }
    value = sums[place.thread];
#endif
    if (place.thread == 0 && value != 0) {
#if GT_GPU_COMPILER
        atomicAdd((unsigned long long *)tally, (unsigned long long)value);
#else
        __atomic_fetch_add(tally, value, __ATOMIC_RELAXED);
#endif
    }
}

#endif
