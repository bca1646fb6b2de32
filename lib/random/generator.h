/* A generator's private state. */
#ifndef GT_GENERATOR_H
#define GT_GENERATOR_H

#include "backend/order.h"
#include "backend/vector_level.h"
#include "random/outputs/poisson_table.h"
#include "random/position.h"

#include <gridtune/selector.h>

/* On the host, the calling thread writes this much about as soon as others could be woken. */
#define GT_SHORT_CALL_BYTES ((uint64_t)16 << 10)
/* Of one output, for a model and its architecture together. Any more are not used. */
#define GT_MAX_TUNED_ROWS 32

/* The generators in cuRAND's layout. They are no part of the public list, since they lack some
 * outputs and move by cuRAND's rules. X(enumerator, name). */
#define GT_CURAND_ENGINES(X)           \
    X(GT_CURAND_XORWOW, curand_xorwow) \
    X(GT_CURAND_PHILOX4_32_10, curand_philox4_32_10)
#define GT_ALL_ENGINES(X) GT_ENGINES(X) GT_CURAND_ENGINES(X)

/* These continue the values of gt_engine. */
#define GT_ENUMERATOR(enumerator, name) enumerator,
enum {
    GT_LAST_OWN_ENGINE = GT_ENGINE_COUNT - 1,
    GT_CURAND_ENGINES(GT_ENUMERATOR) GT_ALL_ENGINE_COUNT
};
#undef GT_ENUMERATOR

typedef struct gt_chunk_range {
    uint64_t first;
    uint64_t end;
} gt_chunk_range;

struct gt_generator {
    gt_engine engine;
    int device;
    const gt_backend *backend;
    gt_device_info info;
    gt_engine_kernels kernels;
    gt_gpu_code code;
    gt_vector_level vector_level;

    uint64_t seed;
    uint64_t offset_words;
    gt_position position;
    gt_output last_output; /* GT_OUTPUT_COUNT after seeding or seeking */

    void *stream;
    gt_order order; /* of the work that uses the memory below */

    uint32_t *state; /* the lanes, then the jump table */
    bool has_jumps;
    bool has_state;
    uint64_t state_chunk;
    gt_chunk_range unseeded; /* on the host, the chunks whose lanes no launch has needed yet */
    gt_poisson_store poisson;
    uint32_t turn_values_taken; /* in cuRAND's layout, where state_chunk has the next turn */

    /* From the first call that is captured into a graph, this holds the position. */
    struct gt_cursor *cursor;
    uint32_t *earlier_state; /* which work from before the capture may still use */
    struct gt_kept_table *kept_tables;
    gt_order captured_order; /* of the calls in one capture, which may span several streams */
    uint64_t capture_number;

    bool has_override;
    gt_config override;
    const gt_selector_row *fallback;
    const gt_selector_row *tuned[GT_OUTPUT_COUNT][GT_MAX_TUNED_ROWS + 1]; /* each ends in NULL */
    uint32_t max_block_size[GT_OUTPUT_COUNT][GT_INDIRECT + 1]; /* 0 until the kernel is prepared */
};

/* A launch that is ready to go. */
typedef struct gt_ready_launch {
    gt_launch launch;
    const void *entry;
    gt_shape shape;
    uint32_t threads;  /* that have work */
    uint32_t segments; /* these two as in gt_turn_job */
    uint32_t block_lanes;
    bool is_aligned;
} gt_ready_launch;

static inline uint32_t *gt_jumps_of(const gt_generator *generator)
{
    return generator->state + generator->kernels.state_bytes / sizeof(uint32_t);
}

static inline size_t gt_state_allocation_bytes(const gt_engine_kernels *kernels)
{
    return kernels->state_bytes + sizeof(uint32_t) * kernels->jump_words;
}

/* generator.c */
gt_status gt_create_any(gt_generator **generator, gt_engine engine, int device);

/* lists.c */
const char *gt_any_engine_name(gt_engine engine);
void gt_describe_engine(gt_engine engine, const gt_backend *backend, gt_engine_kernels *kernels);
gt_output gt_kernel_output(gt_output output);
extern const gt_job gt_blank_job;

/* Fills in what does not depend on the position. */
static inline void gt_finish_job(const gt_generator *generator, gt_output output,
                                 const gt_ready_launch *plan, gt_job *job)
{
    job->vector_level = generator->vector_level;
    job->seed = generator->seed;
    job->state = generator->state;
    job->threads = plan->threads;
    job->one = 1;
    job->output = gt_kernel_output(output);
}

/* Written during the build by jump/print_tables.c. */
extern const uint32_t *const gt_jump_tables[GT_ALL_ENGINE_COUNT];

/* tuned_rows.c */
const gt_selector_row *gt_selector_of(gt_engine engine);

/* config.c */
void gt_find_tuned(gt_generator *generator, const gt_selector_row *table);
gt_status gt_plan_launch(gt_generator *generator, gt_output output, uint64_t bytes, uint64_t chunks,
                         bool is_aligned, gt_ready_launch *plan);
/* For the indirect kernel, and a call that starts at most so many chunks. */
gt_status gt_plan_indirect_launch(gt_generator *generator, gt_output output, uint64_t bytes,
                                  uint64_t chunks, gt_ready_launch *plan);

/* host_seeding.c */
/* Takes the place of seeding every lane, for a position in this chunk. */
void gt_defer_seeding(gt_generator *generator, uint64_t chunk);
/* Seeds the lanes of the next `chunks` chunks, if that is still to do. */
gt_status gt_seed_deferred(gt_generator *generator, uint64_t chunks);

/* call.c */
gt_status gt_seed_lanes(gt_generator *generator, uint64_t round, uint32_t lanes_ahead);
/* Brings the lanes to the position's chunk, or to at most `slack_chunks` before it. */
gt_status gt_move_lanes(gt_generator *generator, gt_position position, uint32_t slack_chunks);
void gt_set_scale(gt_job *job, gt_output output, const gt_distribution *distribution);

#endif
