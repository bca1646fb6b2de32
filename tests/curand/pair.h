/* A generator of the drop-in and one of the real cuRAND, which get the same calls and must agree.
 */
#ifndef GT_TESTS_CURAND_PAIR_H
#define GT_TESTS_CURAND_PAIR_H

#include "peers/curand_calls.h"
#include "support.h"

enum { OURS, REAL, SIDES };

typedef struct pair {
    const gt_curand_functions *libraries[SIDES];
    curandGenerator_t generators[SIDES];
    void *stream;
} pair;

/* On the tests' device: cuRAND's host generators, or its GPU ones. */
pair new_pair(curandRngType_t type);
void destroy_pair(const pair *both);

/* Calls a function of both with the generator and further arguments. */
#define BOTH(both, name, ...)                                                                \
    assert_int_equal((both)->libraries[OURS]->name((both)->generators[OURS], ##__VA_ARGS__), \
                     (both)->libraries[REAL]->name((both)->generators[REAL], ##__VA_ARGS__))

/* Frees the values. */
void assert_values_agree(void *values[SIDES], gt_output output, size_t count, gt_distribution with);

/* Our buffer starts `skew` elements past a boundary. Gives the status of both. */
curandStatus_t generate_both(const pair *both, gt_output output, size_t count, gt_distribution with,
                             size_t skew);

#endif
