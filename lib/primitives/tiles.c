/* Checks a transform or an adjacent difference, and splits it into launches. */
#include "primitives/buffer.h"
#include "primitives/launch.h"

#include <gridtune/gridtune.h>
#include <gridtune/kernel/tile.h>

#define MAX_ITEMS 1024U
/* What every GPU gives a block without being asked. */
#define MAX_SHARED_BYTES (48U << 10)
#define CACHE_LINE_BYTES 128U

typedef struct plan {
    const gt_backend *backend;
    const gt_tile_call *call;
    const void *kernel;
    const void *edge_kernel;
    gt_tile_config config;
    uint32_t shared_bytes;
    void *edges;
    size_t max_edges;
    void *stream;
} plan;

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool overlap(const void *a, size_t a_bytes, const void *b, size_t b_bytes)
{
    return (uintptr_t)a < (uintptr_t)b + b_bytes && (uintptr_t)b < (uintptr_t)a + a_bytes;
}

static bool needs_edges(const gt_tile_call *call)
{
    return call->host_edge_kernel && call->out.memory == call->in[0].memory;
}

static gt_status check(const gt_tile_call *call)
{
    if (!call || !call->code || (call->side != GT_LEFT && call->side != GT_RIGHT)) {
        return GT_ERROR_ARGUMENT;
    }
    const gt_tile_buffer out = call->out;
    const size_t out_bytes = call->count * out.element_bytes;
    GT_TRY(gt_check_buffer(out, call->count));
    for (const gt_tile_buffer *in = call->in; in < call->in + 2; ++in) {
        GT_TRY(gt_check_buffer(*in, call->count));
        const bool is_same = in->memory == out.memory && in->element_bytes == out.element_bytes;
        if (!is_same &&
            overlap(out.memory, out_bytes, in->memory, call->count * in->element_bytes)) {
            return GT_ERROR_OVERLAP;
        }
    }
    const gt_scratch *scratch = call->scratch;
    if (scratch && needs_edges(call) && call->count > 0) {
        GT_TRY(
            gt_check_buffer((gt_tile_buffer){scratch->memory, 1, out.alignment}, scratch->bytes));
        if (overlap(out.memory, out_bytes, scratch->memory, scratch->bytes)) {
            return GT_ERROR_OVERLAP;
        }
    }
    return GT_OK;
}

static gt_status configure(plan *self)
{
    const gt_tile_call *call = self->call;
    const gt_tile_config config = self->config;
    const size_t widest = gt_max_u32(
        call->out.element_bytes, gt_max_u32(call->in[0].element_bytes, call->in[1].element_bytes));
    const size_t length = (size_t)config.block_size * config.items;
    const bool exchanges = config.load != config.store || config.load == GT_TRANSPOSED;
    const size_t shared_bytes =
        exchanges && self->backend->is_gpu ? (length + length / 32) * widest : 0;
    if (length == 0 || config.block_size > GT_MAX_BLOCK_SIZE || config.items > MAX_ITEMS ||
        config.load > GT_TRANSPOSED || config.store > GT_TRANSPOSED || config.size_limit == 0 ||
        config.size_limit > GT_MAX_SIZE_LIMIT || shared_bytes > MAX_SHARED_BYTES) {
        return GT_ERROR_CONFIG;
    }
    self->shared_bytes = (uint32_t)shared_bytes;
    self->kernel = self->backend->is_gpu ? config.gpu_kernel : call->host_kernel;
    self->edge_kernel = self->backend->is_gpu ? call->gpu_edge_kernel : call->host_edge_kernel;
    return self->kernel ? GT_OK : GT_ERROR_NO_KERNEL;
}

static const void *element_at(gt_tile_buffer buffer, size_t index)
{
    return (const unsigned char *)buffer.memory + index * buffer.element_bytes;
}

