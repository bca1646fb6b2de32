/* Builds Poisson tables and keeps one in a device's memory. */
#ifndef GT_OUTPUTS_POISSON_TABLE_H
#define GT_OUTPUTS_POISSON_TABLE_H

#include "backend/backend.h"

#include <gridtune/gridtune.h>
#include <gridtune/kernel/poisson.h>

/* Starts as all zeros. */
typedef struct gt_poisson_store {
    void *memory;
    size_t capacity_bytes;
    bool is_loaded;
    bool has_guide;
    double lambda;
    double searched_ns; /* estimated, since this lambda was loaded without a guide */
    gt_poisson table;
    gt_gpu_code code;
} gt_poisson_store;

static inline bool gt_is_lambda(double lambda)
{
    return lambda >= 0 && lambda <= GT_MAX_LAMBDA;
}

/* Makes the store hold a table that suits drawing `values` values with `lambda`, in order with the
 * work on `stream`. Short calls get one without a guide, so a later call may rewrite the table even
 * if its lambda is the same. */
gt_status gt_poisson_load(gt_poisson_store *store, const gt_backend *backend, double lambda,
                          uint64_t values, void *stream);

#endif
