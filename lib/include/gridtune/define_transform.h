/* Defines a transform with your operator. Include it once per function, after these macros:
 *
 *     #define GT_FUNCTION halve
 *     #define GT_IN int32_t
 *     #define GT_OUT float
 *     #define GT_OPERATOR(x) (0.5F * (float)(x))
 *     #include <gridtune/define_transform.h>
 *
 * That gives, with C linkage,
 *
 *     gt_status halve(int device, float *out, const int32_t *in, size_t count, void *stream);
 *
 * With GT_SECOND_IN the operator has two operands, and a second input follows the first. Compiled
 * by cc the function runs on the host; by nvcc or hipcc, on GPUs too. GT_BLOCK_SIZE, GT_ITEMS and
 * GT_SIZE_LIMIT replace the tuned configuration. See docs/reference/primitives.md. */
#if !defined(GT_FUNCTION) || !defined(GT_IN) || !defined(GT_OUT) || !defined(GT_OPERATOR)
#error "define GT_FUNCTION, GT_IN, GT_OUT and GT_OPERATOR before including define_transform.h"
#endif

#include "gt_transform_config.h"

#ifdef GT_SECOND_IN
#define GT_WIDEST_BYTES GT_LARGER(GT_LARGER(sizeof(GT_IN), sizeof(GT_SECOND_IN)), sizeof(GT_OUT))
#else
#define GT_WIDEST_BYTES GT_LARGER(sizeof(GT_IN), sizeof(GT_OUT))
#endif
#define GT_TUNED(name) gridtune_gt_transform_##name
#define GT_CASE(name) GT_TRANSFORM_##name
#define GT_TUNED_METHOD(name, number) GT_VECTORISED
#define GT_BODY_FILE "transform_body.h"
#include <gridtune/kernel/begin_definition.h>

GT_C_LINKAGE gt_status GT_FUNCTION(int device, GT_OWN(output) * out, const GT_OWN(first_in) * in,
#ifdef GT_SECOND_IN
                                   const GT_OWN(second_in) * second_in,
#endif
                                   size_t count, void *stream)
{
#ifndef GT_SECOND_IN
    const GT_OWN(second_in) *second_in = in;
#endif
    const gt_tile_call call = {
        GT_OWN(choose),
        (const void *)GT_OWN(host_kernel),
        NULL,
        NULL,
        GT_BUFFER(out, GT_OWN(output)),
        {GT_BUFFER(in, GT_OWN(first_in)), GT_BUFFER(second_in, GT_OWN(second_in))},
        count,
        GT_LEFT,
        NULL,
        &GT_OWN(code)};
    return gt_run_tiles(device, &call, stream);
}

#include <gridtune/kernel/end_definition.h>
