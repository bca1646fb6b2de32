/* The buffers of one case on the device: filling, restoring and checking them. */
#ifndef GT_MANIFEST_WORKSPACE_H
#define GT_MANIFEST_WORKSPACE_H

#include "harness/device.h"
#include "runners/manifest/call.h"

typedef struct gt_operand {
    gt_buffer buffer;
    gt_buffer original;
    gt_buffer expected;
    uint64_t checksum; /* that it should have after a call */
} gt_operand;

typedef struct gt_workspace {
    gt_device *device;
    const gt_instance *instance;
    gt_operand operands[GT_MAX_ARGUMENTS];
    bool unverified; /* a call since the last good check may have damaged the inputs */
} gt_workspace;

/* Makes the buffers. A zeroed workspace may be closed. */
bool gt_workspace_open(gt_workspace *workspace, gt_device *device, const gt_instance *instance,
                       gt_error *error);
void gt_workspace_close(gt_workspace *workspace);

/* Learns the expected outputs: from files, or else from what `run` leaves. */
bool gt_workspace_learn(gt_workspace *workspace, gt_status (*run)(void *context), void *context,
                        gt_error *error);

gt_status gt_workspace_reset(gt_workspace *workspace);
bool gt_workspace_verify(gt_workspace *workspace, gt_verdict *verdict);

#endif
