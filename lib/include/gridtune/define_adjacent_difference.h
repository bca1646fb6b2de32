/* Defines an adjacent difference with your operator. Include it once per function, after these
 * macros:
 *
 *     #define GT_FUNCTION ratios
 *     #define GT_TYPE float
 *     #define GT_OPERATOR(element, neighbour) ((element) / (neighbour))
 *     #include <gridtune/define_adjacent_difference.h>
 *
 * That gives a function like those of <gridtune/adjacent_difference.h>, with C linkage. Compiled by
 * cc it runs on the host; by nvcc or hipcc, on GPUs too. GT_BLOCK_SIZE, GT_ITEMS, GT_LOAD, GT_STORE
 * and GT_SIZE_LIMIT replace the tuned configuration. See docs/reference/primitives.md. */
#if !defined(GT_FUNCTION) || !defined(GT_TYPE) || !defined(GT_OPERATOR)
#error "define GT_FUNCTION, GT_TYPE and GT_OPERATOR before including define_adjacent_difference.h"
#endif

#include "gt_adjacent_difference_config.h"

#define GT_WIDEST_BYTES sizeof(GT_TYPE)
#define GT_TUNED(name) gridtune_gt_adjacent_difference_##name
#define GT_CASE(name) GT_ADJACENT_DIFFERENCE_##name
#define GT_TUNED_METHOD(name, number) \
    gridtune_gt_adjacent_difference_config(GT_ADJACENT_DIFFERENCE_PICK_##name, GT_VARIANT, number)
#define GT_BODY_FILE "difference_body.h"
#include <gridtune/kernel/begin_definition.h>

GT_HOST_KERNEL(GT_OWN(host_edge_kernel), GT_OWN(save_edges)(job, place, 0, place.block_size))
#if GT_ON_GPU
GT_KERNEL(GT_OWN(gpu_edge_kernel), gt_tile_job, 1024, gt_take_turn();
          GT_OWN(save_edges)(job, place, place.thread, place.thread + 1))
#endif

GT_C_LINKAGE gt_status GT_FUNCTION(int device, gt_side side, GT_OWN(element) * out,
                                   const GT_OWN(element) * in, size_t count,
                                   const gt_scratch *scratch, void *stream)
{
    const gt_tile_call call = {
        GT_OWN(choose),
        (const void *)GT_OWN(host_kernel),
        (const void *)GT_OWN(host_edge_kernel),
#if GT_ON_GPU
        (const void *)GT_OWN(gpu_edge_kernel),
#else
        NULL,
#endif
        GT_BUFFER(out, GT_OWN(element)),
        {GT_BUFFER(in, GT_OWN(element)), GT_BUFFER(in, GT_OWN(element))},
        count,
        side,
        scratch,
        &GT_OWN(code)
    };
    return gt_run_tiles(device, &call, stream);
}

#include <gridtune/kernel/end_definition.h>
