#include "harness/surrogate.h"

#include <math.h>
#include <string.h>

/* Each axis has length 1. The prior has variance 1, and a Matern 3/2 covariance. */
#define LENGTH_SCALE 1.0
#define NOISE_VARIANCE 0.02
#define OPTIMISM 1.0 /* in standard deviations */

struct gt_surrogate {
    gt_arena *arena;
    const gt_space *space;
    const size_t *members;
    size_t count;
    double *coordinates; /* by member, then axis */
    double *variance;    /* by member, given the picks; negative once it is picked */
    double *mean;
    size_t picks[GT_SURROGATE_MAX_PICKS];
    /* The Cholesky factor of the covariance, a column per pick, carried on over every member. */
    double *columns[GT_SURROGATE_MAX_PICKS];
    double pivots[GT_SURROGATE_MAX_PICKS];
    size_t pick_count;
};

gt_surrogate *gt_surrogate_create(gt_arena *arena, const gt_space *space, const size_t *members,
                                  size_t count)
{
    gt_surrogate *surrogate = GT_NEW(arena, gt_surrogate, 1);
    *surrogate = (gt_surrogate){.arena = arena,
                                .space = space,
                                .members = members,
                                .count = count,
                                .coordinates = GT_NEW(arena, double, count * space->axis_count),
                                .variance = GT_NEW(arena, double, count),
                                .mean = GT_NEW(arena, double, count)};
    for (size_t i = 0; i < count; ++i) {
        surrogate->variance[i] = 1;
        for (size_t axis = 0; axis < space->axis_count; ++axis) {
            const size_t position =
                gt_space_position(space, &space->candidates.points[members[i]], axis);
            surrogate->coordinates[i * space->axis_count + axis] =
                (double)position / fmax(1, (double)space->axes[axis].count - 1);
        }
    }
    return surrogate;
}

/* Words have no order, so any two are a whole axis apart. */
static double covariance(const gt_surrogate *surrogate, size_t a, size_t b)
{
    const size_t axes = surrogate->space->axis_count;
    double squares = 0;
    for (size_t axis = 0; axis < axes; ++axis) {
        const double apart =
            surrogate->coordinates[a * axes + axis] - surrogate->coordinates[b * axes + axis];
        squares += surrogate->space->parameters[axis].word_count > 0 ? apart != 0 : apart * apart;
    }
    const double distance = sqrt(3 * squares) / LENGTH_SCALE;
    return (1 + distance) * exp(-distance);
}

static void add_scaled(double *restrict to, double scale, const double *restrict from, size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        to[i] += scale * from[i];
    }
}

void gt_surrogate_pick(gt_surrogate *surrogate, size_t position)
{
    const double pivot = sqrt(surrogate->variance[position] + NOISE_VARIANCE);
    double *column = GT_NEW(surrogate->arena, double, surrogate->count);
    for (size_t i = 0; i < surrogate->count; ++i) {
        column[i] = covariance(surrogate, i, position);
    }
    for (size_t pick = 0; pick < surrogate->pick_count; ++pick) {
        add_scaled(column, -surrogate->columns[pick][position], surrogate->columns[pick],
                   surrogate->count);
    }
    for (size_t i = 0; i < surrogate->count; ++i) {
        column[i] /= pivot;
        surrogate->variance[i] -= column[i] * column[i];
    }
    surrogate->variance[position] = -1;
    surrogate->picks[surrogate->pick_count] = position;
    surrogate->pivots[surrogate->pick_count] = pivot;
    surrogate->columns[surrogate->pick_count++] = column;
}

/* The logit of a time's rank, scaled to be close to a standard normal. */
static double score(const gt_surrogate *surrogate, const double *times_us, double time_us)
{
    double faster = 0.5;
    double slower = 0.5;
    for (size_t pick = 0; pick < surrogate->pick_count; ++pick) {
        const double other_us = times_us[surrogate->members[surrogate->picks[pick]]];
        faster += 0.5 * ((other_us < time_us) + (other_us <= time_us));
        slower += 0.5 * ((other_us > time_us) + (other_us >= time_us));
    }
    return 0.6 * log(faster / slower);
}

/* A pick with no time yet is taken to turn out as predicted. That moves no mean, but the variance
 * around it has shrunk, which spreads out the candidates that are built at once. */
size_t gt_surrogate_suggest(gt_surrogate *surrogate, const double *times_us)
{
    memset(surrogate->mean, 0, surrogate->count * sizeof *surrogate->mean);
    for (size_t pick = 0; pick < surrogate->pick_count; ++pick) {
        const size_t position = surrogate->picks[pick];
        const double time_us = times_us[surrogate->members[position]];
        if (!isnan(time_us)) {
            const double surprise = score(surrogate, times_us, time_us) - surrogate->mean[position];
            add_scaled(surrogate->mean, surprise / surrogate->pivots[pick],
                       surrogate->columns[pick], surrogate->count);
        }
    }
    size_t best = 0;
    double best_hope = INFINITY;
    for (size_t i = 0; i < surrogate->count; ++i) {
        const double hope = surrogate->variance[i] < 0
                                ? INFINITY
                                : surrogate->mean[i] - OPTIMISM * sqrt(surrogate->variance[i]);
        if (hope < best_hope) {
            best = i;
            best_hope = hope;
        }
    }
    return best;
}
