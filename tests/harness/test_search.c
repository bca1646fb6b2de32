#include "harness/options.h"
#include "search/replay.h"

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

static gt_space digit_space(gt_arena *arena, size_t axes)
{
    gt_error error;
    gt_random random = gt_random_from(1);
    gt_space space = {.parameters = parameters, .axis_count = axes, .allows = allows};
    for (size_t axis = 0; axis < axes; ++axis) {
        space.axes[axis] = (gt_axis){digits, sizeof digits / sizeof *digits, false};
    }
    assert_true(gt_space_list(arena, &space, &random, &error));
    return space;
}

/* A bowl whose bottom, at all threes, takes 100. A nine on the first axis fails. */
static double time_us(const gt_point *point, size_t axes)
{
    double us = 100;
    for (size_t axis = 0; axis < axes; ++axis) {
        us += 4 * pow((double)point->values[axis] - 3, 2);
    }
    return point->values[0] == 9 ? INFINITY : us;
}

typedef struct outcome {
    size_t tried;
    double best_us;
    gt_case marks;
} outcome;

/* None may be forbidden, or be tried twice. */
static outcome search(size_t axes, gt_search_options options)
{
    gt_arena arena = {0};
    gt_random random = gt_random_from(1);
    const gt_space space = digit_space(&arena, axes);
    gt_point_map tried = {.arena = &arena};
    gt_search *under_way = gt_search_begin(&arena, &space, options, &random);
    outcome found = {.best_us = INFINITY};
    for (gt_point point; gt_search_next(under_way, &point); ++found.tried) {
        assert_true(point.values[0] <= point.values[1]);
        assert_in_range(point.values[axes - 1], 0, 9);
        assert_int_equal(gt_point_map_add(&tried, &point), found.tried);
        gt_search_tell(under_way, &point, time_us(&point, axes));
        found.best_us = fmin(found.best_us, time_us(&point, axes));
    }
    gt_search_report(under_way, &found.marks);
    gt_search_end(under_way);
    gt_arena_free(&arena);
    return found;
}

static void with_no_limit_each_candidate_is_tried_once(void **state)
{
    (void)state;
    assert_int_equal(search(3, (gt_search_options){.limit = 1000}).tried, 550);
    assert_int_equal(search(2, (gt_search_options){.limit = 1000, .guided = true}).tried, 55);
    assert_int_equal(search(3, (gt_search_options){.limit = 1000, .guided = true}).tried, 550);
}

static void the_bottom_of_fifty_million_is_found_and_the_search_settles(void **state)
{
    (void)state;
    const outcome found =
        search(8, (gt_search_options){.limit = 4096, .guided = true, .may_settle = true});
    assert_true(found.best_us == 100);
    assert_in_range(found.tried, 160, 1000);
    assert_true(found.marks.settled && !found.marks.cut_short);
}

static void a_search_that_reaches_its_limit_unsettled_is_cut_short(void **state)
{
    (void)state;
    const outcome found =
        search(4, (gt_search_options){.limit = 20, .guided = true, .may_settle = true});
    assert_true(found.marks.cut_short && !found.marks.settled);
}

static void sixteen_are_proposed_before_any_is_answered(void **state)
{
    (void)state;
    gt_arena arena = {0};
    gt_random random = gt_random_from(1);
    const gt_space space = digit_space(&arena, 4);
    gt_search *under_way =
        gt_search_begin(&arena, &space, (gt_search_options){.limit = 100, .guided = true}, &random);
    size_t proposed = 0;
    gt_point point;
    while (gt_search_next(under_way, &point)) {
        ++proposed;
    }
    assert_int_equal(proposed, 16);
    gt_search_tell(under_way, &point, 1);
    assert_true(gt_search_next(under_way, &point));
    gt_search_end(under_way);
    gt_arena_free(&arena);
}

