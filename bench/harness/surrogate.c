#include "harness/surrogate.h"
#include "harness/cholesky.h"

#include <math.h>
#include <string.h>

#define USUAL_SIGNAL 1.0
#define USUAL_NOISE 0.04
#define LEAST_NOISE 0.002 /* keeps the factor well conditioned in single precision */
#define OFFSET_VARIANCE 1.0F
#define PRIOR_VARIANCE 1.0 /* of each setting */
#define FIRST_STEP 0.3

static double signal_of(const gt_surrogate *surrogate)
{
    return exp(surrogate->settings[surrogate->trait_count]);
}

static double noise_of(const gt_surrogate *surrogate)
{
    return LEAST_NOISE + exp(surrogate->settings[surrogate->trait_count + 1]);
}

gt_surrogate gt_surrogate_for(const gt_traits *traits)
{
    gt_surrogate surrogate = {.trait_count = traits->count};
    for (size_t t = 0; t < traits->count; ++t) {
        surrogate.usual[t] = log(traits->items[t].usual_weight);
    }
    surrogate.usual[traits->count] = log(USUAL_SIGNAL);
    surrogate.usual[traits->count + 1] = log(USUAL_NOISE);
    memcpy(surrogate.settings, surrogate.usual, sizeof surrogate.settings);
    return surrogate;
}

double *gt_scores_of(gt_arena *arena, const double *times_us, size_t count)
{
    double *scores = GT_NEW(arena, double, count);
    for (size_t i = 0; i < count; ++i) {
        size_t halves = 0;
        for (size_t other = 0; other < count; ++other) {
            halves += (size_t)(times_us[other] < times_us[i]) + (times_us[other] <= times_us[i]);
        }
        const double rank = (double)halves / (double)(2 * count);
        scores[i] = 0.6 * log(rank / (1 - rank)); /* close to a standard normal */
    }
    return scores;
}

static inline float unlikeness(float a, float b)
{
    const float square = (a - b) * (a - b);
    return square < 1 ? square : 1;
}

/* Of one point to the first `count` of a sample. Its fourth power is their correlation, which is a
 * rational quadratic of the weighted distance. */
static void find_closeness(const gt_surrogate *surrogate, const gt_sample *from, size_t point,
                           const gt_sample *to, size_t count, float *restrict closeness)
{
    memset(closeness, 0, count * sizeof *closeness);
    for (size_t t = 0; t < surrogate->trait_count; ++t) {
        const float weight = (float)exp(surrogate->settings[t]);
        const float own = from->levels[t * from->count + point];
        const float *levels = &to->levels[t * to->count];
        for (size_t i = 0; i < count; ++i) {
            closeness[i] += weight * unlikeness(own, levels[i]);
        }
    }
    for (size_t i = 0; i < count; ++i) {
        closeness[i] = 1 / (1 + closeness[i] / 4);
    }
}

static void add_scaled(float *restrict to, double scale, const float *restrict from, size_t count)
{
    const float factor = (float)scale;
    for (size_t i = 0; i < count; ++i) {
        to[i] += factor * from[i];
    }
}

/* Turns closeness into covariance, in place. */
static void find_covariance(const gt_surrogate *surrogate, const gt_sample *from, size_t point,
                            size_t count, float *row)
{
    const float signal = (float)signal_of(surrogate);
    for (size_t i = 0; i < count; ++i) {
        row[i] = signal * (row[i] * row[i]) * (row[i] * row[i]) + OFFSET_VARIANCE;
    }
    for (size_t t = 0; t < from->trend_count; ++t) {
        const gt_trend *trend = &from->trends[t];
        add_scaled(row, trend->slope_variance * trend->values[point], trend->values, count);
    }
}

static double prior_mean(const gt_sample *sample, size_t point)
{
    double mean = 0;
    for (size_t t = 0; t < sample->trend_count; ++t) {
        mean += sample->trends[t].slope * sample->trends[t].values[point];
    }
    return mean;
}

/* The scored points' equations. Matrices are square, and only their lower triangles are set. */
typedef struct equations {
    float *closeness;
    double *inverse; /* of the covariance */
    double *solution;
} equations;

static equations solve(gt_arena *arena, const gt_surrogate *surrogate, const gt_sample *sample)
{
    const size_t n = sample->scored;
    const equations solved = {GT_NEW(arena, float, n *n), GT_NEW(arena, double, n *n),
                              GT_NEW(arena, double, n)};
    float *row = GT_NEW(arena, float, n);
    double *surprises = GT_NEW(arena, double, n);
    for (size_t i = 0; i < n; ++i) {
        find_closeness(surrogate, sample, i, sample, i + 1, row);
        memcpy(&solved.closeness[i * n], row, (i + 1) * sizeof *row);
        find_covariance(surrogate, sample, i, i + 1, row);
        for (size_t k = 0; k <= i; ++k) {
            solved.inverse[i * n + k] = row[k];
        }
        solved.inverse[i * n + i] += noise_of(surrogate);
        surprises[i] = sample->scores[i] - prior_mean(sample, i);
    }
    gt_invert_covariance(arena, solved.inverse, n);
    for (size_t i = 0; i < n; ++i) {
        for (size_t k = 0; k < n; ++k) {
            solved.solution[i] += solved.inverse[k < i ? i * n + k : k * n + i] * surprises[k];
        }
    }
    return solved;
}

double *gt_surrogate_solve(gt_arena *arena, const gt_surrogate *surrogate, const gt_sample *sample)
{
    return solve(arena, surrogate, sample).solution;
}

