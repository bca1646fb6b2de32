/* A generator's private state. */
#ifndef GT_GENERATOR_H
#define GT_GENERATOR_H

#include "backend/order.h"
#include "backend/vector_level.h"
#include "random/loops/job.h"
#include "random/outputs/poisson_table.h"

#include <gridtune/selector.h>

#define GT_GROUP_BYTES 16U
/* On the host, the calling thread writes this much about as soon as others could be woken. */
#define GT_SHORT_CALL_BYTES ((uint64_t)16 << 10)
/* Of one output, for a model and its architecture together. Any more are not used. */
#define GT_MAX_TUNED_ROWS 32

/* Offsets reach 2^64 words, so a position in bytes takes two parts. */
typedef struct gt_position {
    uint64_t group;
    uint32_t byte;
} gt_position;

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

    bool has_override;
    gt_config override;
    const gt_selector_row *fallback;
    const gt_selector_row *tuned[GT_OUTPUT_COUNT][GT_MAX_TUNED_ROWS + 1]; /* each ends in NULL */
    uint32_t max_block_size[GT_OUTPUT_COUNT][GT_WIDTHS]; /* 0 until the kernel is prepared */
};

/* A launch that is ready to go. */
typedef struct gt_ready_launch {
    gt_launch launch;
    const void *entry;
    gt_shape shape;
    uint32_t threads; /* that have work */
} gt_ready_launch;

/* lists.c */
void gt_describe_engine(gt_engine engine, const gt_backend *backend, gt_engine_kernels *kernels);
gt_output gt_kernel_output(gt_output output);
extern const gt_job gt_blank_job;

/* Written during the build by jump/print_tables.c. */
extern const uint32_t *const gt_jump_tables[GT_ENGINE_COUNT];

/* tuned_rows.c */
const gt_selector_row *gt_selector_of(gt_engine engine);

/* config.c */
void gt_find_tuned(gt_generator *generator, const gt_selector_row *table);
gt_status gt_plan_launch(gt_generator *generator, gt_output output, uint64_t bytes, uint64_t chunks,
                         bool is_aligned, gt_ready_launch *plan);

/* host_seeding.c */
/* Takes the place of seeding every lane, for a position in this chunk. */
void gt_defer_seeding(gt_generator *generator, uint64_t chunk);
/* Seeds the lanes of the next `chunks` chunks, if that is still to do. */
gt_status gt_seed_deferred(gt_generator *generator, uint64_t chunks);

/* call.c */
/* Brings the lanes to within a round before the position. */
gt_status gt_move_lanes(gt_generator *generator, gt_position position);

#endif
