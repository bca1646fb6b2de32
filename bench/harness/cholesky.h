/* The one piece of dense linear algebra that the search needs, for a few hundred rows. LAPACK would
 * be a large thing to ask of a bare GPU node for that. */
#ifndef GT_HARNESS_CHOLESKY_H
#define GT_HARNESS_CHOLESKY_H

#include "core/arena.h"

/* Inverts a positive definite matrix of n by n in place. Only its lower triangle is used. */
void gt_invert_covariance(gt_arena *arena, double *matrix, size_t n);

#endif
