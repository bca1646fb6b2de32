#include "support.h"

#include "core/statistics.h"

static void an_outlier_moves_neither_median_nor_spread(void **state)
{
    double odd[] = {4, 1000, 1, 3, 2};
    double even[] = {10, 1, 2, 4};
    double one[] = {7};
    (void)state;
    const gt_timing a = gt_summarize(odd, COUNT(odd));
    const gt_timing b = gt_summarize(even, COUNT(even));
    assert_true(a.median_us == 3 && b.median_us == 3);
    assert_near(a.spread_us, 1.4826 * 1, 1e-12);
    assert_near(b.spread_us, 1.4826 * 1.5, 1e-12);
    assert_true(gt_standard_error_us(gt_summarize(one, 1)) > 0);
}

static gt_timing measure(dice *d, double true_us, size_t count)
{
    double samples[64];
    for (size_t i = 0; i < count; i++) {
        samples[i] = true_us * (1 + 0.03 * normal(d));
    }
    return gt_summarize(samples, count);
}

static bool covers(gt_interval interval, double truth)
{
    return interval.low <= truth && truth <= interval.high;
}

static void intervals_cover_the_truth_about_as_often_as_they_say(void **state)
{
    enum { TRIALS = 1000, CASES = 4 };
    dice d = {{1, 2, 3}};
    int ratios = 0;
    int savings = 0;
    int means = 0;
    (void)state;
    for (int trial = 0; trial < TRIALS; trial++) {
        gt_interval speedups[CASES];
        for (int i = 0; i < CASES; i++) {
            const gt_timing slow = measure(&d, 120, 20);
            const gt_timing fast = measure(&d, 100, 40);
            speedups[i] = gt_speedup(slow, fast, GT_Z_95);
            ratios += covers(speedups[i], 1.2);
            savings += covers(gt_saving_us(slow, fast, GT_Z_95), 20);
        }
        means += covers(gt_geometric_mean(speedups, CASES), 1.2);
    }
    assert_in_range(ratios / CASES, 920, 980);
    assert_in_range(savings / CASES, 920, 980);
    assert_in_range(means, 920, 980);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outlier_moves_neither_median_nor_spread),
        cmocka_unit_test(intervals_cover_the_truth_about_as_often_as_they_say)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
