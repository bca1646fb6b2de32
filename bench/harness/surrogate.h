/* A Gaussian process that guesses how untried candidates would do. It learns scores, which follow
 * the ranks of times, so that a few very slow or failed candidates do not flatten the rest. Lower
 * is faster. */
#ifndef GT_HARNESS_SURROGATE_H
#define GT_HARNESS_SURROGATE_H

#include "harness/traits.h"

#define GT_MAX_TRENDS 16

/* Something known of each point beforehand, to which its score may be proportional. */
typedef struct gt_trend {
    const float *values;
    double slope; /* as expected before any trial */
    double slope_variance;
} gt_trend;

/* Points as the surrogate sees them. The first `scored` have been tried. */
typedef struct gt_sample {
    size_t count;
    const float *levels; /* from gt_trait_levels */
    gt_trend trends[GT_MAX_TRENDS];
    size_t trend_count;
    const double *scores;
    size_t scored;
} gt_sample;

/* Its settings are logarithms: of each trait's weight, and then of two variances, the signal's and
 * the noise's. */
typedef struct gt_surrogate {
    size_t trait_count;
    double settings[GT_MAX_TRAITS + 2];
    double usual[GT_MAX_TRAITS + 2]; /* the centre of their prior */
} gt_surrogate;

gt_surrogate gt_surrogate_for(const gt_traits *traits);

/* The scores of times, of which INFINITY is a failure. */
double *gt_scores_of(gt_arena *arena, const double *times_us, size_t count);

/* Moves the settings some steps towards those that best explain the sample's scores. */
void gt_surrogate_fit(gt_surrogate *surrogate, const gt_sample *sample, size_t steps);

/* What each scored point adds to a guess, for gt_surrogate_guess. */
double *gt_surrogate_solve(gt_arena *arena, const gt_surrogate *surrogate, const gt_sample *sample);

/* The expected scores of other points, from a sample with no trends. */
float *gt_surrogate_guess(gt_arena *arena, const gt_surrogate *surrogate, const gt_sample *sample,
                          const double *solution, const gt_sample *others);

/* The expected score of each point of a sample, and how unsure that is. */
typedef struct gt_forecast {
    gt_arena *arena;
    const gt_surrogate *surrogate;
    const gt_sample *sample;
    float *means;
    float *variances;
    float **columns; /* of the covariance's Cholesky factor, carried on over every point */
    size_t column_count;
} gt_forecast;

gt_forecast gt_surrogate_forecast(gt_arena *arena, const gt_surrogate *surrogate,
                                  const gt_sample *sample);

/* Takes a point that is being tried to turn out as expected. That moves no mean, but the variance
 * around it shrinks, which spreads out the candidates that are built at once. */
void gt_forecast_assume(gt_forecast *forecast, size_t point);

#endif
