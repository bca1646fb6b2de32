/* Reads the output of rocRAND's tuning: Google Benchmark, primbench and Kernel Tuner files. */
#ifndef GT_ROCRAND_IMPORT_H
#define GT_ROCRAND_IMPORT_H

#include "core/choice.h"
#include "core/description.h"

/* What the rows of one file share. */
typedef struct gt_rocrand_run {
    const char *path;
    const char *arch;
    const char *model;
    const char *date;
    uint32_t compute_units; /* 0 if the file does not say */
    bool in_calls;          /* its throughputs are calls per second, as it gives no bytes */
    uint64_t bytes;         /* per call; 0 if the file does not say */
    double peak_bytes_per_second;
} gt_rocrand_run;

/* Of a file's rows for one configuration and case, only those of the first kind present count. */
typedef enum gt_rocrand_kind {
    GT_ROCRAND_REPETITION,
    GT_ROCRAND_MEDIAN,
    GT_ROCRAND_MEAN
} gt_rocrand_kind;

typedef struct gt_rocrand_row {
    const gt_rocrand_run *run;
    const char *generator;
    const char *variant;
    int64_t threads;
    int64_t blocks;
    gt_rocrand_kind kind;
    double bytes_per_second; /* 0 if it failed */
    double noise;            /* a fraction; 0 if the file does not say */
} gt_rocrand_row;

typedef struct gt_rocrand_rows {
    gt_rocrand_row *items;
    size_t count;
} gt_rocrand_rows;

bool gt_is_rocrand_output(const gt_json *json);

/* Appends a file's rows. `arch`, which may be NULL, serves if the file names no architecture. */
bool gt_rocrand_read(gt_arena *arena, const gt_json *json, const char *arch, gt_rocrand_rows *rows);

/* Pools rows by median, into one record per generator and model, and appends those. */
bool gt_rocrand_pool(gt_arena *arena, gt_rocrand_rows rows, gt_results *results, gt_error *error);

/* Appends a description of each generator in the defaults, which gt_defaults_read gives. Sets the
 * path of the file that they came from. */
bool gt_rocrand_describe(gt_arena *arena, const char **defaults_path, gt_descriptions *kernels,
                         gt_error *error);

/* One configuration for all the cases and models of an architecture, as rocRAND's headers need. It
 * is measured on every case, at most GT_MAX_OVERALL_LOSS behind the default on any, and the least
 * behind each model's best geometric mean. Ties go to the default, then to the first point in
 * order. The header's entry stays unless that gains GT_MIN_GAIN on it. Sets no worst_loss. */
#define GT_MAX_OVERALL_LOSS 0.02
gt_choice gt_choose_overall(gt_results group, const gt_point *baseline, gt_incumbent entry);

#endif
