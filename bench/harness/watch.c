#include "harness/watch.h"

#include <math.h>

/* Clocks move with the load and the weather, and two cards of a model differ a little. */
#define MOST_SLOWDOWN 1.25

gt_watch gt_watch_begin(gt_worker *worker, const gt_sweep_options *options,
                        const gt_record *earlier, gt_record *today)
{
    if (earlier) {
        today->probe_us = earlier->probe_us;
        today->peak_bytes_per_second = earlier->peak_bytes_per_second;
    }
    return (gt_watch){.worker = worker, .options = options, .earlier = earlier, .today = today};
}

/* Results that are older than the probe have nothing to go by. */
static double slowdown_of(const gt_record *earlier, double probe_us, double bytes_per_second)
{
    if (!earlier || earlier->probe_us == 0) {
        return 1;
    }
    return fmax(probe_us / earlier->probe_us,
                bytes_per_second > 0 ? earlier->peak_bytes_per_second / bytes_per_second : 1);
}

bool gt_watch_look(gt_watch *watch, gt_error *error)
{
    const gt_sweep_options *options = watch->options;
    const bool wide = watch->worker->mailbox->device == GT_DEVICE_HOST &&
                      (watch->every_core || watch->always_every_core);
    gt_speed speed;
    gt_speed crowded = {0};
    if (!gt_worker_probe(watch->worker, false, &speed, error) ||
        (wide && !gt_worker_probe(watch->worker, true, &crowded, error))) {
        return false;
    }
    const double bytes_per_second = (double)watch->worker->mailbox->peak_bytes_per_second;
    const double slowdown = slowdown_of(watch->earlier, speed.probe_us, bytes_per_second);
    const bool shared = speed.shared || crowded.shared;
    const bool slow = slowdown > MOST_SLOWDOWN && !options->accept_speed;
    watch->fit = options->accept_noise || !(shared || slow);
    watch->slowdown = watch->fit || shared ? 0 : slowdown;
    watch->every_core &= crowded.shared;
    if (watch->fit) {
        watch->today->probe_us = round(speed.probe_us);
        watch->today->peak_bytes_per_second = bytes_per_second;
    }
    return true;
}