static gt_tile_job job_of(const plan *self, size_t first, size_t count)
{
    const gt_tile_call *call = self->call;
    const gt_tile_config config = self->config;
    const uint32_t length = config.block_size * config.items;
    gt_tile_job job = {
        .out = (void *)element_at(call->out, first),
        .in = {element_at(call->in[0], first), element_at(call->in[1], first)},
        .count = (uint32_t)count,
        .short_length = length,
        .tiling = {config.items, config.load, config.store},
        .is_right = call->side == GT_RIGHT,
        .is_in_place = needs_edges(call),
        .continues = call->side == GT_RIGHT ? first + count < call->count : first > 0,
    };
    /* Without edges a launch is a single tile, which reads its neighbour where it is. */
    if (self->backend->is_gpu && (self->edges || !job.is_in_place)) {
        const size_t to_line = (0 - (uintptr_t)job.out) % CACHE_LINE_BYTES;
        job.head = (uint32_t)smaller(to_line / call->out.element_bytes, count);
        job.short_length = config.block_size;
    }
    job.edges = self->edges;
    job.whole_tiles = (job.count - job.head) / length;
    return job;
}

static gt_status launch(const plan *self, size_t first, size_t count)
{
    const gt_tile_job job = job_of(self, first, count);
    const uint32_t block_size = self->config.block_size;
    const uint32_t blocks = gt_block_count(&job, block_size);
    if (job.edges) {
        const gt_shape shape = {(blocks - 1) / block_size + 1, block_size, 0};
        GT_TRY(self->backend->launch_early(self->edge_kernel, self->call->code, shape, &job,
                                           self->stream));
    }
    const gt_shape shape = {blocks, block_size, self->shared_bytes};
    return self->backend->launch_early(self->kernel, self->call->code, shape, &job, self->stream);
}

/* A launch has at most this many blocks besides its whole tiles. */
static size_t spare_blocks(const plan *self)
{
    return (size_t)self->config.items + 1;
}

static gt_status launch_all(const plan *self)
{
    const gt_tile_call *call = self->call;
    size_t limit = self->config.size_limit;
    if (needs_edges(call)) {
        const size_t tiles = self->edges ? self->max_edges - spare_blocks(self) : 1;
        limit =
            smaller(limit, smaller(tiles, limit) * self->config.block_size * self->config.items);
    }
    /* In place, the launch that holds another's neighbour has to come after it. */
    const bool goes_backwards = needs_edges(call) && call->side == GT_LEFT;
    const size_t launches = (call->count + limit - 1) / limit;
    for (size_t i = 0; i < launches; ++i) {
        const size_t first = (goes_backwards ? launches - 1 - i : i) * limit;
        GT_TRY(launch(self, first, smaller(limit, call->count - first)));
    }
    return GT_OK;
}

static gt_status run(plan *self)
{
    const gt_tile_call *call = self->call;
    GT_TRY(configure(self));
    const size_t length = (size_t)self->config.block_size * self->config.items;
    const size_t launch_count = smaller(call->count, self->config.size_limit);
    if (!needs_edges(call) || launch_count <= length) {
        return launch_all(self);
    }
    if (call->scratch) {
        self->max_edges = call->scratch->bytes / call->out.element_bytes;
        self->edges = self->max_edges > spare_blocks(self) ? call->scratch->memory : NULL;
        return launch_all(self);
    }
    self->max_edges = launch_count / length + 1 + spare_blocks(self);
    GT_TRY(self->backend->refuse_capture(self->stream));
    GT_TRY(self->backend->allocate(self->max_edges * call->out.element_bytes, &self->edges));
    const gt_status status = launch_all(self);
    const gt_status released = self->backend->release(self->edges);
    return status != GT_OK ? status : released;
}

gt_status gt_launch_tiles(const gt_backend *backend, const gt_tile_call *call,
                          gt_tile_config config, void *stream)
{
    return run(&(plan){.backend = backend, .call = call, .config = config, .stream = stream});
}

gt_status gt_run_tiles(int device, const gt_tile_call *call, void *stream)
{
    gt_scope scope;
    gt_device_info info;
    GT_TRY(check(call));
    GT_TRY(gt_scope_enter(&scope, device));
    const gt_status status = scope.backend->outline(device, &info);
    return gt_scope_leave(&scope, status != GT_OK
                                      ? status
                                      : gt_launch_tiles(scope.backend, call,
                                                        call->choose(&info, call->count), stream));
}
