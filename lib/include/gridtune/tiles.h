/* What the functions made by define_transform.h and define_adjacent_difference.h call in the
 * library. Of this header, callers need only gt_side and gt_scratch. */
#ifndef GRIDTUNE_TILES_H
#define GRIDTUNE_TILES_H

#include <gridtune/device.h>
#include <gridtune/kernel/gpu_code.h>

#include <stdbool.h>

#ifdef __cplusplus
#define GT_C_LINKAGE extern "C"
extern "C" {
#else
#define GT_C_LINKAGE
#endif

typedef enum gt_side {
    GT_LEFT, /* out[i] = op(in[i], in[i - 1]), and the first element is copied */
    GT_RIGHT /* out[i] = op(in[i], in[i + 1]), and the last element is copied */
} gt_side;

/* Device memory that a call in place may use until it has run. Any size works, and more than
 * GT_SCRATCH_BYTES gains little. */
typedef struct gt_scratch {
    void *memory;
    size_t bytes;
} gt_scratch;

#define GT_SCRATCH_BYTES ((size_t)1 << 20)

/* Elements per launch. */
#define GT_MAX_SIZE_LIMIT ((uint32_t)1 << 30)

typedef struct gt_tile_config {
    uint32_t block_size;
    uint32_t items;
    uint32_t load;
    uint32_t store;
    uint32_t size_limit;
    const void *gpu_kernel; /* that was compiled for these; NULL unless a GPU compiler made it */
} gt_tile_config;

typedef struct gt_tile_buffer {
    const void *memory;
    uint32_t element_bytes;
    uint32_t alignment;
} gt_tile_buffer;

typedef struct gt_tile_call {
    gt_tile_config (*choose)(const gt_device_info *device, size_t count);
    const void *host_kernel;
    const void *host_edge_kernel; /* this and the next are NULL for a transform */
    const void *gpu_edge_kernel;
    gt_tile_buffer out;
    gt_tile_buffer in[2]; /* the same twice, if there is one */
    size_t count;
    gt_side side;
    const gt_scratch *scratch;
    gt_gpu_code *code;
} gt_tile_call;

GT_API gt_status gt_run_tiles(int device, const gt_tile_call *call, void *stream);

#ifdef __cplusplus
}
#endif

#endif
