/* What a manifest's expressions come to, for one case on one device. */
#ifndef GT_MANIFEST_CALL_H
#define GT_MANIFEST_CALL_H

#include "runners/manifest/manifest.h"

#include <gridtune/device.h>

/* A problem's id is its variant times the number of sizes, plus its size. */
typedef struct gt_instance {
    const gt_manifest *manifest;
    size_t variant;
    const char *size_class;
    int64_t variables[GT_VARIABLE_COUNT];
    uint64_t counts[GT_MAX_ARGUMENTS]; /* of the buffers' elements */
    double work;
} gt_instance;

/* Sets all but the counts and the work. */
bool gt_instance_variables(const gt_manifest *manifest, const gt_device_info *device,
                           size_t problem, gt_instance *instance, gt_error *error);

/* Fails if the buffers cannot be had. */
bool gt_instance_of(const gt_manifest *manifest, const gt_device_info *device, size_t problem,
                    gt_instance *instance, gt_error *error);

/* Besides the buffer itself, a check may need what it held before, and what it should hold after.
 */
bool gt_needs_original(const gt_argument *argument);
bool gt_has_tolerance(const gt_argument *argument);
bool gt_keeps_expected(const gt_manifest *manifest, const gt_argument *argument);

/* Where a candidate's expected output comes from: the default, but for a reference with the
 * candidate's values of the parameters that shape the output. */
gt_point gt_reference_point(const gt_manifest *manifest, size_t variant, const gt_point *candidate);

/* Whether the entry is a GPU kernel, and so has a grid and a block. */
static inline bool gt_is_launched(const gt_instance *instance, const gt_entry *entry)
{
    return instance->variables[GT_VARIABLE_IS_GPU] && !entry->is_function;
}

/* Sets the first constraint that the point breaks, or NULL. */
bool gt_find_broken_constraint(gt_instance *instance, const gt_point *point,
                               const gt_expression **broken, gt_error *error);

/* As gt_runner_ops describes `may_allow`. */
bool gt_constraints_may_hold(gt_instance *instance, const gt_point *least, const gt_point *most,
                             size_t axis);

typedef union gt_value {
    void *pointer;
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
} gt_value;

typedef struct gt_call {
    uint32_t grid[3];
    uint32_t block[3];
    uint32_t shared_bytes;
    gt_value arguments[GT_MAX_ARGUMENTS + 1]; /* those that are passed, and then a null stream */
} gt_call;

bool gt_evaluate_scalar(const gt_instance *instance, const gt_argument *argument, gt_value *value,
                        gt_error *error);

/* Sets the scalars and a launch's shape, and gives the instance the point's counts and work. */
bool gt_call_of(gt_instance *instance, const gt_entry *entry, const gt_point *point, gt_call *call,
                gt_error *error);

/* In a block. */
uint64_t gt_call_threads(const gt_call *call);

#endif
