/* cuRAND's generating functions by output, for whichever library a table of them comes from. */
#ifndef GT_PEERS_CURAND_CALLS_H
#define GT_PEERS_CURAND_CALLS_H

#include "curand/real.h"

#include <gridtune/gridtune.h>

/* The functions that the program was linked with, which may be the drop-in's. */
static inline const gt_curand_functions *linked_curand(void)
{
#define LINKED(name, ...) name,
    static const gt_curand_functions linked = {GT_PASSED_ON(LINKED) GT_SERVED(LINKED)};
#undef LINKED
    return &linked;
}

/* CURAND_STATUS_TYPE_ERROR for an output that the generator lacks. */
static inline curandStatus_t call_curand(const gt_curand_functions *library,
                                         curandGenerator_t generator, gt_output output, void *out,
                                         size_t count, gt_distribution with)
{
    switch (output) {
    case GT_UNIFORM_U32:
        return library->curandGenerate(generator, out, count);
    case GT_UNIFORM_U64:
        return library->curandGenerateLongLong(generator, out, count);
    case GT_UNIFORM_F32:
        return library->curandGenerateUniform(generator, out, count);
    case GT_UNIFORM_F64:
        return library->curandGenerateUniformDouble(generator, out, count);
    case GT_NORMAL_F32:
        return library->curandGenerateNormal(generator, out, count, (float)with.mean,
                                             (float)with.stddev);
    case GT_NORMAL_F64:
        return library->curandGenerateNormalDouble(generator, out, count, with.mean, with.stddev);
    case GT_LOG_NORMAL_F32:
        return library->curandGenerateLogNormal(generator, out, count, (float)with.mean,
                                                (float)with.stddev);
    case GT_LOG_NORMAL_F64:
        return library->curandGenerateLogNormalDouble(generator, out, count, with.mean,
                                                      with.stddev);
    case GT_POISSON_U32:
        return library->curandGeneratePoisson(generator, out, count, with.lambda);
    default:
        return CURAND_STATUS_TYPE_ERROR;
    }
}

#endif
