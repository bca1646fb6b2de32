/* The race and the choice rule on a simulated device whose true speeds are known. Its noise is that
 * of an H100: about 0.6% a sample, a clock that wanders by several per cent, and rare stalls. */
#include "core/choice.h"
#include "harness/race.h"
#include "harness/random.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { CANDIDATES = 72, CASES = 200, DEFAULT = 0 };

static bool steady; /* as in gt_race; every test runs without it and with it */

typedef struct device {
    gt_random random;
    double true_us[CANDIDATES];
    struct device *other; /* another model of its architecture, swept earlier; or NULL */
    double noise;
    double jitter_us;
    double drift;
    double outliers; /* their probability */
    double phase;
    size_t throttled_from; /* in samples */
    size_t throttled_until;
    size_t samples;
    double clock_s;
    double latest_length_us;
    gt_entrant entrants[CANDIDATES];
    gt_race race;
    gt_row rows[CANDIDATES];
    gt_case measured; /* by its latest sweep */
} device;

static double uniform(device *simulated)
{
    return erand48(simulated->random.state);
}

static double normal(device *simulated)
{
    const double radius = sqrt(-2 * log(1 - uniform(simulated)));
    return radius * cos(2 * M_PI * uniform(simulated));
}

static double observe(device *simulated, size_t candidate)
{
    const size_t at = simulated->samples++;
    double us = simulated->true_us[candidate] * (1 + simulated->noise * normal(simulated));
    us += simulated->jitter_us * normal(simulated);
    us *= 1 + simulated->drift * sin(simulated->phase + (double)at / 100);
    us *= at >= simulated->throttled_from && at < simulated->throttled_until ? 1.4 : 1;
    us *= uniform(simulated) < simulated->outliers ? 1.2 + 2 * uniform(simulated) : 1;
    simulated->clock_s += us * 1e-6;
    return us;
}

static bool sample(void *context, const size_t *order, size_t count, double length_us,
                   double *times_us)
{
    ((device *)context)->latest_length_us = length_us;
    for (size_t i = 0; i < count; ++i) {
        times_us[i] = observe(context, order[i]);
    }
    return true;
}

static double now_s(void *context)
{
    return ((device *)context)->clock_s;
}

/* Some candidates lie on a plateau, and the rest trail off to five times the best. The default is
 * anywhere from the best to 10% behind, so that many cases are near the threshold. */
static device make_device(uint32_t seed, double best_us)
{
    device simulated = {.random = gt_random_from(seed),
                        .noise = 0.006,
                        .jitter_us = 0.04,
                        .drift = 0.04,
                        .outliers = 0.02};
    const double plateau = uniform(&simulated) / 2;
    for (size_t i = 0; i < CANDIDATES; ++i) {
        const double behind = uniform(&simulated) < plateau ? 0.03 * uniform(&simulated)
                                                            : 4 * pow(uniform(&simulated), 2);
        simulated.true_us[i] = best_us * (1 + behind);
    }
    simulated.true_us[DEFAULT] = best_us * (1 + 0.1 * uniform(&simulated));
    simulated.true_us[1 + gt_random_below(&simulated.random, CANDIDATES - 1)] = best_us;
    simulated.race =
        (gt_race){.steady = steady, .max_rounds = 33, .max_remeasures = 2, .allowance_s = INFINITY};
    return simulated;
}

static gt_record results_of(device *simulated, const char *date)
{
    return (gt_record){.date = date, .cases = &simulated->measured, .case_count = 1};
}

/* One sweep and selection. `incumbent` is CANDIDATES if there is none. */
static size_t tune(device *simulated, size_t incumbent)
{
    gt_race *race = &simulated->race;
    device *other = simulated->other;
    gt_record records[] = {results_of(simulated, "2"), results_of(other ? other : simulated, "1")};
    const gt_results others = {records + 1, other != NULL};
    const bool inherited = other && !simulated->measured.rows;
    simulated->phase = 2 * M_PI * uniform(simulated);
    for (size_t i = 0; i < CANDIDATES; ++i) {
        const gt_point point = {{(int64_t)i}};
        simulated->entrants[i] =
            (gt_entrant){.row.point = point,
                         .check_us = observe(simulated, i),
                         .other_loss = gt_worst_loss(others, "v", "s", &point),
                         .anchor = i == DEFAULT || i == incumbent ||
                                   (!steady && other && other->rows[i].confirmed)};
    }
    race->entrants = simulated->entrants;
    race->count = CANDIDATES;
    race->settled = incumbent < CANDIDATES && !inherited;
    race->to_beat = incumbent < CANDIDATES ? incumbent : DEFAULT;
    race->sample = sample;
    race->now_s = now_s;
    race->context = simulated;
    race->remeasured = 0;
    ++race->seed;
    assert_true(gt_race_run(race));

    for (size_t i = 0; i < CANDIDATES; ++i) {
        simulated->rows[i] = simulated->entrants[i].row;
    }
    const gt_incumbent earlier = {incumbent < CANDIDATES, {{(int64_t)incumbent}}};
    simulated->measured = (gt_case){.variant = "v",
                                    .rung = "s",
                                    .incumbent = earlier,
                                    .arch_incumbent = earlier,
                                    .inherited = inherited,
                                    .rows = simulated->rows,
                                    .row_count = CANDIDATES};
    const gt_results group = {records, 1 + others.count};
    return (size_t)gt_choose(group, "v", "s", &(gt_point){{DEFAULT}}).point.values[0];
}

