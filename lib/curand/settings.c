/* cuRAND's functions that make, set up and destroy a generator, and those that are only passed on.
 */
#include "curand/served.h"
#include "random/turns.h"

#define PASS_ON(name, parameters, arguments)  \
    curandStatus_t name parameters            \
    {                                         \
        return GT_CALL_REAL(name, arguments); \
    }
GT_PASSED_ON(PASS_ON)

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t rng_type)
{
    const curandStatus_t status = GT_CALL_REAL(curandCreateGenerator, (generator, rng_type));
    if (status == CURAND_STATUS_SUCCESS) {
        gt_serve(*generator, rng_type, false);
    }
    return status;
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t rng_type)
{
    const curandStatus_t status = GT_CALL_REAL(curandCreateGeneratorHost, (generator, rng_type));
    if (status == CURAND_STATUS_SUCCESS) {
        gt_serve(*generator, rng_type, true);
    }
    return status;
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator)
{
    gt_served *served = gt_find_served(generator);
    if (served) {
        gt_stop_serving(served);
    }
    return GT_CALL_REAL(curandDestroyGenerator, (generator));
}

/* The generator, if it is served and cuRAND has accepted a setting for it. */
static gt_served *to_set(curandGenerator_t handle, curandStatus_t status)
{
    return status == CURAND_STATUS_SUCCESS ? gt_find_served(handle) : NULL;
}

/* This does not rewind: the lanes start again from the offset that earlier calls have reached. */
static void seed_again(const gt_served *served)
{
    if (served->generator) {
        served->generator->seed = served->seed;
        served->generator->has_state = false;
    }
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream)
{
    const curandStatus_t status = GT_CALL_REAL(curandSetStream, (generator, stream));
    gt_served *served = to_set(generator, status);
    if (served) {
        served->stream = stream;
        if (served->generator) {
            served->generator->stream = stream;
        }
    }
    return status;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed)
{
    const curandStatus_t status =
        GT_CALL_REAL(curandSetPseudoRandomGeneratorSeed, (generator, seed));
    gt_served *served = to_set(generator, status);
    if (served && served->seed != seed) {
        served->seed = seed;
        seed_again(served);
    }
    return status;
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t order)
{
    const curandStatus_t status = GT_CALL_REAL(curandSetGeneratorOrdering, (generator, order));
    gt_served *served = to_set(generator, status);
    if (served && served->ordering != order) {
        served->ordering = order;
        seed_again(served);
    }
    return status;
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset)
{
    const curandStatus_t status = GT_CALL_REAL(curandSetGeneratorOffset, (generator, offset));
    gt_served *served = to_set(generator, status);
    if (served) {
        served->first_offset = offset;
        if (served->generator) {
            gt_set_turn_offset(served->generator, offset);
        }
    }
    return status;
}