/* Of the logarithm of the settings' posterior: the marginal likelihood's, and the prior's. */
static void find_gradient(const gt_surrogate *surrogate, const gt_sample *sample, double *gradient)
{
    gt_arena arena = {0};
    const size_t n = sample->scored;
    const size_t traits = surrogate->trait_count;
    const equations solved = solve(&arena, surrogate, sample);
    const double signal = signal_of(surrogate);
    float *pulls = GT_NEW(&arena, float, n);
    float *sums = GT_NEW(&arena, float, traits *n);
    memset(gradient, 0, (traits + 2) * sizeof *gradient);
    for (size_t i = 0; i < n; ++i) {
        const double own = solved.solution[i] * solved.solution[i] - solved.inverse[i * n + i];
        gradient[traits] += own * signal / 2;
        gradient[traits + 1] += own * (noise_of(surrogate) - LEAST_NOISE) / 2;
        for (size_t k = 0; k < i; ++k) {
            const double near = solved.closeness[i * n + k];
            const double pull =
                (solved.solution[i] * solved.solution[k] - solved.inverse[i * n + k]) * signal *
                (near * near) * (near * near);
            gradient[traits] += pull;
            pulls[k] = (float)(pull * near);
        }
        for (size_t t = 0; t < traits; ++t) {
            const float *levels = &sample->levels[t * sample->count];
            const float level = levels[i];
            for (size_t k = 0; k < i; ++k) {
                sums[t * n + k] += pulls[k] * unlikeness(level, levels[k]);
            }
        }
    }
    for (size_t t = 0; t < traits; ++t) {
        for (size_t k = 0; k < n; ++k) {
            gradient[t] -= sums[t * n + k];
        }
        gradient[t] *= exp(surrogate->settings[t]);
    }
    for (size_t s = 0; s < traits + 2; ++s) {
        gradient[s] -= (surrogate->settings[s] - surrogate->usual[s]) / PRIOR_VARIANCE;
    }
    gt_arena_free(&arena);
}

/* Only the gradient's signs are used, as its size varies too much. A step halves when it turns. */
void gt_surrogate_fit(gt_surrogate *surrogate, const gt_sample *sample, size_t steps)
{
    double gradient[GT_MAX_TRAITS + 2];
    double moves[GT_MAX_TRAITS + 2] = {0};
    for (size_t step = 0; sample->scored > 1 && step < steps; ++step) {
        find_gradient(surrogate, sample, gradient);
        for (size_t s = 0; s < surrogate->trait_count + 2; ++s) {
            const double length =
                step == 0 ? FIRST_STEP : fabs(moves[s]) / (moves[s] * gradient[s] < 0 ? 2 : 1);
            moves[s] = copysign(length, gradient[s]);
            surrogate->settings[s] += moves[s];
        }
    }
}

float *gt_surrogate_guess(gt_arena *arena, const gt_surrogate *surrogate, const gt_sample *sample,
                          const double *solution, const gt_sample *others)
{
    float *guesses = GT_NEW(arena, float, others->count);
    float *row = GT_NEW(arena, float, others->count);
    for (size_t point = 0; point < sample->scored; ++point) {
        find_closeness(surrogate, sample, point, others, others->count, row);
        find_covariance(surrogate, sample, point, others->count, row);
        add_scaled(guesses, solution[point], row, others->count);
    }
    return guesses;
}

static void learn(gt_forecast *forecast, size_t point, double score)
{
    const gt_sample *sample = forecast->sample;
    const double pivot = sqrt(fmax(0, forecast->variances[point]) + noise_of(forecast->surrogate));
    const float scale = (float)(1 / pivot);
    float *column = GT_NEW(forecast->arena, float, sample->count);
    find_closeness(forecast->surrogate, sample, point, sample, sample->count, column);
    find_covariance(forecast->surrogate, sample, point, sample->count, column);
    for (size_t c = 0; c < forecast->column_count; ++c) {
        add_scaled(column, -forecast->columns[c][point], forecast->columns[c], sample->count);
    }
    for (size_t i = 0; i < sample->count; ++i) {
        column[i] *= scale;
        forecast->variances[i] -= column[i] * column[i];
    }
    add_scaled(forecast->means, (score - forecast->means[point]) / pivot, column, sample->count);
    GT_APPEND(forecast->arena, forecast->columns, forecast->column_count, column);
}

void gt_forecast_assume(gt_forecast *forecast, size_t point)
{
    learn(forecast, point, forecast->means[point]);
}

gt_forecast gt_surrogate_forecast(gt_arena *arena, const gt_surrogate *surrogate,
                                  const gt_sample *sample)
{
    gt_forecast forecast = {.arena = arena,
                            .surrogate = surrogate,
                            .sample = sample,
                            .means = GT_NEW(arena, float, sample->count),
                            .variances = GT_NEW(arena, float, sample->count)};
    const double own_variance = signal_of(surrogate) + OFFSET_VARIANCE;
    for (size_t i = 0; i < sample->count; ++i) {
        double variance = own_variance;
        for (const gt_trend *t = sample->trends; t < sample->trends + sample->trend_count; ++t) {
            variance += t->slope_variance * t->values[i] * t->values[i];
        }
        forecast.means[i] = (float)prior_mean(sample, i);
        forecast.variances[i] = (float)variance;
    }
    for (size_t point = 0; point < sample->scored; ++point) {
        learn(&forecast, point, sample->scores[point]);
    }
    return forecast;
}
