#include "harness/speed.h"
#include "core/statistics.h"
#include "harness/probes.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Results keep the probe's time, so changing its passes makes every device seem to have changed. */
#define GPU_PASSES 100000
#define HOST_PASSES 400000
#define RUNS 9

#define MOST_LOST_SHARE 0.2
#define NEGLIGIBLE_S 0.001

bool gt_is_shared(double lost_s, double elapsed_s)
{
    return lost_s > fmax(MOST_LOST_SHARE * elapsed_s, NEGLIGIBLE_S);
}

double gt_waited_s(void)
{
    glob_t threads;
    double waited_ns = 0;
    if (glob("/proc/self/task/*/schedstat", GLOB_NOSORT, NULL, &threads) != 0) {
        return 0;
    }
    for (size_t i = 0; i < threads.gl_pathc; ++i) {
        char line[80];
        char *second = NULL;
        FILE *file = fopen(threads.gl_pathv[i], "re");
        if (file && fgets(line, sizeof line, file)) {
            (void)strtod(line, &second);
            waited_ns += strtod(second, NULL);
        }
        if (file) {
            (void)fclose(file);
        }
    }
    globfree(&threads);
    return waited_ns * 1e-9;
}

static gt_status time_runs(gt_device *device, uint32_t blocks, void **events, double *times_us)
{
    const gt_backend *backend = device->backend;
    for (size_t i = 0; i <= RUNS; ++i) {
        GT_TRY(backend->event_create(&events[i]));
    }
    for (size_t i = 0; i <= RUNS; ++i) {
        GT_TRY(gt_device_spin(device, blocks, backend->is_gpu ? GPU_PASSES : HOST_PASSES));
        GT_TRY(backend->event_record(events[i], NULL));
    }
    for (size_t i = 0; i < RUNS; ++i) {
        GT_TRY(backend->event_elapsed(events[i], events[i + 1], &times_us[i]));
    }
    return GT_OK;
}

gt_status gt_probe_speed(gt_device *device, bool every_core, gt_speed *speed)
{
    const bool gpu = device->backend->is_gpu;
    void *events[RUNS + 1] = {0};
    double times_us[RUNS] = {0};
    const double waited_s = gpu ? 0 : gt_waited_s();
    const gt_status status =
        time_runs(device, gpu || every_core ? device->info.compute_units : 1, events, times_us);
    double total_us = 0;
    for (size_t i = 0; i < RUNS; ++i) {
        total_us += times_us[i];
    }
    for (size_t i = 0; i <= RUNS && events[i]; ++i) {
        (void)device->backend->event_destroy(events[i]);
    }
    speed->probe_us = gt_median(times_us, RUNS);
    /* A GPU runs processes by turns, so some of the runs include another's turn. */
    speed->shared = gt_is_shared(
        gpu ? 1e-6 * (total_us - RUNS * times_us[0]) : gt_waited_s() - waited_s, 1e-6 * total_us);
    return status;
}
