/* What a sweep does for a problem before its device is ready. */
#include "harness/measure.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define MOST_VALUES 1000

typedef struct counting_runner {
    gt_runner base;
    size_t questions;
    size_t builds;
    gt_point first_built;
} counting_runner;

static bool allows(gt_runner *runner, const gt_plan *plan, size_t problem, const gt_point *point,
                   bool *allowed, gt_error *error)
{
    (void)plan, (void)problem, (void)point, (void)error;
    ++((counting_runner *)runner)->questions;
    *allowed = true;
    return true;
}

static gt_build build(gt_runner *runner, size_t problem, const gt_point *point, const char **log)
{
    counting_runner *self = (counting_runner *)runner;
    (void)problem, (void)log;
    if (self->builds++ == 0) {
        self->first_built = *point;
    }
    return GT_BUILD_PENDING;
}

/* The space is a square, and the default is (2, 3). */
static counting_runner run_ahead(size_t side)
{
    static const gt_runner_ops ops = {.allows = allows, .build = build};
    int64_t values[MOST_VALUES];
    for (int64_t i = 0; i < MOST_VALUES; ++i) {
        values[i] = i;
    }
    counting_runner runner = {.base.ops = &ops};
    gt_description kernel = {.runner = &runner.base};
    gt_worker worker = {.kernels = {(gt_description *[]){&kernel}, 1}};
    const gt_plan plan = {.record.parameter_count = 2,
                          .axes = {{values, side, false}, {values, side, false}}};
    const gt_problem problem = {.baseline = {{2, 3}}};
    gt_measure_ahead(&(gt_measurement){
        .options = &(gt_sweep_options){0}, .worker = &worker, .plan = &plan, .problem = &problem});
    assert_int_equal(gt_point_compare(&runner.first_built, &problem.baseline), 0);
    return runner;
}

static void every_candidate_of_a_small_space_is_built(void **state)
{
    (void)state;
    assert_true(run_ahead(5).builds >= 25);
}

static void a_space_of_a_million_is_not_listed(void **state)
{
    (void)state;
    const counting_runner runner = run_ahead(MOST_VALUES);
    assert_int_equal(runner.questions, 0);
    assert_int_equal(runner.builds, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_candidate_of_a_small_space_is_built),
                                       cmocka_unit_test(a_space_of_a_million_is_not_listed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
