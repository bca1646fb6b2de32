#include "harness/search.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const int64_t digits[] = {9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 0};
static const gt_parameter parameters[GT_MAX_PARAMETERS];

static bool allows(void *context, const gt_point *point, bool *allowed, gt_error *error)
{
    (void)context;
    (void)error;
    *allowed = point->values[0] <= point->values[1];
    return true;
}

/* A bowl whose bottom, at all threes, takes 100. A nine on the first axis fails. */
static double time_us(const gt_point *point, size_t axes)
{
    double us = 100;
    for (size_t axis = 0; axis < axes; ++axis) {
        us += pow((double)point->values[axis] - 3, 2);
    }
    return point->values[0] == 9 ? INFINITY : us;
}

/* Returns how many were tried. None may be forbidden, or be tried twice. */
static size_t search(size_t axes, gt_strategy strategy, size_t limit, double *best_us)
{
    gt_arena arena = {0};
    gt_error error;
    gt_random random = gt_random_from(1);
    gt_space space = {.parameters = parameters, .axis_count = axes, .allows = allows};
    gt_point_map tried = {.arena = &arena};
    gt_point point = {{0}};
    for (size_t axis = 0; axis < axes; ++axis) {
        space.axes[axis] = (gt_axis){digits, sizeof digits / sizeof *digits, false};
    }
    assert_true(gt_space_list(&arena, &space, &random, &error));
    gt_search *under_way = gt_search_begin(&arena, &space, strategy, limit, &point, &random);
    *best_us = INFINITY;
    for (size_t count = 0; gt_search_next(under_way, &point); ++count) {
        assert_true(point.values[0] <= point.values[1]);
        assert_int_equal(gt_point_map_add(&tried, &point), count);
        gt_search_tell(under_way, &point, time_us(&point, axes));
        *best_us = fmin(*best_us, time_us(&point, axes));
    }
    gt_arena_free(&arena);
    return tried.count;
}

static void with_no_limit_every_strategy_tries_each_candidate_once(void **state)
{
    (void)state;
    for (gt_strategy strategy = GT_SEARCH_RANDOM; strategy <= GT_SEARCH_SURROGATE; ++strategy) {
        assert_int_equal(search(2, strategy, 1000, &(double){0}), 55);
        assert_int_equal(search(3, strategy, 1000, &(double){0}), 550);
    }
}

static void the_bottom_of_a_hundred_million_is_found_in_a_few_hundred_tries(void **state)
{
    (void)state;
    double best_us = 0;
    assert_int_equal(search(8, GT_SEARCH_SURROGATE, 200, &best_us), 200);
    assert_true(best_us == 100);
    assert_int_equal(search(8, GT_SEARCH_RANDOM, 200, &best_us), 200);
    assert_true(best_us > 103);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_limit_every_strategy_tries_each_candidate_once),
        cmocka_unit_test(the_bottom_of_a_hundred_million_is_found_in_a_few_hundred_tries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
