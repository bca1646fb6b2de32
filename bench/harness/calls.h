/* In the worker: checks and times the calls of a prepared runner. */
#ifndef GT_HARNESS_CALLS_H
#define GT_HARNESS_CALLS_H

#include "harness/mailbox.h"

/* Calls and events queued at once. CUDA blocks the caller at about a thousand. */
#define GT_MAX_QUEUED 480

typedef struct gt_caller {
    gt_mailbox *mailbox;
    gt_device device;
    gt_runner *runner;
    void *events[GT_MAX_QUEUED]; /* made on first use */
    double enqueue_us;           /* what queueing one call or event costs this process */
    bool needs_reset;            /* the inputs may not be the usual ones */
} gt_caller;

/* Checks a candidate's output, and takes a first look at its speed. */
bool gt_check_candidate(gt_caller *self, gt_trial *trial);

/* Checks it GT_WINNER_CHECKS times, or as often as the mailbox's allowance lets it. */
bool gt_check_winner(gt_caller *self, gt_trial *trial);

/* Takes a sample of each trial, and then checks that none harmed the guards or the inputs. It
 * waits only once, so that the device never idles, and so cannot tell whose fault a failure is. */
bool gt_time_trials(gt_caller *self, gt_trial *trials, size_t count, gt_verdict *verdict);

/* How many trials that may be given at once. */
size_t gt_most_timed_together(const gt_caller *self);

#endif
