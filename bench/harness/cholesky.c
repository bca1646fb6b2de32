#include "harness/cholesky.h"

#include <math.h>
#include <string.h>

#define LEAST_PIVOT 1e-9

/* Every inner loop is this one, which vectorizes without reordering any sum. */
static void add_scaled(double *restrict to, double scale, const double *restrict from, size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        to[i] += scale * from[i];
    }
}

/* The factor's transpose, in the upper triangle of a new matrix. */
static double *factorize(gt_arena *arena, const double *matrix, size_t n)
{
    double *upper = GT_NEW(arena, double, n *n);
    for (size_t i = 0; i < n; ++i) {
        double *row = &upper[i * n];
        for (size_t k = i; k < n; ++k) {
            row[k] = matrix[k * n + i];
        }
        for (size_t k = 0; k < i; ++k) {
            add_scaled(row + i, -upper[k * n + i], &upper[k * n + i], n - i);
        }
        const double scale = 1 / sqrt(fmax(row[i], LEAST_PIVOT));
        for (size_t k = i; k < n; ++k) {
            row[k] *= scale;
        }
    }
    return upper;
}

void gt_invert_covariance(gt_arena *arena, double *matrix, size_t n)
{
    const double *upper = factorize(arena, matrix, n);
    double *inverse_factor = GT_NEW(arena, double, n *n);
    memset(matrix, 0, n * n * sizeof *matrix);
    for (size_t i = 0; i < n; ++i) {
        double *row = &inverse_factor[i * n];
        const double scale = 1 / upper[i * n + i];
        row[i] = scale;
        for (size_t k = 0; k < i; ++k) {
            add_scaled(row, -scale * upper[k * n + i], &inverse_factor[k * n], k + 1);
        }
        for (size_t k = 0; k <= i; ++k) {
            add_scaled(&matrix[k * n], row[k], row, k + 1);
        }
    }
}
