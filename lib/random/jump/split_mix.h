/* Steele, Lea and Flood's SplitMix64, with Stafford's mixing constants. A linear generator is
 * seeded through it, since a relation between seeds would otherwise hold between their streams. */
#ifndef GT_JUMP_SPLIT_MIX_H
#define GT_JUMP_SPLIT_MIX_H

#include <stdint.h>

/* Output number `index`, from 0, when the state starts as `seed`. */
static inline uint64_t gt_split_mix(uint64_t seed, uint32_t index)
{
    uint64_t t = seed + (index + 1) * 0x9e3779b97f4a7c15U;
    t = (t ^ t >> 30) * 0xbf58476d1ce4e5b9U;
    t = (t ^ t >> 27) * 0x94d049bb133111ebU;
    return t ^ t >> 31;
}

#endif
