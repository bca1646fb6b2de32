/* Times back-to-back calls and prints them as rows of the peers' table. */
#ifndef GT_PEERS_TIMING_H
#define GT_PEERS_TIMING_H

#include "backend/backend.h"

#include <gridtune/gridtune.h>

typedef struct bench {
    int device;
    const gt_backend *backend;
    void *start;
    void *stop;
    unsigned char *buffer;
    unsigned rest_ms; /* before each row */
} bench;

/* Allocates the buffer, and prints the table's heading. */
bench open_bench(int device, size_t bytes, unsigned rest_ms);
void close_bench(const bench *on);

/* One call of one library. */
typedef struct subject {
    void (*call)(const struct subject *subject);
    const bench *bench;
    void *generator;
    gt_engine engine;
    gt_output output;
    gt_distribution distribution;
    size_t bytes;
    size_t skew_bytes;
    gt_config other; /* to compare the tuned configuration with */
} subject;

/* What to time besides gridtune's usual call. */
typedef struct extras {
    bool variants;
    bool best;
    bool untuned; /* and leave out the cells that keep the default */
} extras;

/* Ends the program unless a status of any library is zero. */
void require(int status, const char *what);
#define REQUIRE(call) require((int)(call), #call)

/* Microseconds per call: the median of `batches` batches, after a warm-up. */
double time_calls(const subject *timed, int batches);
/* The same for two ways of making a call. Their batches alternate, so a device whose clock drifts
 * treats them alike. `use` switches to the first or the second. */
void time_both(const subject *timed, void (*use)(const subject *timed, int way),
               double times_us[2]);
/* The median of 5 wall-clock times of `call` and a synchronisation. `undo` is not timed. */
double time_setup(subject *timed, void (*call)(struct subject *), void (*undo)(struct subject *));

void print_row(const char *library, const char *ordering, const char *generator, const char *output,
               size_t bytes, double microseconds);

/* Each library's rows for one generator, at one size or, for a size of 0, for its set-up. */
void time_gridtune(const bench *on, gt_engine engine, size_t bytes, extras wanted);
void time_curand(const bench *on, gt_engine engine, size_t bytes);
void time_random123(const bench *on, gt_engine engine, size_t bytes);
/* Short Poisson calls, each with another lambda, beside cuRAND's. */
void time_new_lambdas(const bench *on);

#define SETUP_BYTES ((size_t)4 << 20)
#define USUAL_DISTRIBUTION ((gt_distribution){.mean = 0, .stddev = 1, .lambda = 10})

#endif