static void a_hints_winner_that_is_no_candidate_is_not_tried(void **state)
{
    (void)state;
    gt_row forbidden = {.point = {{5, 1}}, .timing = {1, 0, 1}};
    gt_row unlisted = {.point = {{0, 0, 0, 0, 0, 0, 0, 77}}, .timing = {1, 0, 1}};
    const gt_case cases[] = {{.rows = &forbidden, .row_count = 1},
                             {.rows = &unlisted, .row_count = 1}};
    const gt_search_options options = {
        .limit = 20, .guided = true, .hints = {{&cases[0], &cases[1]}, 2}};
    assert_int_equal(search(8, options).tried, 20);
}

/* The bowl on a device whose bottom is moved along one axis, or with its times reversed. */
static gt_recording recorded(gt_arena *arena, int64_t shift, bool reversed)
{
    static const gt_record record = {.parameter_count = 4};
    gt_case *measured = GT_NEW(arena, gt_case, 1);
    measured->no_default = true;
    for (int64_t i = 0; i < 10000; ++i) {
        const gt_point point = {{i / 1000, i / 100 % 10, i / 10 % 10, i % 10}};
        gt_point moved = point;
        moved.values[3] += shift;
        const double us = fmin(time_us(&moved, 4), 1000);
        GT_APPEND(arena, measured->rows, measured->row_count,
                  (gt_row){.point = point, .timing = {reversed ? 1e5 / us : us, 0, 1}});
    }
    return gt_recording_of(arena, &record, measured);
}

static void a_good_hint_saves_trials_and_a_reversed_one_costs_at_most_25(void **state)
{
    (void)state;
    gt_arena arena = {0};
    const gt_recording own = recorded(&arena, 0, false);
    const gt_recording others[] = {recorded(&arena, 2, false), recorded(&arena, 2, true)};
    const size_t seeds = 3;
    size_t needed[3] = {0};
    for (size_t way = 0; way < 3; ++way) {
        gt_case seen = {0};
        if (way < 2) {
            seen = gt_replay_search(&arena, &others[way], 100, (gt_hints){0}, 9).seen;
        }
        for (uint32_t seed = 0; seed < seeds; ++seed) {
            const gt_replay replay =
                gt_replay_search(&arena, &own, 150, (gt_hints){{&seen}, way < 2}, seed);
            assert_true(replay.trials_to_close > 0);
            needed[way] += replay.trials_to_close;
        }
    }
    assert_true(needed[0] < needed[2]);
    assert_true(needed[1] <= needed[2] + 25 * seeds);
    gt_arena_free(&arena);
}

static gt_search_options limit_for(size_t candidates, gt_sweep_options options)
{
    gt_search_options search;
    gt_error error;
    const gt_space space = {.candidates.count = candidates, .complete = true};
    assert_true(gt_candidate_limit(&options, &space, &search, &error));
    return search;
}

static void only_a_space_of_over_4096_with_no_limit_may_settle(void **state)
{
    (void)state;
    const gt_search_options whole = limit_for(4096, (gt_sweep_options){0});
    const gt_search_options large = limit_for(4097, (gt_sweep_options){0});
    const gt_search_options asked = limit_for(2000000, (gt_sweep_options){.max_candidates = 5000});
    const gt_search_options all = limit_for(5000, (gt_sweep_options){.exhaustive = true});
    assert_true(whole.limit == 4096 && !whole.guided && !whole.may_settle);
    assert_true(large.guided && large.may_settle);
    assert_true(asked.limit == 5000 && asked.guided && !asked.may_settle);
    assert_true(all.limit == 5000 && !all.guided && !all.may_settle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_limit_each_candidate_is_tried_once),
        cmocka_unit_test(the_bottom_of_fifty_million_is_found_and_the_search_settles),
        cmocka_unit_test(a_search_that_reaches_its_limit_unsettled_is_cut_short),
        cmocka_unit_test(sixteen_are_proposed_before_any_is_answered),
        cmocka_unit_test(a_hints_winner_that_is_no_candidate_is_not_tried),
        cmocka_unit_test(a_good_hint_saves_trials_and_a_reversed_one_costs_at_most_25),
        cmocka_unit_test(only_a_space_of_over_4096_with_no_limit_may_settle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
