/* Watches whether the device is fit to be measured: alone, and as fast as at its last sweep. */
#ifndef GT_HARNESS_WATCH_H
#define GT_HARNESS_WATCH_H

#include "harness/options.h"
#include "harness/worker.h"

typedef struct gt_watch {
    gt_worker *worker;
    const gt_sweep_options *options;
    const gt_record *earlier; /* this model's, or NULL */
    gt_record *today;         /* gets the device's speed, whenever it is found fit */
    bool always_every_core;   /* the kernel is known to use them all on the host */
    bool every_core;          /* a kernel on the host has had to wait for one */

    /* As of the latest look. */
    bool fit;
    double slowdown; /* how many times slower it is, if that is why it is not fit; or 0 */
} gt_watch;

gt_watch gt_watch_begin(gt_worker *worker, const gt_sweep_options *options,
                        const gt_record *earlier, gt_record *today);

/* Fails only if the device does. */
bool gt_watch_look(gt_watch *watch, gt_error *error);

#endif
