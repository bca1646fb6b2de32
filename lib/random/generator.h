/* A generator's private state. */
#ifndef GT_GENERATOR_H
#define GT_GENERATOR_H

#include "backend/order.h"
#include "random/loops/job.h"
#include "random/outputs/poisson_table.h"
#include "random/selector.h"

#define GT_GROUP_BYTES 16U

/* Offsets reach 2^64 words, so a position in bytes takes two parts. */
typedef struct gt_position {
    uint64_t group;
    uint32_t byte;
} gt_position;

struct gt_generator {
    gt_engine engine;
    int device;
    const gt_backend *backend;
    gt_device_info info;
    gt_kernels kernels;
    gt_gpu_code code;

    uint64_t seed;
    uint64_t offset_words;
    gt_position position;
    gt_output last_output; /* GT_OUTPUT_COUNT after seeding or seeking */

    void *stream;
    gt_order order; /* of the work that uses the memory below */

    uint32_t *state; /* the lanes, then the jump table */
    bool has_jumps;
    bool is_poised;
    uint64_t poised_chunk;
    gt_poisson_store poisson;

    bool has_override;
    gt_config override;
    const gt_selector_row *fallback;
    const gt_selector_row *tuned[GT_OUTPUT_COUNT][GT_SIZE_CLASS_COUNT];
    uint32_t max_block_size[GT_OUTPUT_COUNT][GT_VARIANTS]; /* 0 until the kernel is prepared */
};

/* A launch that is ready to go. */
typedef struct gt_plan {
    gt_launch launch;
    const void *entry;
    gt_shape shape;
    uint32_t threads; /* that have work */
} gt_plan;

/* engines.c */
void gt_describe_engine(gt_engine engine, const gt_backend *backend, gt_kernels *kernels);
gt_output gt_kernel_output(gt_output output);

/* Written during the build by jump/print_tables.c. */
extern const uint32_t *const gt_jump_tables[GT_ENGINE_COUNT];

/* config.c */
void gt_find_tuned(gt_generator *generator);
gt_status gt_plan_launch(gt_generator *generator, gt_output output, uint64_t bytes, uint64_t chunks,
                         bool is_aligned, gt_plan *plan);

/* call.c */
/* Brings the lanes to within a round before the position. */
gt_status gt_poise(gt_generator *generator, gt_position position);

#endif
