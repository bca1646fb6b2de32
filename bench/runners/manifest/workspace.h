/* The buffers of one case on the device: filling, restoring and checking them. */
#ifndef GT_MANIFEST_WORKSPACE_H
#define GT_MANIFEST_WORKSPACE_H

#include "harness/runner.h"
#include "runners/manifest/call.h"

/* Which values the random inputs get. A zeroed one gives those that calls are timed with. */
typedef struct gt_draw {
    uint32_t seed;
    bool halved; /* from the lower half of their range */
} gt_draw;

typedef struct gt_operand {
    gt_buffer buffer;
    gt_buffer original;
    /* What it should hold after a call. With a tolerance, an empty one stands for the usual. */
    gt_buffer expected[GT_SETUP_COUNT];
    uint64_t checksums[GT_SETUP_COUNT];
} gt_operand;

typedef struct gt_workspace {
    gt_device *device;
    const gt_instance *instance;
    gt_operand operands[GT_MAX_ARGUMENTS];
    const gt_buffer *buffers[GT_MAX_ARGUMENTS]; /* of the operands that have one */
    size_t buffer_count;
    bool changes_input;
    gt_draw other_draw; /* of GT_SETUP_OTHER_INPUT; zeroed if there is no other input */
    gt_setup setup;     /* of the latest reset */

    /* What the inputs hold, if `filled` is set and no check has failed since. */
    bool filled;
    gt_draw draw;
    size_t failed_checks;
} gt_workspace;

#define GT_FOR_BUFFERS(i, workspace)                                                 \
    for (size_t i = 0; (i) < (workspace)->instance->manifest->argument_count; ++(i)) \
        if ((workspace)->operands[i].buffer.data)

/* Makes the buffers. A zeroed workspace may be closed. */
bool gt_workspace_open(gt_workspace *workspace, gt_device *device, const gt_instance *instance,
                       gt_error *error);
void gt_workspace_close(gt_workspace *workspace);

/* Makes anew, and fills, the buffers whose counts in the instance have changed. */
gt_status gt_workspace_resize(gt_workspace *workspace);

/* Drops the expected outputs, so that others can be learnt. */
void gt_workspace_forget(gt_workspace *workspace);

static inline const gt_buffer *gt_operand_expected(const gt_operand *operand, gt_setup setup)
{
    return &operand->expected[operand->expected[setup].data ? setup : GT_SETUP_USUAL];
}

const gt_argument *gt_workspace_argument(const gt_workspace *workspace, size_t index);
gt_element gt_workspace_type(const gt_workspace *workspace, size_t index);
gt_element_kernels gt_workspace_kernels(const gt_workspace *workspace);

/* As gt_runner_ops describes `reset`, `restore`, `verify` and `expect_inputs`. */
gt_status gt_workspace_reset(gt_workspace *workspace, gt_setup setup);
gt_status gt_workspace_restore(gt_workspace *workspace);
gt_status gt_workspace_expect(gt_workspace *workspace);
gt_status gt_workspace_expect_inputs(gt_workspace *workspace);

/* Queues the expectation that one output is as it should be after a check with this setup. */
gt_status gt_workspace_expect_output(gt_workspace *workspace, size_t index, gt_setup setup);

/* Overwrites a buffer with a file of its size. */
gt_status gt_workspace_upload(const gt_workspace *workspace, const char *path, const gt_buffer *to);

#endif
