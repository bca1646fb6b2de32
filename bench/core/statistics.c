#include "core/statistics.h"

#include <math.h>
#include <stdlib.h>

static const double normal_deviations_per_mad = 1.4826;
static const double median_error_per_mean_error = 1.2533; /* sqrt(pi / 2) */

/* A few samples can agree by luck, and a coarse clock can make many agree. So each spread is
 * pooled with one imagined sample that is this far off. */
static const double assumed_relative_spread = 0.02;

static int by_value(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double gt_median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, by_value);
    return values[(count - 1) / 2] / 2 + values[count / 2] / 2;
}

gt_timing gt_summarize(double *samples_us, size_t count)
{
    const double median = gt_median(samples_us, count);
    /* Deviations grow outwards from the middle, so merging the two sides visits them in order. */
    size_t below = count / 2;
    size_t above = count / 2;
    double previous = 0;
    double deviation = 0;
    for (size_t taken = 0; taken <= count / 2; taken++) {
        const double left = below > 0 ? median - samples_us[below - 1] : INFINITY;
        const double right = above < count ? samples_us[above] - median : INFINITY;
        previous = deviation;
        deviation = fmin(left, right);
        below -= left < right;
        above += left >= right;
    }
    const double mad = count % 2 ? deviation : (previous + deviation) / 2;
    return (gt_timing){median, normal_deviations_per_mad * mad, (uint32_t)count};
}

double gt_standard_error_us(gt_timing timing)
{
    const double n = timing.samples;
    const double assumed_us = assumed_relative_spread * timing.median_us;
    const double variance =
        ((n - 1) * timing.spread_us * timing.spread_us + assumed_us * assumed_us) / n;
    return median_error_per_mean_error * sqrt(variance / n);
}

/* sqrt is correctly rounded everywhere and exp and hypot are not. Choices rest on these intervals
 * and must be the same on every machine, so they use only the first. */
static double in_quadrature(double a, double b)
{
    return sqrt(a * a + b * b);
}

gt_interval gt_speedup(gt_timing baseline, gt_timing candidate, double z)
{
    const double ratio = baseline.median_us / candidate.median_us;
    const double factor =
        1 + z * in_quadrature(gt_standard_error_us(baseline) / baseline.median_us,
                              gt_standard_error_us(candidate) / candidate.median_us);
    return (gt_interval){ratio, ratio / factor, ratio * factor};
}

gt_interval gt_saving_us(gt_timing baseline, gt_timing candidate, double z)
{
    const double saving = baseline.median_us - candidate.median_us;
    const double margin =
        z * in_quadrature(gt_standard_error_us(baseline), gt_standard_error_us(candidate));
    return (gt_interval){saving, saving - margin, saving + margin};
}

gt_interval gt_geometric_mean(const gt_interval *ratios, size_t count)
{
    double log_sum = 0;
    double squared_margins = 0;
    for (size_t i = 0; i < count; i++) {
        const double margin = log(ratios[i].high / ratios[i].estimate);
        log_sum += log(ratios[i].estimate);
        squared_margins += margin * margin;
    }
    const double mean = exp(log_sum / (double)count);
    const double factor = exp(sqrt(squared_margins) / (double)count);
    return (gt_interval){mean, mean / factor, mean * factor};
}
