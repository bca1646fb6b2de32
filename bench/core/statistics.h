/* The statistics that the sweep, the choice rule, comparisons and the report share. */
#ifndef GT_CORE_STATISTICS_H
#define GT_CORE_STATISTICS_H

#include "core/record.h"

/* Half-widths of confidence intervals, in standard errors. */
#define GT_Z_95 1.96
#define GT_Z_WIDE 4.0 /* for decisions that must hold over thousands of cases and retunes */

typedef struct gt_interval {
    double estimate;
    double low;
    double high;
} gt_interval;

/* Both sort the values, of which there is at least one. The spread is the median absolute
 * deviation, scaled to match the standard deviation of normal noise. */
double gt_median(double *values, size_t count);
gt_timing gt_summarize(double *samples_us, size_t count);

/* The standard error of a timing's median. It stays honest for one sample or a spread of zero. */
double gt_standard_error_us(gt_timing timing);

/* How many times faster `candidate` is than `baseline`, and how many microseconds it saves. */
gt_interval gt_speedup(gt_timing baseline, gt_timing candidate, double z);
gt_interval gt_saving_us(gt_timing baseline, gt_timing candidate, double z);

/* Of at least one independent ratio, at the confidence that they share. */
gt_interval gt_geometric_mean(const gt_interval *ratios, size_t count);

#endif
