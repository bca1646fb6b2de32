/* libgridtune: random number generators whose launch shapes are tuned per architecture.
 *
 * A generator and a seed define one stream of numbers. No configuration, device or way of
 * splitting calls changes it. One thread at a time may use a generator; different generators are
 * independent. */
#ifndef GRIDTUNE_GRIDTUNE_H
#define GRIDTUNE_GRIDTUNE_H

#include <gridtune/device.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* X(enumerator, name). New entries go at the end, since the values are part of the ABI. */
#define GT_ENGINES(X)                      \
    X(GT_XORWOW, xorwow)                   \
    X(GT_MRG32K3A, mrg32k3a)               \
    X(GT_MRG31K3P, mrg31k3p)               \
    X(GT_LFSR113, lfsr113)                 \
    X(GT_MTGP32, mtgp32)                   \
    X(GT_MT19937, mt19937)                 \
    X(GT_PHILOX4_32_10, philox4_32_10)     \
    X(GT_THREEFRY2_32_20, threefry2_32_20) \
    X(GT_THREEFRY2_64_20, threefry2_64_20) \
    X(GT_THREEFRY4_32_20, threefry4_32_20) \
    X(GT_THREEFRY4_64_20, threefry4_64_20)

/* X(enumerator, name, bytes per element, the output whose kernel makes it). */
#define GT_OUTPUTS(X)                                          \
    X(GT_UNIFORM_U8, uniform_u8, 1, GT_UNIFORM_U32)            \
    X(GT_UNIFORM_U16, uniform_u16, 2, GT_UNIFORM_U32)          \
    X(GT_UNIFORM_U32, uniform_u32, 4, GT_UNIFORM_U32)          \
    X(GT_UNIFORM_U64, uniform_u64, 8, GT_UNIFORM_U32)          \
    X(GT_UNIFORM_F16, uniform_f16, 2, GT_UNIFORM_F16)          \
    X(GT_UNIFORM_F32, uniform_f32, 4, GT_UNIFORM_F32)          \
    X(GT_UNIFORM_F64, uniform_f64, 8, GT_UNIFORM_F64)          \
    X(GT_NORMAL_F16, normal_f16, 2, GT_NORMAL_F16)             \
    X(GT_NORMAL_F32, normal_f32, 4, GT_NORMAL_F32)             \
    X(GT_NORMAL_F64, normal_f64, 8, GT_NORMAL_F64)             \
    X(GT_LOG_NORMAL_F16, log_normal_f16, 2, GT_LOG_NORMAL_F16) \
    X(GT_LOG_NORMAL_F32, log_normal_f32, 4, GT_LOG_NORMAL_F32) \
    X(GT_LOG_NORMAL_F64, log_normal_f64, 8, GT_LOG_NORMAL_F64) \
    X(GT_POISSON_U32, poisson_u32, 4, GT_POISSON_U32)

#define GT_ENUMERATOR(enumerator, ...) enumerator,
typedef enum gt_engine { GT_ENGINES(GT_ENUMERATOR) GT_ENGINE_COUNT } gt_engine;
typedef enum gt_output { GT_OUTPUTS(GT_ENUMERATOR) GT_OUTPUT_COUNT } gt_output;
#undef GT_ENUMERATOR

/* These return NULL or 0 for a value that is not in the list. */
GT_API const char *gt_engine_name(gt_engine engine);
GT_API const char *gt_output_name(gt_output output);
GT_API size_t gt_output_element_bytes(gt_output output);

/* ---- Generators ---- */

typedef struct gt_generator gt_generator;

/* The new generator has seed 0, offset 0 and the device's default stream. */
GT_API gt_status gt_create(gt_generator **generator, gt_engine engine, int device);

/* Queued work still completes. NULL is accepted. */
GT_API gt_status gt_destroy(gt_generator *generator);

/* Sets the seed and returns to the offset last set. */
GT_API gt_status gt_set_seed(gt_generator *generator, uint64_t seed);

/* Moves to a position in the stream, counted in 32-bit words. */
GT_API gt_status gt_set_offset(gt_generator *generator, uint64_t offset_words);

/* Queues later calls on a hipStream_t or cudaStream_t, after the generator's earlier calls wherever
 * their order matters. The host ignores it. */
GT_API gt_status gt_set_stream(gt_generator *generator, void *stream);

/* Makes `to` continue from where `from` stands, which is quicker than seeding and seeking.
 * Both have the same engine and device; `to` keeps its own stream and override. */
GT_API gt_status gt_copy_position(gt_generator *to, gt_generator *from);

#define GT_CHECKPOINT_VERSION 1U
#define GT_NO_OUTPUT 0xffffffffU

/* Where a generator stands. It has no pointers and no padding, so its 40 bytes can be stored as
 * they are, and restored in any process, on any device and by any later release. */
