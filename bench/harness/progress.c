#include "harness/progress.h"
#include "core/error.h"
#include "harness/system.h"

#include <math.h>
#include <stdio.h>

#define BAR_WIDTH 20
#define BAR_INTERVAL_S 0.1
#define LINE_INTERVAL_S 10.0

void gt_progress_show(gt_progress *progress, double fraction)
{
    const double now_s = gt_now_s();
    const double done = progress->done + fraction * progress->current;
    const double interval_s = progress->bar ? BAR_INTERVAL_S : LINE_INTERVAL_S;
    if (now_s - progress->shown_s < interval_s || done <= progress->skipped) {
        return;
    }
    progress->shown_s = now_s;
    const double share = fmin(1, done / progress->total);
    const double pace_s = (now_s - progress->start_s) / (done - progress->skipped);
    const long left_s =
        lround(fmax(0, fmin(pace_s * (progress->total - done), progress->deadline_s - now_s)));
    if (!progress->bar) {
        gt_notice("%.0f%%, %ld:%02ld left, at %s", 100 * share, left_s / 60, left_s % 60,
                  progress->label);
        return;
    }
    const int filled = (int)(share * BAR_WIDTH);
    (void)fprintf(stderr, "\r[%-*.*s] %3.0f%%  %ld:%02ld left  %.38s\033[K", BAR_WIDTH, filled,
                  "####################", 100 * share, left_s / 60, left_s % 60, progress->label);
}

void gt_progress_clear(const gt_progress *progress)
{
    if (progress->bar) {
        (void)fputs("\r\033[K", stderr);
    }
}
