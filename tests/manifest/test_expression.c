#include "harness/random.h"
#include "runners/manifest/expression.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* NOLINTBEGIN: the C compiler is the oracle, on expressions that lean on its precedence. */
#pragma GCC diagnostic ignored "-Wparentheses"

static const int64_t n = 1000;
static const int64_t zero = 0;
static gt_error error;

static bool evaluate(const char *text, int64_t *value)
{
    gt_symbol symbols[] = {{"n", .value = 0},
                           {"zero", .value = 1},
                           {"load.direct", true, .value = 7},
                           {"sizeof(T)", true, .value = 4}};
    gt_arena arena = {0};
    gt_expression expression;
    const bool evaluated = gt_expression_parse(&arena, text, "here: ", (gt_symbols){symbols, 4},
                                               &expression, &error) &&
                           gt_expression_evaluate(&expression, (int64_t[]){n, zero}, INT64_MIN,
                                                  INT64_MAX, value, &error);
    gt_arena_free(&arena);
    return evaluated;
}

static void expect_value_of(const char *text, int64_t expected)
{
    int64_t value = 0;
    assert_true(evaluate(text, &value));
    assert_int_equal(value, expected);
}

#define AS_IN_C(expression) expect_value_of(#expression, (expression))

static void operators_mean_what_they_do_in_c(void **state)
{
    (void)state;
    AS_IN_C(n - 7 - 2 * 3 % 4);
    AS_IN_C(n / 7 / 2);
    AS_IN_C(-n / 7 + -n % 7);
    AS_IN_C(n << 2 + 1 >> 1);
    AS_IN_C(n & 15 == 8 | 6 ^ 3);
    AS_IN_C(n > 5 == zero <= 0 != (n >= 1001) + (n < 3));
    AS_IN_C(zero && n || n && 0x10 + 010);
    AS_IN_C(!n + !!n - -n);
    AS_IN_C(zero ? 1 : n ? zero ? 2 : 3 : 4);
}
/* NOLINTEND */

static void functions_and_special_names_have_their_values(void **state)
{
    (void)state;
    expect_value_of("ceil_div(n, 7)", 143);
    expect_value_of("ceil_div(n, 8)", 125);
    expect_value_of("ceil_div(-n, 7)", -142);
    expect_value_of("max(1, min(n, 16 / sizeof( T ))) * load.direct", 28);
}

static void comparisons_can_be_chained(void **state)
{
    (void)state;
    expect_value_of("32 <= n <= 1024", 1);
    expect_value_of("32 <= n <= 512", 0);
    expect_value_of("2000 <= n <= 4096", 0);
    expect_value_of("1001 > n > 2 >= 2", 1);
    expect_value_of("n == n == 1000", 1);
    expect_value_of("(32 <= n) <= 512", 1);
    expect_value_of("32 <= n <= 512 || false", 0);
}

static void a_branch_that_is_not_taken_cannot_fail(void **state)
{
    (void)state;
    expect_value_of("zero && n / zero", 0);
    expect_value_of("n || n / zero", 1);
    expect_value_of("zero ? n / zero : 5", 5);
}

static void each_mistake_is_named(void **state)
{
    (void)state;
    static const char *const mistakes[][2] = {
        {"n / zero", "here: division by zero"},
        {"ceil_div(n, zero)", "division by zero"},
        {"n % 0", "division by zero"},
        {"n << 60", "overflow"},
        {"1 >> 64", "overflow"},
        {"9223372036854775807 + 1", "overflow"},
        {"(-9223372036854775807 - 1) / -1", "overflow"},
        {"99999999999999999999", "fits in 64 bits"},
        {"1.5", "expected an integer"},
        {"2 * m", "at character 5 of \"2 * m\": unknown name 'm'; known here are n, zero"},
        {"n and n", "expected one of C's operators"},
        {"(n", "expected ')'"},
        {"min(n)", "expected ','"},
        {"", "expected a number or a name"}};
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; ++i) {
        assert_false(evaluate(mistakes[i][0], &(int64_t){0}));
        assert_non_null(strstr(error.message, mistakes[i][1]));
    }
    char deep[1000] = {0};
    assert_false(evaluate(memset(deep, '(', sizeof deep - 1), &(int64_t){0}));
    assert_non_null(strstr(error.message, "nested too deeply"));
}

