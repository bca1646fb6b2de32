/* Builds Poisson tables on the host and keeps one in a device's memory. */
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
    double lambda;
    gt_poisson table;
} gt_poisson_store;

static inline bool gt_is_lambda(double lambda)
{
    return lambda >= 0 && lambda <= GT_MAX_LAMBDA;
}

/* Makes the store hold a table that suits drawing `values` values with `lambda`, in order with the
 * work on `stream`. */
gt_status gt_poisson_load(gt_poisson_store *store, const gt_backend *backend, double lambda,
                          uint64_t values, void *stream);

#endif
