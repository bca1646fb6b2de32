/* Finds the points of a space that its constraints allow. It gives the parameters their values one
 * by one, and turns back as soon as no values of the others could help. */
#ifndef GT_HARNESS_ENUMERATE_H
#define GT_HARNESS_ENUMERATE_H

#include "harness/space.h"

/* The axes are sorted. Sets the candidates, and whether they are all that there are. */
bool gt_enumerate(gt_arena *arena, gt_space *space, gt_random *random, gt_error *error);

#endif
