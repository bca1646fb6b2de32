/* The levels of vector instructions that the host's kernels are compiled for. Every level gives the
 * same bits. A job names its level, so that tests and benchmarks can run the narrower ones too. */
#ifndef GT_BACKEND_VECTOR_LEVEL_H
#define GT_BACKEND_VECTOR_LEVEL_H

/* A processor that has a level has those before it. */
typedef enum gt_vector_level { GT_PORTABLE, GT_AVX2, GT_AVX512 } gt_vector_level;

#ifdef __x86_64__

#define GT_TARGET_AVX2 __attribute__((target("avx2,fma")))
#define GT_TARGET_AVX512 __attribute__((target("avx2,fma,avx512f,avx512vl,avx512bw,avx512dq")))

static inline gt_vector_level gt_widest_vector_level(void)
{
    __builtin_cpu_init(); /* the caller may be a constructor */
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) {
        return GT_PORTABLE;
    }
    return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                   __builtin_cpu_supports("avx512dq")
               ? GT_AVX512
               : GT_AVX2;
}

/* Defines `name`, an array of functions indexed by level, each of which runs the statement. The
 * statement sees its `level` as a constant, and what it inlines is compiled for that level. */
#define GT_AT_EACH_LEVEL(name, parameters, statement)                              \
    GT_AT_LEVEL(, name##_portable, GT_PORTABLE, parameters, statement)             \
    GT_AT_LEVEL(GT_TARGET_AVX2, name##_avx2, GT_AVX2, parameters, statement)       \
    GT_AT_LEVEL(GT_TARGET_AVX512, name##_avx512, GT_AVX512, parameters, statement) \
    static __typeof__(name##_portable) *const name[] = {name##_portable, name##_avx2, name##_avx512}

#else

static inline gt_vector_level gt_widest_vector_level(void)
{
    return GT_PORTABLE;
}

#define GT_AT_EACH_LEVEL(name, parameters, statement)                  \
    GT_AT_LEVEL(, name##_portable, GT_PORTABLE, parameters, statement) \
    static __typeof__(name##_portable) *const name[] = {name##_portable}

#endif

#define GT_AT_LEVEL(target, function, which, parameters, statement) \
    target static void function parameters                          \
    {                                                               \
        const gt_vector_level level = (which);                      \
        (void)level;                                                \
        statement;                                                  \
    }

#endif
