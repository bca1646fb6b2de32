/* Learns what a case's outputs should be, and refuses outputs that cannot tell right from wrong. */
#ifndef GT_MANIFEST_EXPECTED_H
#define GT_MANIFEST_EXPECTED_H

#include "runners/manifest/workspace.h"

/* They come from files, or else from what `run` leaves. It leaves the usual inputs in place. */
bool gt_learn_expected(gt_workspace *workspace, gt_status (*run)(void *context), void *context,
                       gt_error *error);

#endif
