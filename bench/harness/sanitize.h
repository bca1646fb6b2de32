/* Runs a candidate under a sanitizer. Those must be in a process from its start, so the command
 * runs itself again, with a variable that makes it call that one candidate and end. */
#ifndef GT_HARNESS_SANITIZE_H
#define GT_HARNESS_SANITIZE_H

#include "harness/mailbox.h"

/* Sets the trial's verdict if a sanitizer finds a fault. Fails if none can be run. */
bool gt_sanitize(const gt_description *kernel, const gt_mailbox *mailbox, size_t problem,
                 gt_trial *trial, gt_error *error);

/* Returns at once, unless gt_sanitize started this process. */
void gt_serve_sanitizer(gt_descriptions kernels);

#endif
