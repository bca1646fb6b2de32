/* The shared memory through which the parent and its worker talk. A byte on their socket hands it
 * over. It outlives a worker that crashes, and so tells what that worker was doing. */
#ifndef GT_HARNESS_MAILBOX_H
#define GT_HARNESS_MAILBOX_H

#include "harness/runner.h"
#include "harness/speed.h"

#define GT_BATCH_SIZE 256
#define GT_WINNER_CHECKS 64

typedef enum gt_task {
    GT_TASK_PREPARE,
    GT_TASK_PROBE,        /* finds the speed of the device; no problem need be prepared */
    GT_TASK_CANONICAL,    /* rewrites each point */
    GT_TASK_CHECK,        /* checks each point's output, and takes a first look at its speed */
    GT_TASK_CHECK_WINNER, /* checks each point over and over */
    GT_TASK_TIME          /* takes one sample of each, in order */
} gt_task;

/* One whose outcome is not `ok` is passed over. */
typedef struct gt_trial {
    gt_point point;
    gt_verdict verdict;
    double us; /* per call */
} gt_trial;

typedef struct gt_mailbox {
    /* The request. */
    gt_task task;
    size_t kernel;
    size_t problem;
    double expected_us; /* of a fast call */
    double sample_us;
    double allowance_s; /* for the checks of one winner */
    bool every_core;    /* as for gt_probe_speed */
    bool one_by_one;    /* wait for each sample, so that a failure has a certain culprit */
    size_t count;
    gt_trial trials[GT_BATCH_SIZE];

    /* Kept up to date meanwhile. */
    _Atomic size_t done; /* trials; the next is the one that is running */
    _Atomic size_t heartbeat;
    gt_verdict last_words; /* of a worker that touched the fence of a buffer */

    /* The reply. A worker that leaves trials undone, or taints one, must be replaced. */
    bool failed;
    gt_error error;
    int device; /* asked for, and then found */
    gt_device_info info;
    bool opened;
    uint64_t peak_bytes_per_second;
    gt_speed speed;
    double timing_s; /* spent on the problem's samples, on the host */
    double waited_s; /* by its threads for a core, during that */
} gt_mailbox;

/* The worker's whole life. It replies once when it has found the device, and then to each request.
 * The first request waits while it opens the device. */
_Noreturn void gt_serve(gt_descriptions kernels, gt_mailbox *mailbox, int socket);

#endif