static void any_text_gives_a_value_or_a_message(void **state)
{
    (void)state;
    static const char *const pieces[] = {"n", "zero", "1", "62", "-",    "!",       "(",
                                         ")", "?",    ":", ",",  "min(", "sizeof(", "<<",
                                         "*", "/",    "%", "&&", " ",    "\xff"};
    gt_random random = gt_random_from(1);
    size_t values = 0;
    for (size_t trial = 0; trial < 20000; ++trial) {
        char text[100] = "";
        for (size_t count = 1 + gt_random_below(&random, 9); count > 0; --count) {
            strncat(text, pieces[gt_random_below(&random, sizeof pieces / sizeof *pieces)], 8);
        }
        error.message[0] = '\0';
        const bool evaluated = evaluate(text, &(int64_t){0});
        assert_true(evaluated == (strncmp(error.message, "here: ", 6) != 0));
        values += evaluated;
    }
    assert_true(values > 100);
}

static const char *random_expression(gt_arena *arena, gt_random *random, int depth)
{
    static const char *const leaves[] = {"a", "b", "a", "b", "0", "3", "(-2)", "(1 << 62)"};
    static const char *const operators[] = {"||", "&&", "|",  "^",  "&", "==", "!=", "<=", ">=",
                                            "<",  ">",  "<<", ">>", "+", "-",  "*",  "/",  "%"};
    static const char *const functions[] = {"min", "max", "ceil_div"};
    if (depth == 0) {
        return leaves[gt_random_below(random, sizeof leaves / sizeof *leaves)];
    }
    const char *left = random_expression(arena, random, depth - 1);
    const char *right =
        random_expression(arena, random, (int)gt_random_below(random, (size_t)depth));
    const size_t count = sizeof operators / sizeof *operators;
    const size_t how = gt_random_below(random, count + 4);
    if (how == count + 3) {
        return gt_arena_printf(arena, "(%s ? %s : b)", right, left);
    }
    return how < count ? gt_arena_printf(arena, "(%s %s %s)", left, operators[how], right)
                       : gt_arena_printf(arena, "%s(%s, %s)", functions[how - count], left, right);
}

static void bounds_never_rule_out_a_point_that_holds(void **state)
{
    (void)state;
    gt_symbol symbols[] = {{"a", .value = 0}, {"b", .value = 1}};
    gt_random random = gt_random_from(2);
    size_t ruled_out = 0;
    for (int trial = 0; trial < 20000; ++trial) {
        gt_arena arena = {0};
        gt_expression expression;
        const int64_t least[] = {(int64_t)gt_random_below(&random, 12) - 6,
                                 (int64_t)gt_random_below(&random, 12) - 6};
        const int64_t most[] = {least[0] + trial % 4, least[1] + trial / 4 % 4};
        assert_true(gt_expression_parse(&arena, random_expression(&arena, &random, 1 + trial % 3),
                                        "", (gt_symbols){symbols, 2}, &expression, &error));
        const bool may_hold = gt_expression_may_hold(&expression, least, most);
        ruled_out += !may_hold;
        for (int64_t a = least[0]; !may_hold && a <= most[0]; ++a) {
            for (int64_t b = least[1], value = 0; b <= most[1]; ++b) {
                assert_false(gt_expression_evaluate(&expression, (int64_t[]){a, b}, INT64_MIN,
                                                    INT64_MAX, &value, &error) &&
                             value);
            }
        }
        gt_arena_free(&arena);
    }
    assert_true(ruled_out > 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_mean_what_they_do_in_c),
        cmocka_unit_test(functions_and_special_names_have_their_values),
        cmocka_unit_test(comparisons_can_be_chained),
        cmocka_unit_test(bounds_never_rule_out_a_point_that_holds),
        cmocka_unit_test(a_branch_that_is_not_taken_cannot_fail),
        cmocka_unit_test(each_mistake_is_named),
        cmocka_unit_test(any_text_gives_a_value_or_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
