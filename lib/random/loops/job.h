/* What the library and a generator's kernels agree on.
 *
 * A stream is a sequence of chunks of equal length. Chunk c comes from lane c mod L, and L
 * consecutive chunks make a round. A generator with state keeps one state per lane, all of them
 * positioned at some chunk; a launch starts there, and leaves them positioned at the chunk that
 * holds the first byte it did not write. A chunk that is written in part is therefore made again.
 */
#ifndef GT_LOOPS_JOB_H
#define GT_LOOPS_JOB_H

#include "backend/backend.h"

#include <gridtune/gridtune.h>
#include <gridtune/kernel/poisson.h>
#include <gridtune/kernel/threads.h>

/* Chunks and rounds are counted from the launch's first chunk. */
typedef struct gt_job {
    unsigned char *out; /* where byte `begin` goes */
    uint64_t begin; /* the bytes that are written, counted from the origin: the start of chunk 0 */
    uint64_t end;
    uint64_t seed;
    uint64_t first_chunk; /* in the stream */
    uint32_t *state;
    uint32_t first_whole_round; /* rounds from this one up to `rounds` are written whole */
    uint32_t rounds;            /* that every lane completes */
    uint32_t last_completed;    /* lanes that complete one more */
    uint32_t last_started;      /* lanes that start one more */
    uint32_t threads;           /* that have work */
    uint32_t one;               /* 1, where no compiler can see it */
    gt_output output;

    float mean_f32; /* for log-normals, in the unit of their exponential function */
    float stddev_f32;
    uint32_t vector_level; /* on the host, a gt_vector_level */
    double mean_f64;
    double stddev_f64;
    gt_poisson poisson;
} gt_job;

GT_INLINE unsigned char *gt_address(const gt_job *job, uint64_t offset)
{
    return job->out + (ptrdiff_t)(offset - job->begin);
}

/* The low bits of the address that the origin would have. */
GT_INLINE uint32_t gt_origin_bits(const gt_job *job)
{
    return (uint32_t)((uintptr_t)job->out - job->begin);
}

/* Whether a GPU's teams fill whole sectors. Only then do streaming stores suit: a sector that
 * leaves the cache half written costs a read as well. */
GT_INLINE bool gt_is_aligned(const gt_job *job)
{
    return gt_origin_bits(job) % 32 == 0;
}

typedef struct gt_output_kernel {
    const void *entry;
    uint32_t threads_per_chunk;
    uint32_t table_bytes; /* of shared memory per block */
} gt_output_kernel;

/* Substreams per thread are 1 << width. */
#define GT_WIDTHS 3
/* After the widths comes the kernel whose argument is a gt_job_address. */
#define GT_INDIRECT GT_WIDTHS

typedef struct gt_job_address {
    const gt_job *job; /* in the device's memory */
} gt_job_address;

typedef struct gt_seeding {
    const gt_backend *backend;
    void *stream;
    uint32_t *state;
    uint64_t seed;
    uint64_t round;
    const uint32_t *jumps; /* the generator's jump table, in the device's memory */
    uint32_t lanes_ahead;  /* in cuRAND's layout: so many have had their turn of the round */

    /* Where lanes are seeded in parts. */
    uint32_t first_lane;
    uint32_t lanes;
    uint32_t vector_level;
    uint32_t *kept; /* room as large as the jump table, for one part to leave things to the next */
    bool continues; /* the last part ended where this one starts, in the same round */
} gt_seeding;

/* One generator on one backend. */
typedef struct gt_engine_kernels {
    uint32_t chunk_words;
    uint32_t lanes;
    bool has_substreams;
    uint32_t shared_bytes_per_thread;
    uint32_t stage_bytes_per_thread; /* of further shared memory, for a misaligned buffer */
    /* A width that an output lacks has no entry. Generators without substreams use the first. */
    gt_output_kernel kernels[GT_OUTPUT_COUNT][GT_INDIRECT + 1];

    /* For generators in cuRAND's layout; see turn_job.h. An output that they lack has no words. */
    uint32_t turn_words[GT_OUTPUT_COUNT];
    uint32_t least_segment_words;
    bool seeding_renumbers; /* the lanes, so that the next turn is lane 0's */

    /* The rest is for generators with state. */
    size_t state_bytes;
    /* Positions every lane at a round, or on the host a part of them. */
    gt_status (*seed)(const gt_seeding *seeding);
    uint32_t lanes_seeded_together; /* a part is a multiple of this; 0 if there are no parts */
    /* Up to this round, starting at 0 and discarding is quicker than `seed` jumping there. */
    uint64_t rounds_to_discard;
    /* The jump table does not depend on the seed, so it is computed during the build. */
    uint32_t jump_words;
    void (*compute_jumps)(uint32_t *jumps);
} gt_engine_kernels;

static inline bool gt_takes_turns(const gt_engine_kernels *kernels)
{
    return kernels->least_segment_words > 0;
}

static inline uint32_t gt_chunk_words(const gt_engine_kernels *kernels, gt_output output)
{
    return kernels->turn_words[output] > 0 ? kernels->turn_words[output] : kernels->chunk_words;
}

#define GT_JOIN_TOKENS(a, b, c) a##b##c
#define GT_JOIN(a, b, c) GT_JOIN_TOKENS(a, b, c)
#define GT_NAMED_FOR_BACKEND(name) GT_FOR_BACKEND(name)

/* The head of the function that each generator's file exports: gt_<GT_NAME>_describe_<backend>. */
#define GT_DESCRIBE(kernels)                                                                  \
    GT_EXPORT void GT_NAMED_FOR_BACKEND(GT_JOIN(gt_, GT_NAME, _describe))(gt_engine_kernels * \
                                                                          (kernels))

#endif
