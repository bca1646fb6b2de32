/* The generators that run on our kernels.
 *
 * A program's handle is always cuRAND's own, and cuRAND hears of every setting. It thus decides
 * which settings are valid, and can take a generator over at any time. */
#ifndef GT_CURAND_SERVED_H
#define GT_CURAND_SERVED_H

#include "curand/real.h"
#include "random/generator.h"

typedef struct gt_served {
    curandGenerator_t handle;
    gt_engine engine;
    bool is_on_host;
    curandOrdering_t ordering;
    uint64_t seed;
    uint64_t first_offset;
    void *stream;
    gt_generator *generator; /* made on the device that is current when it is first needed */
} gt_served;

/* Does nothing for a type that has no kernels of ours. */
void gt_serve(curandGenerator_t handle, curandRngType_t type, bool is_on_host);
/* NULL if the generator is cuRAND's. */
gt_served *gt_find_served(curandGenerator_t handle);
void gt_stop_serving(gt_served *served);

/* Leaves the generator to cuRAND for good, at the offset that it has reached. */
void gt_hand_over(gt_served *served);

/* The generator, ready to run. NULL if it is cuRAND's, as it becomes if its ordering is not the
 * default's, or if our kernels cannot run on its device. */
gt_generator *gt_generator_for(curandGenerator_t handle);

#endif
