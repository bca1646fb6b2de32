/* Calls of a generator in cuRAND's layout, which moves by cuRAND's rules. They were found by
 * experiment with cuRAND 10.4.
 *
 * `offset_words` is cuRAND's offset. It is read only when the lanes are seeded, which `has_state`
 * being false asks for. As in cuRAND, nothing orders the calls on different streams. */
#ifndef GT_TURNS_H
#define GT_TURNS_H

#include "random/generator.h"

void gt_set_turn_offset(gt_generator *generator, uint64_t offset);

/* Seeds the lanes, unless they have a state. The generator's device is current. */
gt_status gt_seed_turns(gt_generator *generator);

/* The values that a call's count must be a multiple of. */
size_t gt_turn_multiple(const gt_engine_kernels *kernels, gt_output output);

/* Any mean and deviation will do. A captured call is replayed from the lanes' state at that time,
 * but always starts with the same lane. The lanes are to be seeded before a capture. */
gt_status gt_take_turns(gt_generator *generator, gt_output output, void *out, size_t count,
                        const gt_distribution *distribution);

#endif
