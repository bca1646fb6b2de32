#include "timing.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define MAX_BATCHES 7

void require(int status, const char *what)
{
    if (status != 0) {
        fprintf(stderr, "%s failed with status %d. %s\n", what, status, gt_runtime_message());
        exit(3);
    }
}

bench open_bench(int device, size_t bytes, unsigned rest_ms)
{
    bench on = {.device = device, .backend = gt_backend_of(device), .rest_ms = rest_ms};
    void *buffer = NULL;
    REQUIRE(gt_allocate(device, bytes, &buffer));
    on.buffer = buffer;
    REQUIRE(on.backend->event_create(&on.start));
    REQUIRE(on.backend->event_create(&on.stop));
    puts("library,ordering,generator,output,bytes,microseconds,gb_per_s");
    return on;
}

void close_bench(const bench *on)
{
    REQUIRE(on->backend->event_destroy(on->start));
    REQUIRE(on->backend->event_destroy(on->stop));
    REQUIRE(gt_free(on->device, on->buffer));
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, by_value);
    return values[count / 2];
}

static double time_batch(const subject *timed, size_t calls)
{
    const bench *on = timed->bench;
    double microseconds = 0;
    REQUIRE(on->backend->event_record(on->start, NULL));
    for (size_t i = 0; i < calls; ++i) {
        timed->call(timed);
    }
    REQUIRE(on->backend->event_record(on->stop, NULL));
    REQUIRE(on->backend->event_elapsed(on->start, on->stop, &microseconds));
    return microseconds / (double)calls;
}

double time_calls(const subject *timed, int batches)
{
    const double batch_us = batches > 1 ? 2000 : 300;
    double times[MAX_BATCHES];
    if (batches > 1) {
        usleep(1000 * timed->bench->rest_ms);
    }
    timed->call(timed);
    const size_t calls = 1 + (size_t)(batch_us / time_batch(timed, 1));
    for (int i = 0; i < batches; ++i) {
        times[i] = time_batch(timed, calls);
    }
    return median(times, batches);
}

void time_both(const subject *timed, void (*use)(const subject *timed, int way), double times_us[2])
{
    double times[2][MAX_BATCHES];
    usleep(1000 * timed->bench->rest_ms);
    timed->call(timed);
    const size_t calls = 2 + (size_t)(500 / time_batch(timed, 1));
    for (int i = 0; i < 2 * MAX_BATCHES; ++i) {
        const int way = (i + i / 2) % 2;
        use(timed, way);
        times[way][i / 2] = time_batch(timed, calls);
    }
    times_us[0] = median(times[0], MAX_BATCHES);
    times_us[1] = median(times[1], MAX_BATCHES);
}

double time_setup(subject *timed, void (*call)(subject *), void (*undo)(subject *))
{
    double times[5];
    for (int i = 0; i < 5; ++i) {
        REQUIRE(timed->bench->backend->wait_device());
        const double start = omp_get_wtime();
        call(timed);
        REQUIRE(timed->bench->backend->wait_device());
        times[i] = 1e6 * (omp_get_wtime() - start);
        undo(timed);
    }
    return median(times, 5);
}

void print_row(const char *library, const char *ordering, const char *generator, const char *output,
               size_t bytes, double microseconds)
{
    printf("%s,%s,%s,%s,%zu,%.3f,%.3f\n", library, ordering, generator, output, bytes, microseconds,
           (double)bytes / microseconds / 1000);
}
