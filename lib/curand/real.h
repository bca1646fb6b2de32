/* NVIDIA's own library, to which everything goes that the drop-in does not serve. */
#ifndef GT_CURAND_REAL_H
#define GT_CURAND_REAL_H

#pragma GCC visibility push(default)
#include <curand.h>
#pragma GCC visibility pop

/* X(name, parameters, arguments) for the functions that need nothing of ours. */
#define GT_PASSED_ON(X)                                                                         \
    X(curandGetVersion, (int *version), (version))                                              \
    X(curandGetProperty, (libraryPropertyType type, int *value), (type, value))                 \
    X(curandSetQuasiRandomGeneratorDimensions,                                                  \
      (curandGenerator_t generator, unsigned num_dimensions), (generator, num_dimensions))      \
    X(curandGenerateLongLong,                                                                   \
      (curandGenerator_t generator, unsigned long long *outputPtr, size_t num),                 \
      (generator, outputPtr, num))                                                              \
    X(curandCreatePoissonDistribution,                                                          \
      (double lambda, curandDiscreteDistribution_t *discrete_distribution),                     \
      (lambda, discrete_distribution))                                                          \
    X(curandDestroyDistribution, (curandDiscreteDistribution_t discrete_distribution),          \
      (discrete_distribution))                                                                  \
    X(curandGetDirectionVectors32,                                                              \
      (curandDirectionVectors32_t * vectors[], curandDirectionVectorSet_t set), (vectors, set)) \
    X(curandGetDirectionVectors64,                                                              \
      (curandDirectionVectors64_t * vectors[], curandDirectionVectorSet_t set), (vectors, set)) \
    X(curandGetScrambleConstants32, (unsigned **constants), (constants))                        \
    X(curandGetScrambleConstants64, (unsigned long long **constants), (constants))

#define GT_SERVED(X)                      \
    X(curandCreateGenerator)              \
    X(curandCreateGeneratorHost)          \
    X(curandDestroyGenerator)             \
    X(curandSetStream)                    \
    X(curandSetPseudoRandomGeneratorSeed) \
    X(curandSetGeneratorOffset)           \
    X(curandSetGeneratorOrdering)         \
    X(curandGenerateSeeds)                \
    X(curandGenerate)                     \
    X(curandGenerateUniform)              \
    X(curandGenerateUniformDouble)        \
    X(curandGenerateNormal)               \
    X(curandGenerateNormalDouble)         \
    X(curandGenerateLogNormal)            \
    X(curandGenerateLogNormalDouble)      \
    X(curandGeneratePoisson)              \
    X(curandGeneratePoissonMethod)

typedef struct gt_curand_functions {
#define GT_MEMBER(name, ...) __typeof__(name) *(name);
    GT_PASSED_ON(GT_MEMBER)
    GT_SERVED(GT_MEMBER)
#undef GT_MEMBER
} gt_curand_functions;

/* Loads the library on first use. The members are NULL if it cannot be found. */
const gt_curand_functions *gt_real_curand(void);

#define GT_CALL_REAL(name, arguments)                          \
    (gt_real_curand()->name ? gt_real_curand()->name arguments \
                            : CURAND_STATUS_INITIALIZATION_FAILED)

#endif
