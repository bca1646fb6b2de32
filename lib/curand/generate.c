/* cuRAND's functions that run kernels. */
#include "curand/served.h"
#include "random/turns.h"

#define MAX_LAMBDA 400000

static curandStatus_t status_of(gt_status status)
{
    if (status == GT_OK) {
        return CURAND_STATUS_SUCCESS;
    }
    return status == GT_ERROR_OUT_OF_MEMORY ? CURAND_STATUS_ALLOCATION_FAILED
                                            : CURAND_STATUS_LAUNCH_FAILURE;
}

static gt_status seed_between_waits(gt_generator *generator)
{
    const gt_backend *backend = generator->backend;
    GT_TRY(backend->refuse_capture(generator->stream));
    GT_TRY(backend->wait_device());
    generator->has_state = false;
    GT_TRY(gt_seed_turns(generator));
    return backend->wait_stream(generator->stream);
}

/* cuRAND waits for the whole device here, so programs may change streams around it. */
static gt_status seed_now(gt_generator *generator)
{
    gt_scope scope;
    GT_TRY(gt_scope_enter(&scope, generator->device));
    return gt_scope_leave(&scope, seed_between_waits(generator));
}

static curandStatus_t generate(gt_generator *generator, gt_output output, void *out, size_t count,
                               gt_distribution distribution)
{
    if (count == 0) {
        return CURAND_STATUS_SUCCESS;
    }
    if (count % gt_turn_multiple(&generator->kernels, output) != 0) {
        return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    }
    if (output == GT_POISSON_U32 &&
        (distribution.lambda <= 0 || distribution.lambda > MAX_LAMBDA)) {
        return CURAND_STATUS_OUT_OF_RANGE;
    }
    const gt_status status = generator->has_state ? GT_OK : seed_now(generator);
    return status_of(status != GT_OK ? status
                                     : gt_take_turns(generator, output, out, count, &distribution));
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator)
{
    gt_generator *ours = gt_generator_for(generator);
    return ours ? status_of(seed_now(ours)) : GT_CALL_REAL(curandGenerateSeeds, (generator));
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned *outputPtr, size_t num)
{
    gt_generator *ours = gt_generator_for(generator);
    return ours ? generate(ours, GT_UNIFORM_U32, outputPtr, num, (gt_distribution){0})
                : GT_CALL_REAL(curandGenerate, (generator, outputPtr, num));
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float *outputPtr, size_t num)
{
    gt_generator *ours = gt_generator_for(generator);
    return ours ? generate(ours, GT_UNIFORM_F32, outputPtr, num, (gt_distribution){0})
                : GT_CALL_REAL(curandGenerateUniform, (generator, outputPtr, num));
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double *outputPtr,
                                           size_t num)
{
    gt_generator *ours = gt_generator_for(generator);
    return ours ? generate(ours, GT_UNIFORM_F64, outputPtr, num, (gt_distribution){0})
                : GT_CALL_REAL(curandGenerateUniformDouble, (generator, outputPtr, num));
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float *outputPtr, size_t n,
                                    float mean, float stddev)
{
    gt_generator *ours = gt_generator_for(generator);
    return ours ? generate(ours, GT_NORMAL_F32, outputPtr, n, (gt_distribution){mean, stddev, 0})
                : GT_CALL_REAL(curandGenerateNormal, (generator, outputPtr, n, mean, stddev));
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double *outputPtr, size_t n,
                                          double mean, double stddev)
{
    gt_generator *ours = gt_generator_for(generator);
    return ours ? generate(ours, GT_NORMAL_F64, outputPtr, n, (gt_distribution){mean, stddev, 0})
                : GT_CALL_REAL(curandGenerateNormalDouble, (generator, outputPtr, n, mean, stddev));
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float *outputPtr, size_t n,
                                       float mean, float stddev)
{
    gt_generator *ours = gt_generator_for(generator);
    return ours
               ? generate(ours, GT_LOG_NORMAL_F32, outputPtr, n, (gt_distribution){mean, stddev, 0})
               : GT_CALL_REAL(curandGenerateLogNormal, (generator, outputPtr, n, mean, stddev));
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double *outputPtr,
                                             size_t n, double mean, double stddev)
{
    gt_generator *ours = gt_generator_for(generator);
    return ours
               ? generate(ours, GT_LOG_NORMAL_F64, outputPtr, n, (gt_distribution){mean, stddev, 0})
               : GT_CALL_REAL(curandGenerateLogNormalDouble,
                              (generator, outputPtr, n, mean, stddev));
}

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned *outputPtr, size_t n,
                                     double lambda)
{
    gt_generator *ours = gt_generator_for(generator);
    return ours ? generate(ours, GT_POISSON_U32, outputPtr, n, (gt_distribution){.lambda = lambda})
                : GT_CALL_REAL(curandGeneratePoisson, (generator, outputPtr, n, lambda));
}

/* NVIDIA marks this one as internal. cuRAND cannot continue from our lanes, and starting from the
 * offset could repeat numbers, so once they have a state the method is ignored. */
curandStatus_t curandGeneratePoissonMethod(curandGenerator_t generator, unsigned *outputPtr,
                                           size_t n, double lambda, curandMethod_t method)
{
    gt_served *served = gt_find_served(generator);
    if (served && served->generator && served->generator->has_state) {
        return curandGeneratePoisson(generator, outputPtr, n, lambda);
    }
    if (served) {
        gt_hand_over(served);
    }
    return GT_CALL_REAL(curandGeneratePoissonMethod, (generator, outputPtr, n, lambda, method));
}