static void choices_lose_little_against_the_true_best(void **state)
{
    (void)state;
    const double sizes_us[] = {2.5, 8, 170};
    for (size_t size = 0; size < 3; ++size) {
        const double best_us = sizes_us[size];
        double log_loss = 0;
        for (uint32_t seed = 0; seed < CASES; ++seed) {
            device simulated = make_device(seed, best_us);
            const double chosen_us = simulated.true_us[tune(&simulated, CANDIDATES)];
            assert_true(chosen_us - best_us <= fmax(0.03 * best_us, 0.6));
            assert_true(chosen_us <= simulated.true_us[DEFAULT]);
            log_loss += log(chosen_us / best_us);
        }
        assert_true(best_us < 100 || exp(log_loss / CASES) <= 1.01);
    }
}

static void a_thorough_final_gives_all_that_are_close_longer_samples(void **state)
{
    (void)state;
    device simulated = make_device(1, 50);
    simulated.race.thorough = true;
    simulated.outliers = 0;
    simulated.drift = 0;
    for (size_t i = 0; i < CANDIDATES; ++i) {
        simulated.true_us[i] = i < 8 ? 50 : 55;
    }
    tune(&simulated, CANDIDATES);
    for (size_t i = 0; i < CANDIDATES; ++i) {
        assert_int_equal(simulated.entrants[i].row.confirmed, i < 8);
    }
    assert_true(simulated.latest_length_us > GT_SAMPLE_US);
}

static void the_best_compromise_with_another_model_reaches_the_final(void **state)
{
    (void)state;
    enum { COMPROMISE = 40 };
    device earlier = make_device(2, 100);
    device simulated = make_device(1, 100);
    for (size_t i = 0; i < CANDIDATES; ++i) {
        simulated.true_us[i] = i < 20 ? 100 : 130;
        earlier.true_us[i] = i < 20 ? 130 : 100;
    }
    simulated.true_us[COMPROMISE] = earlier.true_us[COMPROMISE] = 105;
    tune(&earlier, CANDIDATES);
    assert_false(earlier.entrants[COMPROMISE].row.confirmed);
    simulated.other = &earlier;
    tune(&simulated, CANDIDATES);
    assert_true(simulated.entrants[COMPROMISE].row.confirmed);
}

static void tuning_three_more_times_changes_no_choice(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 2 * CASES; ++seed) {
        device simulated = make_device(seed, seed % 2 ? 8 : 170);
        const size_t first = tune(&simulated, CANDIDATES);
        for (int again = 0; again < 3; ++again) {
            assert_int_equal(tune(&simulated, first), first);
        }
    }
}

/* The second model is faster, and differs by up to 4% either way in how it likes each candidate. */
static void tuning_again_on_either_of_two_models_changes_no_choice(void **state)
{
    (void)state;
    size_t moved_by_second = 0;
    for (uint32_t seed = 0; seed < CASES; ++seed) {
        device first = make_device(seed, 170);
        device second = make_device(CASES + seed, 130);
        for (size_t i = 0; i < CANDIDATES; ++i) {
            second.true_us[i] = first.true_us[i] * 0.75 * (0.96 + 0.08 * uniform(&second));
        }
        const size_t alone = tune(&first, CANDIDATES);
        first.other = &second;
        second.other = &first;
        const size_t joint = tune(&second, alone);
        moved_by_second += joint != alone;
        for (int again = 0; again < 6; ++again) {
            assert_int_equal(tune(again < 3 ? &second : &first, joint), joint);
        }
    }
    assert_true(moved_by_second > CASES / 4);
}

static void an_incumbent_that_has_fallen_behind_is_replaced(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < CASES; ++seed) {
        device simulated = make_device(seed, 170);
        simulated.true_us[DEFAULT] = 250;
        const size_t first = tune(&simulated, CANDIDATES);
        simulated.true_us[first] = 170 * 1.05;
        simulated.true_us[1 + first % (CANDIDATES - 1)] = 170;
        assert_true(simulated.true_us[tune(&simulated, first)] < 170 * 1.02);
    }
}

