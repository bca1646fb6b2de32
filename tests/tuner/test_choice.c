#include "support.h"

#include "core/choice.h"

enum { POINTS = 6, MODELS = 3, DEFAULT = 0, NONE = -1 };

/* Point i has the value i. The first model is the newest. */
typedef struct arch {
    gt_row rows[MODELS][POINTS];
    gt_case cases[MODELS];
    gt_record records[MODELS];
    size_t count;
} arch;

/* A time of 0 ends the list, and a negative one is a wrong result. */
static gt_row *add_model(arch *a, int64_t incumbent, const double times_us[POINTS])
{
    static const char *const dates[MODELS] = {"3", "2", "1"};
    gt_case *measured = &a->cases[a->count];
    *measured = (gt_case){.variant = "v",
                          .rung = "s",
                          .incumbent = {incumbent != NONE, {{incumbent}}},
                          .arch_incumbent = {incumbent != NONE, {{incumbent}}},
                          .rows = a->rows[a->count]};
    for (int i = 0; i < POINTS && times_us[i] != 0; i++) {
        const double time_us = fabs(times_us[i]);
        measured->rows[measured->row_count++] =
            (gt_row){{{i}},
                     times_us[i] > 0 ? GT_OUTCOME_OK : GT_OUTCOME_WRONG,
                     {time_us, time_us / 100, 40},
                     true,
                     NULL};
    }
    a->records[a->count] = (gt_record){.kernel = "k",
                                       .arch = "a",
                                       .model = "m",
                                       .date = dates[a->count],
                                       .cases = measured,
                                       .case_count = 1};
    a->count++;
    return measured->rows;
}

static int choose(arch *a)
{
    return (int)gt_choose((gt_results){a->records, a->count}, "v", "s", &(gt_point){{DEFAULT}})
        .point.values[0];
}

static void the_rule_decides_each_example(void **state)
{
    static const struct {
        const char *name;
        int64_t incumbent;
        double times_us[2][POINTS];
        int64_t expected;
    } examples[] = {
        {"the fastest wins", NONE, {{100, 90, 80, 85}}, 2},
        {"a tie goes to the first", NONE, {{100, 90, 80, 80}}, 2},
        {"a wrong result never wins", NONE, {{100, -10, 90}}, 2},
        {"under 2% is no gain", NONE, {{100, 98.1}}, DEFAULT},
        {"just over 2% is one at first", NONE, {{100, 97.8}}, 1},
        {"but not once the default is the incumbent", DEFAULT, {{100, 97.8}}, DEFAULT},
        {"under half a microsecond is no gain", NONE, {{3, 2.6}}, DEFAULT},
        {"an incumbent holds near the threshold", 1, {{120, 100, 97.8}}, 1},
        {"and gives way to a clear gain", 1, {{120, 100, 94}}, 2},
        {"an incumbent that fails is dropped", 1, {{100, -50, 90}}, 2},
        {"as is one that was not measured", 5, {{100, 90}}, 1},
        {"and one slower than the default", 1, {{100, 102.5}}, DEFAULT},
        {"but not for a launch's jitter", 1, {{3, 3.4}}, 1},
        {"a default that fails gives way to anything", NONE, {{-10, 300, 200}}, 2},
        {"the default remains if nothing works", NONE, {{-10, -10}}, DEFAULT},
        {"the smallest worst loss wins", NONE, {{100, 50, 70, 55}, {100, 70, 50, 55}}, 3},
        {"slower than the default on one model is out", NONE, {{100, 20, 90}, {100, 102, 90}}, 2},
        {"so is wrong on one model", NONE, {{100, 20, 90}, {100, -20, 90}}, 2},
        {"and unmeasured on one", NONE, {{100, 90, 20}, {100, 90}}, 1},
        {"an older model's gain does not displace an incumbent",
         DEFAULT,
         {{100, 100}, {100, 90}},
         DEFAULT},
        {"a gain on one model is enough to leave the default",
         NONE,
         {{103, 100, 110}, {103, 101.5, 100}},
         1},
        {"a gain paid for elsewhere displaces nothing", 1, {{150, 106, 100}, {150, 100, 105}}, 1}};
    (void)state;
    for (size_t i = 0; i < COUNT(examples); i++) {
        arch a = {0};
        add_model(&a, examples[i].incumbent, examples[i].times_us[0]);
        if (examples[i].times_us[1][0] != 0) {
            add_model(&a, NONE, examples[i].times_us[1]);
        }
        if (choose(&a) != examples[i].expected) {
            fail_msg("%s: chose %d", examples[i].name, choose(&a));
        }
    }
}

static void a_lucky_or_noisy_timing_displaces_nothing(void **state)
{
    arch a = {0};
    (void)state;
    gt_row *rows = add_model(&a, NONE, (double[POINTS]){100, 80, 90});
    rows[1].confirmed = false;
    rows[2].timing.spread_us = 40;
    assert_int_equal(choose(&a), DEFAULT);
}

static void a_later_models_winner_needs_no_confirmation_on_an_earlier_one(void **state)
{
    arch a = {0};
    (void)state;
    add_model(&a, 1, (double[POINTS]){150, 120, 100});
    gt_row *earlier = add_model(&a, NONE, (double[POINTS]){150, 100, 101});
    earlier[2].confirmed = false;
    earlier[2].timing.samples = 3;
    assert_int_equal(choose(&a), 2);
}

