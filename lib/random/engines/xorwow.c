/* xorwow with rocRAND's seeding constants. */
#define GT_NAME xorwow

#include "random/engines/xorwow/step.h"

static void gt_first_state(uint64_t seed, uint32_t *words)
{
    gt_disturbed_state(1228688033U * ((uint32_t)seed ^ 0x2c7f967fU),
                       2073658381U * ((uint32_t)(seed >> 32) ^ 0xa03697cbU), words);
}

#include "random/jump/binary_substreams.h"
#include "random/loops/interleaved.h"