static void racing_needs_under_half_the_samples_that_exhaustive_does(void **state)
{
    (void)state;
    size_t samples[2] = {0, 0};
    for (uint32_t seed = 0; seed < 40; ++seed) {
        device simulated = make_device(seed / 2, 170);
        simulated.race.exhaustive = seed % 2;
        tune(&simulated, CANDIDATES);
        samples[seed % 2] += simulated.samples;
        for (size_t i = 0; seed % 2 && i < CANDIDATES; ++i) {
            const gt_row *row = &simulated.entrants[i].row;
            assert_int_equal(row->timing.samples, row->confirmed ? 33 : 9);
        }
    }
    assert_true(2 * samples[0] < samples[1]);
}

/* All are equally fast, so any gain that the race's luckiest draw shows is false. */
static void the_reported_gain_is_not_the_luckiest_draw(void **state)
{
    (void)state;
    double gain = 0;
    for (uint32_t seed = 0; seed < CASES; ++seed) {
        device simulated = make_device(seed, 170);
        simulated.noise = 0.02;
        for (size_t i = 0; i < CANDIDATES; ++i) {
            simulated.true_us[i] = 170;
        }
        assert_int_equal(tune(&simulated, DEFAULT), DEFAULT);
        size_t finalist = CANDIDATES - 1;
        while (!simulated.entrants[finalist].row.confirmed) {
            --finalist;
        }
        gain += simulated.entrants[DEFAULT].row.timing.median_us /
                    simulated.entrants[finalist].row.timing.median_us -
                1;
    }
    assert_true(fabs(gain / CASES) < 0.002);
}

static void a_budget_stops_the_race_in_time_with_a_good_choice(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 20; ++seed) {
        device simulated = make_device(seed, 170);
        simulated.outliers = 0;
        simulated.race.allowance_s = 0.01;
        double checks_s = 0;
        for (size_t i = 0; i < CANDIDATES; ++i) {
            checks_s += 1.05e-6 * simulated.true_us[i];
        }
        const size_t choice = tune(&simulated, CANDIDATES);
        assert_true(simulated.race.cut_short);
        assert_true(simulated.clock_s < checks_s + 0.01);
        assert_true(simulated.true_us[choice] <= simulated.true_us[DEFAULT]);
    }
}

static void throttling_between_race_and_final_is_noticed_and_measured_again(void **state)
{
    (void)state;
    device calm = make_device(1, 170);
    tune(&calm, CANDIDATES);
    assert_int_equal(calm.race.remeasured, 0);
    assert_false(calm.race.disturbed);

    size_t final_samples = 0;
    for (size_t i = 0; i < CANDIDATES; ++i) {
        final_samples += calm.entrants[i].row.confirmed ? calm.entrants[i].row.timing.samples : 0;
    }
    device throttled = make_device(1, 170);
    throttled.throttled_from = calm.samples - final_samples;
    throttled.throttled_until = calm.samples;
    const size_t choice = tune(&throttled, CANDIDATES);
    assert_int_equal(throttled.race.remeasured, 1);
    assert_false(throttled.race.disturbed);
    assert_true(throttled.entrants[choice].row.timing.median_us < 170 * 1.1);
}

static void a_device_that_stays_shared_is_recorded_as_disturbed(void **state)
{
    (void)state;
    device shared = make_device(1, 170);
    shared.outliers = 0.45;
    tune(&shared, CANDIDATES);
    assert_int_equal(shared.race.remeasured, 2);
    assert_true(shared.race.disturbed);
}

static void scatter_that_is_slight_and_steady_is_the_kernels_own(void **state)
{
    (void)state;
    const double noises[] = {0.07, 0.3};
    for (size_t i = 0; i < 2; ++i) {
        device scattering = make_device(1, 170);
        scattering.noise = noises[i];
        tune(&scattering, CANDIDATES);
        assert_true(scattering.race.remeasured > 0);
        assert_int_equal(scattering.race.disturbed, i == 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(choices_lose_little_against_the_true_best),
        cmocka_unit_test(a_thorough_final_gives_all_that_are_close_longer_samples),
        cmocka_unit_test(the_best_compromise_with_another_model_reaches_the_final),
        cmocka_unit_test(tuning_three_more_times_changes_no_choice),
        cmocka_unit_test(tuning_again_on_either_of_two_models_changes_no_choice),
        cmocka_unit_test(an_incumbent_that_has_fallen_behind_is_replaced),
        cmocka_unit_test(racing_needs_under_half_the_samples_that_exhaustive_does),
        cmocka_unit_test(the_reported_gain_is_not_the_luckiest_draw),
        cmocka_unit_test(a_budget_stops_the_race_in_time_with_a_good_choice),
        cmocka_unit_test(throttling_between_race_and_final_is_noticed_and_measured_again),
        cmocka_unit_test(a_device_that_stays_shared_is_recorded_as_disturbed),
        cmocka_unit_test(scatter_that_is_slight_and_steady_is_the_kernels_own),
    };
    const int failed = cmocka_run_group_tests_name("usual finals", tests, NULL, NULL);
    steady = true;
    return failed + cmocka_run_group_tests_name("short finals", tests, NULL, NULL);
}