static void a_models_first_sweep_displaces_an_incumbent_as_it_would_the_default(void **state)
{
    static const struct {
        double times_us[POINTS];
        int expected;
    } examples[] = {{{120, 100, 97.8}, 2}, {{120, 100, 98.5}, 1}, {{100, 100.8, 120}, DEFAULT}};
    (void)state;
    for (size_t i = 0; i < COUNT(examples); i++) {
        arch a = {0};
        add_model(&a, 1, examples[i].times_us);
        add_model(&a, NONE, (double[POINTS]){101, 100, 100});
        assert_int_equal(choose(&a), 1);
        a.cases[0].inherited = true;
        assert_int_equal(choose(&a), examples[i].expected);
    }
}

static void a_case_carried_over_into_a_newer_file_keeps_its_age(void **state)
{
    arch a = {0};
    (void)state;
    add_model(&a, 1, (double[POINTS]){150, 100, 100});
    add_model(&a, 2, (double[POINTS]){150, 100, 100});
    assert_int_equal(choose(&a), 1);
    a.cases[0].date = "1";
    assert_int_equal(choose(&a), 2);
}

/* The second model's case stands in for the first one's next rung. */
static void a_choice_must_keep_up_with_the_default_at_the_end_of_its_range(void **state)
{
    arch a = {0};
    (void)state;
    add_model(&a, NONE, (double[POINTS]){100, 80, 90});
    add_model(&a, NONE, (double[POINTS]){200, 210, 180});
    a.count = 1;
    a.records[0].case_count = 2;
    a.cases[0].range = (gt_size_range){0, 1000};
    a.cases[1].range = (gt_size_range){1000, GT_NO_END};
    a.cases[1].rung = "above";
    a.cases[1].size = 1200;
    assert_int_equal(choose(&a), 2);
    a.cases[1].size = 100000;
    assert_int_equal(choose(&a), 1);
}

static void random_arch(dice *d, arch *a)
{
    const double scale_us = below(d, 2) ? 4 : 200;
    for (size_t count = 1 + below(d, MODELS); count > 0; count--) {
        double times_us[POINTS];
        for (int i = 0; i < POINTS; i++) {
            times_us[i] =
                scale_us * (0.8 + 0.3 * uniform(d)) * (i > 0 && below(d, 8) == 0 ? -1 : 1);
        }
        gt_row *rows = add_model(a, (int)below(d, POINTS + 1) - 1, times_us);
        a->cases[a->count - 1].inherited = below(d, 2);
        for (int i = 1; i < POINTS; i++) {
            rows[i].confirmed = below(d, 3) > 0;
        }
    }
}

static void the_choice_works_and_keeps_up_with_the_default_in_any_order_of_files(void **state)
{
    dice d = {{4, 5, 6}};
    int tuned = 0;
    (void)state;
    for (int trial = 0; trial < 20000; trial++) {
        arch a = {0};
        random_arch(&d, &a);
        const int chosen = choose(&a);
        tuned += chosen != DEFAULT;
        for (size_t m = 0; m < a.count; m++) {
            const double default_us = a.rows[m][DEFAULT].timing.median_us;
            assert_int_equal(a.rows[m][chosen].outcome, GT_OUTCOME_OK);
            /* 1% or 0.5 us, and the 0.6% that these timings are uncertain by: twice if shared. */
            assert_true(a.rows[m][chosen].timing.median_us <=
                        default_us * (a.count > 1 ? 1.014 : 1.007) + fmax(default_us / 100, 0.5));
        }
        const size_t other = below(&d, a.count);
        const gt_record first = a.records[0];
        a.records[0] = a.records[other];
        a.records[other] = first;
        gt_results_sort(&(gt_results){a.records, a.count});
        assert_int_equal(choose(&a), chosen);
    }
    assert_in_range(tuned, 5000, 19000);
}

static int retune(dice *d, const double true_us[POINTS], double noise_us, int incumbent)
{
    arch a = {0};
    gt_row *rows = add_model(&a, incumbent, true_us);
    for (int i = 0; i < POINTS; i++) {
        double samples[30];
        for (size_t n = 0; n < COUNT(samples); n++) {
            samples[n] = true_us[i] + noise_us * normal(d) + (below(d, 30) ? 0 : true_us[i]);
        }
        rows[i].timing = gt_summarize(samples, COUNT(samples));
    }
    return choose(&a);
}

/* The hardest cases: the true gains lie all around the thresholds. */
static void noise_alone_changes_no_choice(void **state)
{
    dice d = {{7, 8, 9}};
    int changes = 0;
    (void)state;
    for (int trial = 0; trial < 1000; trial++) {
        const bool small = trial % 2;
        double true_us[POINTS] = {small ? 3.5 : 200};
        for (int i = 1; i < POINTS; i++) {
            true_us[i] = true_us[DEFAULT] - uniform(&d) * (small ? 0.7 : 6);
        }
        const double noise_us = small ? 0.15 : 1.2;
        const int first = retune(&d, true_us, noise_us, NONE);
        for (int again = 0; again < 3; again++) {
            changes += retune(&d, true_us, noise_us, first) != first;
        }
    }
    assert_int_equal(changes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rule_decides_each_example),
        cmocka_unit_test(a_lucky_or_noisy_timing_displaces_nothing),
        cmocka_unit_test(a_later_models_winner_needs_no_confirmation_on_an_earlier_one),
        cmocka_unit_test(a_models_first_sweep_displaces_an_incumbent_as_it_would_the_default),
        cmocka_unit_test(a_case_carried_over_into_a_newer_file_keeps_its_age),
        cmocka_unit_test(a_choice_must_keep_up_with_the_default_at_the_end_of_its_range),
        cmocka_unit_test(the_choice_works_and_keeps_up_with_the_default_in_any_order_of_files),
        cmocka_unit_test(noise_alone_changes_no_choice)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
