/* The parent's handle on its worker process, which it replaces after a crash or a hang. */
#ifndef GT_HARNESS_WORKER_H
#define GT_HARNESS_WORKER_H

#include "harness/mailbox.h"

#include <sys/types.h>

typedef struct gt_worker {
    gt_descriptions kernels;
    gt_mailbox *mailbox; /* its device and info are set by gt_worker_find_device */
    pid_t process;       /* 0 while there is none */
    int socket;
    double timeout_s; /* for one trial; the owner may change it at any time */
    bool one_by_one;  /* for a user's kernel, or after a failure with no certain culprit */
    bool lost;        /* the device cannot be opened, or does not let a worker go */
} gt_worker;

/* Returns at once, while the worker starts the device's runtime. */
void gt_worker_start(gt_worker *worker, gt_descriptions kernels, int device);
bool gt_worker_find_device(gt_worker *worker, gt_error *error);

/* A problem must be prepared anew after this. */
bool gt_worker_probe(gt_worker *worker, bool every_core, gt_speed *speed, gt_error *error);

bool gt_worker_prepare(gt_worker *worker, size_t kernel, size_t problem, gt_error *error);

/* Gives each trial a verdict, whatever it does to the worker. Fails only if the problem can no
 * longer be prepared. */
bool gt_worker_run(gt_worker *worker, gt_task task, double expected_us, double sample_us,
                   gt_trial *trials, size_t count, gt_error *error);

/* Whether the host's cores were shared while the prepared problem was timed. */
bool gt_worker_was_shared(const gt_worker *worker);

void gt_worker_stop(gt_worker *worker);

#endif
