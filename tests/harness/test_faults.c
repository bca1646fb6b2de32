/* Whole sweeps of a planted kernel on the host: faults, interruptions and the results folder. */
#include "core/choice.h"
#include "harness/sweep.h"
#include "harness/system.h"
#include "planted.h"

#include <ftw.h>
#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

typedef struct fixture {
    gt_arena arena;
    gt_sweep_options options;
    gt_error error;
    planted kernel;
    const char *variant;
} fixture;

static int set_up(void **state)
{
    fixture *test = *state = calloc(1, sizeof *test);
    plant(&test->kernel, "planted");
    test->options = (gt_sweep_options){
        .results = mkdtemp(gt_arena_copy(&test->arena, "/tmp/gridtune-test-XXXXXX")),
        .device = GT_DEVICE_HOST,
        .accept_noise = true};
    return test->options.results ? 0 : 1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    (void)place;
    return remove(path);
}

static int tear_down(void **state)
{
    fixture *test = *state;
    const int failed = nftw(test->options.results, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    gt_arena_free(&test->arena);
    free(test);
    return failed;
}

/* NULL means every variant. */
static bool sweep(fixture *test, const char *variant)
{
    gt_description *kernel = &test->kernel.description;
    test->variant = variant;
    test->options.variants = (gt_names){&test->variant, variant ? 1 : 0};
    return gt_sweep((gt_descriptions){&kernel, 1}, &test->options, NULL, &test->error);
}

static gt_record read_results(fixture *test)
{
    glob_t found;
    gt_record record;
    const char *pattern = gt_arena_printf(&test->arena, "%s/*/planted.json", test->options.results);
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    assert_true(gt_record_read(&test->arena, found.gl_pathv[0], &record, &test->error));
    globfree(&found);
    return record;
}

static const gt_row *row_of(const gt_record *record, int64_t behaviour)
{
    return gt_case_row(&record->cases[0], &(gt_point){{behaviour}});
}

static int64_t choice_of(gt_record *record)
{
    return gt_choose((gt_results){record, 1}, "first", "any", &(gt_point){{SLOW}}).point.values[0];
}

static void each_fault_is_recorded_and_none_wins(void **state)
{
    static const struct {
        int64_t behaviour;
        gt_outcome outcome;
        const char *detail;
    } faults[] = {
        {WRONG_VALUE, GT_OUTCOME_WRONG, "differs"},
        {UNWRITTEN, GT_OUTCOME_WRONG, "differs"},
        {SWAPPED, GT_OUTCOME_WRONG, "differs"},
        {OVERRUN, GT_OUTCOME_WRONG, "past the end of out"},
        {UNDERRUN, GT_OUTCOME_WRONG, "before the start of out"},
        {REFUSED, GT_OUTCOME_LAUNCH_ERROR, "cannot be launched"},
        {CRASH, GT_OUTCOME_LAUNCH_ERROR, "Segmentation fault"},
        {HANG, GT_OUTCOME_TIMEOUT, "did not finish"},
        {CRASH_WHEN_TIMED, GT_OUTCOME_LAUNCH_ERROR, "Segmentation fault"},
        {HANG_WHEN_TIMED, GT_OUTCOME_TIMEOUT, "did not finish"},
        {BROKEN_BUILD, GT_OUTCOME_COMPILE_ERROR, "planted.c:1: error"},
    };
    const size_t count = sizeof faults / sizeof *faults;
    fixture *test = *state;
    for (size_t i = 0; i < count; ++i) {
        test->kernel.values[test->kernel.value_count++] = faults[i].behaviour;
    }
    test->options.timeout_s = 0.5;
    assert_true(sweep(test, "first"));
    gt_record record = read_results(test);
    for (size_t i = 0; i < count; ++i) {
        const gt_row *row = row_of(&record, faults[i].behaviour);
        assert_int_equal(row->outcome, faults[i].outcome);
        assert_non_null(strstr(row->detail, faults[i].detail));
    }
    assert_int_equal(row_of(&record, SLOW)->outcome, GT_OUTCOME_OK);
    assert_int_equal(choice_of(&record), FAST);
}

static void a_finalist_that_is_wrong_only_later_does_not_win(void **state)
{
    fixture *test = *state;
    test->kernel.values[test->kernel.value_count++] = WRONG_LATER;
    assert_true(sweep(test, "first"));
    gt_record record = read_results(test);
    assert_int_equal(row_of(&record, WRONG_LATER)->outcome, GT_OUTCOME_WRONG);
    assert_int_equal(choice_of(&record), FAST);
}

static void equivalent_candidates_get_one_row(void **state)
{
    fixture *test = *state;
    test->kernel.values[test->kernel.value_count++] = SAME_AS_FAST;
    assert_true(sweep(test, "first"));
    const gt_record record = read_results(test);
    assert_int_equal(record.cases[0].row_count, 2);
    assert_null(row_of(&record, SAME_AS_FAST));
}

static void the_incumbent_is_measured_outside_the_space_unless_it_is_forbidden(void **state)
{
    fixture *test = *state;
    assert_true(sweep(test, "first"));
    assert_false(read_results(test).cases[0].incumbent.exists);
    test->kernel.value_count = 1;
    assert_true(sweep(test, "first"));
    gt_record record = read_results(test);
    assert_true(record.cases[0].incumbent.exists);
    assert_int_equal(record.cases[0].incumbent.point.values[0], FAST);
    assert_true(row_of(&record, FAST)->confirmed);
    test->kernel.forbidden = FAST;
    assert_true(sweep(test, "first"));
    record = read_results(test);
    assert_null(row_of(&record, FAST));
}

/* Its folder comes after the host's, which read_results finds first. */
static void hand_to_another_model(fixture *test, gt_record *record)
{
    assert_int_equal(remove(record->path), 0);
    record->model = "zz another model";
    assert_true(gt_record_write(record, gt_record_path(&test->arena, test->options.results, record),
                                &test->error));
}

static void another_models_finalists_are_measured(void **state)
{
    fixture *test = *state;
    assert_true(sweep(test, "first"));
    gt_record other = read_results(test);
    other.cases[0].rows[FAST].timing.median_us = 1e6; /* so that it is not the incumbent */
    hand_to_another_model(test, &other);
    test->kernel.value_count = 1;
    assert_true(sweep(test, "first"));
    gt_results group;
    assert_true(
        gt_results_read_group(&test->arena, test->options.results, &other, &group, &test->error));
    assert_int_equal(group.count, 2);
    for (size_t i = 0; i < group.count; ++i) {
        assert_true(row_of(&group.records[i], FAST)->confirmed);
    }
}

static void only_a_models_first_sweep_inherits_its_incumbent(void **state)
{
    fixture *test = *state;
    assert_true(sweep(test, "first"));
    gt_record other = read_results(test);
    assert_false(other.cases[0].inherited);
    hand_to_another_model(test, &other);
    assert_true(sweep(test, "first"));
    assert_true(read_results(test).cases[0].inherited);
    assert_true(sweep(test, "first"));
    assert_false(read_results(test).cases[0].inherited);
}

static void a_case_whose_default_crashes_does_not_end_the_sweep(void **state)
{
    fixture *test = *state;
    test->kernel.broken_problem = 2;
    assert_false(sweep(test, NULL));
    assert_int_equal(test->error.status, GT_EXIT_SYSTEM);
    const gt_record record = read_results(test);
    assert_int_equal(record.case_count, 2);
    assert_non_null(gt_record_case(&record, "third", "any"));
}

static void sweeping_one_case_keeps_the_others_and_their_dates(void **state)
{
    fixture *test = *state;
    static const char long_ago[] = "2001-01-01T00:00:00Z";
    assert_true(sweep(test, "third"));
    gt_record record = read_results(test);
    record.date = long_ago;
    assert_true(gt_record_write(&record, record.path, &test->error));
    assert_true(sweep(test, "first"));
    assert_true(sweep(test, "second"));
    record = read_results(test);
    assert_int_equal(record.case_count, 3);
    assert_string_equal(gt_record_case(&record, "third", "any")->date, long_ago);
    assert_null(gt_record_case(&record, "second", "any")->date);
}

static void stale_cases_never_get_todays_hash(void **state)
{
    fixture *test = *state;
    assert_true(sweep(test, NULL));
    const gt_record before = read_results(test);

    test->kernel.description.head.source_hash = "02";
    test->kernel.broken_problem = 3;
    assert_false(sweep(test, NULL));
    const gt_record untouched = read_results(test);
    assert_string_equal(untouched.source_hash, "01");
    assert_int_equal(untouched.case_count, 3);

    test->kernel.broken_problem = 0;
    assert_true(sweep(test, "first"));
    const gt_record after = read_results(test);
    assert_string_equal(after.source_hash, "02");
    assert_int_equal(after.case_count, 3);
    for (size_t i = 0; i < 3; ++i) {
        assert_string_not_equal(after.cases[i].sweep, before.cases[i].sweep);
    }
}

static void a_killed_sweep_resumes_with_the_kernels_it_had_not_finished(void **state)
{
    fixture *test = *state;
    planted second;
    plant(&second, "second");
    const gt_descriptions both = {
        (gt_description *[]){&test->kernel.description, &second.description}, 2};
    second.fatal_problem = 2;
    const pid_t doomed = gt_fork();
    if (doomed == 0) {
        _exit(gt_sweep(both, &test->options, NULL, &test->error));
    }
    int status = 0;
    assert_int_equal(waitpid(doomed, &status, 0), doomed);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(read_results(test).case_count, 3);

    second.fatal_problem = 0;
    test->kernel.broken_problem = 1; /* measuring it again would fail */
    assert_true(gt_sweep(both, &test->options, NULL, &test->error));
    assert_false(gt_sweep(both, &test->options, NULL, &test->error));
}

static void sweeps_side_by_side_keep_each_others_cases(void **state)
{
    fixture *test = *state;
    const char *variants[] = {"first", "second", "third"};
    pid_t sweeps[3];
    for (size_t i = 0; i < 3; ++i) {
        sweeps[i] = gt_fork();
        if (sweeps[i] == 0) {
            _exit(!sweep(test, variants[i]));
        }
    }
    for (size_t i = 0; i < 3; ++i) {
        int status = 1;
        assert_int_equal(waitpid(sweeps[i], &status, 0), sweeps[i]);
        assert_int_equal(status, 0);
    }
    assert_int_equal(read_results(test).case_count, 3);
}

static void a_budget_that_runs_out_leaves_the_rest_to_the_next_run(void **state)
{
    fixture *test = *state;
    test->options.budget_s = 1e-6;
    for (size_t run = 1; run <= 3; ++run) {
        assert_true(sweep(test, NULL));
        const gt_record record = read_results(test);
        assert_int_equal(record.case_count, run);
        assert_true(record.cases[run - 1].cut_short);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_fault_is_recorded_and_none_wins),
        TEST(a_finalist_that_is_wrong_only_later_does_not_win),
        TEST(equivalent_candidates_get_one_row),
        TEST(the_incumbent_is_measured_outside_the_space_unless_it_is_forbidden),
        TEST(another_models_finalists_are_measured),
        TEST(only_a_models_first_sweep_inherits_its_incumbent),
        TEST(a_case_whose_default_crashes_does_not_end_the_sweep),
        TEST(sweeping_one_case_keeps_the_others_and_their_dates),
        TEST(stale_cases_never_get_todays_hash),
        TEST(a_killed_sweep_resumes_with_the_kernels_it_had_not_finished),
        TEST(sweeps_side_by_side_keep_each_others_cases),
        TEST(a_budget_that_runs_out_leaves_the_rest_to_the_next_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
