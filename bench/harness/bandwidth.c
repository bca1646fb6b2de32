#include "harness/bandwidth.h"
#include "harness/probes.h"

#include <math.h>

/* Several times the last-level cache of a GPU, which grows with its compute units. */
#define BYTES_PER_COMPUTE_UNIT 0x1p24
#define MAX_BYTES 0x1p31
#define PASSES 6

static gt_status time_pass(const gt_device *device, const gt_traffic_job *job, void *events[2],
                           double *microseconds)
{
    const gt_backend *backend = device->backend;
    const gt_shape shape = {(uint32_t)(job->count / GT_TRAFFIC_BLOCK_PAIRS), GT_TRAFFIC_BLOCK_SIZE,
                            0};
    const void *kernel = gt_probes_of(device).traffic;
    /* The first launch keeps the device busy while the one that is timed is queued. */
    for (size_t i = 0; i < 2; ++i) {
        GT_TRY(backend->launch(kernel, shape, job, NULL));
        GT_TRY(backend->event_record(events[i], NULL));
    }
    return backend->event_elapsed(events[0], events[1], microseconds);
}

uint64_t gt_measure_bytes_per_second(const gt_device *device)
{
    const gt_backend *backend = device->backend;
    const double wanted = fmin(fmin(BYTES_PER_COMPUTE_UNIT * device->info.compute_units, MAX_BYTES),
                               (double)device->info.memory_bytes / 4);
    const size_t pairs =
        (size_t)wanted / sizeof(gt_word_pair) / GT_TRAFFIC_BLOCK_PAIRS * GT_TRAFFIC_BLOCK_PAIRS;
    const size_t bytes = pairs * sizeof(gt_word_pair);
    void *memory = NULL;
    void *events[2] = {NULL, NULL};
    if (!backend->is_gpu || backend->allocate(bytes, &memory) != GT_OK) {
        return 0;
    }
    double best_us = INFINITY;
    bool sound =
        backend->event_create(&events[0]) == GT_OK && backend->event_create(&events[1]) == GT_OK;
    for (int pass = 0; sound && pass < PASSES; ++pass) {
        const gt_traffic_job job = {memory, pairs, .writes = pass % 2 == 0};
        double microseconds = 0;
        sound = time_pass(device, &job, events, &microseconds) == GT_OK && microseconds > 0;
        best_us = sound ? fmin(best_us, microseconds) : best_us;
    }
    for (size_t i = 0; i < 2 && events[i]; ++i) {
        (void)backend->event_destroy(events[i]);
    }
    (void)backend->release(memory);
    return (uint64_t)(1e6 * (double)bytes / best_us);
}
