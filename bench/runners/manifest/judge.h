/* Shows a call's buffers to the user's own function, which says whether the output is right. */
#ifndef GT_MANIFEST_JUDGE_H
#define GT_MANIFEST_JUDGE_H

#include "runners/manifest/module.h"
#include "runners/manifest/workspace.h"

/* A buffer, in the host's memory. */
typedef struct gt_copy {
    void *bytes;
    size_t size;
    uint64_t checksum;
} gt_copy;

/* A zeroed one may be closed. */
typedef struct gt_judge {
    gt_module module;
    gt_copy found[GT_MAX_ARGUMENTS];
    gt_copy expected[GT_MAX_ARGUMENTS];
} gt_judge;

void gt_judge_close(gt_judge *judge);

/* Waits for the call. */
bool gt_judge_accepts(gt_judge *judge, const gt_workspace *workspace, const gt_call *call,
                      gt_verdict *verdict);

/* Fails unless it accepts the expected output, and rejects what the buffers hold after a reset. */
bool gt_judge_is_sound(gt_judge *judge, const gt_workspace *workspace, const gt_call *call,
                       gt_error *error);

#endif
