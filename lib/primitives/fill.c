/* Checks and launches a random fill. */
#include "gt_fill_config.h"
#include "primitives/buffer.h"
#include "primitives/launch.h"

#include <gridtune/fill.h>

const void *gt_fill_kernel_host(gt_range_kind kind);
const void *gt_fill_kernel_gpu(gt_range_kind kind);

/* HIP allows fewer than 2^32 threads in a launch. */
#define MAX_BLOCKS ((uint64_t)1 << 21)

static int variant_of(gt_range_kind kind)
{
    static const int variants[] = {
        [GT_RANGE_WHOLE] = GT_FILL_VARIANT_WHOLE, [GT_RANGE_INT8] = GT_FILL_VARIANT_INT8,
        [GT_RANGE_INT16] = GT_FILL_VARIANT_INT16, [GT_RANGE_INT32] = GT_FILL_VARIANT_INT32,
        [GT_RANGE_INT64] = GT_FILL_VARIANT_INT64, [GT_RANGE_F16] = GT_FILL_VARIANT_F16,
        [GT_RANGE_F32] = GT_FILL_VARIANT_F32,     [GT_RANGE_F64] = GT_FILL_VARIANT_F64};
    return variants[kind];
}

gt_status gt_launch_fill(const gt_backend *backend, const void *kernel, uint32_t block_size,
                         gt_fill_job job, void *stream)
{
    static gt_gpu_code code;
    gt_shape shape = {.block_size = block_size};
    const uint64_t block_groups = (uint64_t)shape.block_size * job.items;
    for (; 16 * job.first_group < job.bytes; job.first_group += MAX_BLOCKS * block_groups) {
        const uint64_t blocks = (job.bytes - 16 * job.first_group - 1) / (16 * block_groups) + 1;
        shape.grid_size = (uint32_t)(blocks < MAX_BLOCKS ? blocks : MAX_BLOCKS);
        GT_TRY(backend->launch_early(kernel, &code, shape, &job, stream));
    }
    return GT_OK;
}

static gt_status launch(const gt_scope *scope, gt_fill_job job, void *stream)
{
    gt_device_info info;
    GT_TRY(scope->backend->outline(scope->device, &info));
    const int variant = variant_of(job.range.kind);
    const int number = gridtune_gt_fill_choose(
        gridtune_gt_fill_device_named(info.arch, info.name, info.compute_units), variant,
        job.bytes);
    job.items = (uint32_t)gridtune_gt_fill_value(ITEMS, variant, number);
    return gt_launch_fill(
        scope->backend, GT_OF_BACKEND(scope->backend, gt_fill_kernel)(job.range.kind),
        (uint32_t)gridtune_gt_fill_value(BLOCK_SIZE, variant, number), job, stream);
}

gt_status gt_fill(int device, void *out, size_t count, gt_range range, uint64_t seed, void *stream)
{
    if (!gt_fill_kernel_host(range.kind)) {
        return GT_ERROR_RANGE;
    }
    GT_TRY(gt_check_buffer((gt_tile_buffer){out, range.element_bytes, range.element_bytes}, count));
    const gt_fill_job job = {
        .out = out, .bytes = (uint64_t)count * range.element_bytes, .seed = seed, .range = range};
    gt_scope scope;
    GT_TRY(gt_scope_enter(&scope, device));
    return gt_scope_leave(&scope, launch(&scope, job, stream));
}