typedef struct gt_checkpoint {
    uint32_t version;
    uint32_t engine; /* a gt_engine */
    uint64_t seed;
    uint64_t offset_words; /* the offset last set, to which a new seed returns */
    uint64_t group;        /* the position is 16 * group + byte bytes into the stream */
    uint32_t byte;
    uint32_t last_output; /* a gt_output, or GT_NO_OUTPUT after seeding or seeking */
} gt_checkpoint;

/* Once a call of the generator has been captured into a graph, this waits for its stream. */
GT_API gt_status gt_save_position(gt_generator *generator, gt_checkpoint *checkpoint);

/* The generator, of the same engine, then gives what the saved one would have given. */
GT_API gt_status gt_restore_position(gt_generator *generator, const gt_checkpoint *checkpoint);

/* ---- Generating ---- */

/* Each output reads only the fields that apply to it. */
typedef struct gt_distribution {
    double mean;
    double stddev;
    double lambda;
} gt_distribution;

#define GT_MAX_LAMBDA 1e9

/* Writes `count` elements to `out`, which is memory of the generator's device aligned to one
 * element. A GPU call is asynchronous. It may be captured into a graph, but for the twisters, and
 * each replay continues the stream. A NULL distribution means mean 0, stddev 1, lambda 1. */
GT_API gt_status gt_generate(gt_generator *generator, gt_output output, void *out, size_t count,
                             const gt_distribution *distribution);

/* The bits of an IEEE 754 binary16 value. */
typedef uint16_t gt_f16;

GT_API gt_status gt_generate_uniform_u8(gt_generator *generator, uint8_t *out, size_t count);
GT_API gt_status gt_generate_uniform_u16(gt_generator *generator, uint16_t *out, size_t count);
GT_API gt_status gt_generate_uniform_u32(gt_generator *generator, uint32_t *out, size_t count);
GT_API gt_status gt_generate_uniform_u64(gt_generator *generator, uint64_t *out, size_t count);
GT_API gt_status gt_generate_uniform_f16(gt_generator *generator, gt_f16 *out, size_t count);
GT_API gt_status gt_generate_uniform_f32(gt_generator *generator, float *out, size_t count);
GT_API gt_status gt_generate_uniform_f64(gt_generator *generator, double *out, size_t count);
GT_API gt_status gt_generate_normal_f16(gt_generator *generator, gt_f16 *out, size_t count,
                                        float mean, float stddev);
GT_API gt_status gt_generate_normal_f32(gt_generator *generator, float *out, size_t count,
                                        float mean, float stddev);
GT_API gt_status gt_generate_normal_f64(gt_generator *generator, double *out, size_t count,
                                        double mean, double stddev);
GT_API gt_status gt_generate_log_normal_f16(gt_generator *generator, gt_f16 *out, size_t count,
                                            float mean, float stddev);
GT_API gt_status gt_generate_log_normal_f32(gt_generator *generator, float *out, size_t count,
                                            float mean, float stddev);
GT_API gt_status gt_generate_log_normal_f64(gt_generator *generator, double *out, size_t count,
                                            double mean, double stddev);
GT_API gt_status gt_generate_poisson_u32(gt_generator *generator, uint32_t *out, size_t count,
                                         double lambda);

/* ---- Launch configurations ---- */

#define GT_BLOCK_SIZE_STEP 64
#define GT_MAX_BLOCK_SIZE 1024
#define GT_MAX_GRID_SIZE 2147483647

typedef struct gt_config {
    uint32_t block_size; /* threads: a multiple of GT_BLOCK_SIZE_STEP */
    uint32_t grid_size;  /* blocks; those that would have no work are not launched */
    bool per_cu;         /* grid_size is per compute unit */
    uint32_t substreams; /* per thread: 1, 2 or 4, or 0 for the generator's usual number */
} gt_config;

/* A call's size class follows from the bytes it writes. */
typedef enum gt_size_class {
    GT_SIZE_SMALL,
    GT_SIZE_MEDIUM,
    GT_SIZE_LARGE,
    GT_SIZE_CLASS_COUNT
} gt_size_class;

typedef enum gt_config_source {
    GT_CONFIG_DEFAULT,
    GT_CONFIG_TUNED,
    GT_CONFIG_OVERRIDE
} gt_config_source;

/* What a call will do. Calls with equal block_size, blocks and substreams are the same launch. */
typedef struct gt_launch {
    gt_config config;
    gt_config_source source;
    gt_size_class size_class;
    uint32_t blocks;         /* launched, once per_cu and the amount of work are accounted for */
    uint32_t substreams;     /* per thread, raised to what the output needs; 0 if not applicable */
    uint32_t max_block_size; /* the limit of this kernel on this device */
} gt_launch;

/* Fails with GT_ERROR_CONFIG if an override exceeds this output's kernel, as the call would. */
GT_API gt_status gt_get_launch(gt_generator *generator, gt_output output, size_t count,
                               gt_launch *launch);

/* Overrides the configuration of every later call. NULL removes the override. */
GT_API gt_status gt_set_config(gt_generator *generator, const gt_config *config);

#ifdef __cplusplus
}
#endif

#endif
