/* The outputs as docs/reference/streams.md defines them, in long double with the C library's
 * functions. */
#ifndef GT_TESTS_MODEL_H
#define GT_TESTS_MODEL_H

#include <gridtune/gridtune.h>

/* Checks floating-point output against the words that it was made from, and returns the largest
 * error as a share of what is allowed. */
double check_against_model(gt_output output, const uint32_t *words, const void *actual,
                           size_t groups, const gt_distribution *distribution);

/* The Poisson distribution function at first, first + 1, ..., wherever it is not 0 or 1. */
typedef struct poisson_model {
    uint32_t first;
    size_t count;
    long double *cdf;
} poisson_model;

poisson_model new_poisson_model(double lambda);
void check_poisson(const poisson_model *model, const uint32_t *words, const uint32_t *actual,
                   size_t count);

#endif
