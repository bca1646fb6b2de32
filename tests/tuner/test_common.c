#include "support.h"

#include "core/json.h"
#include "core/process.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static gt_arena arena;
static gt_error error;

static gt_text text_of(const char *text)
{
    return (gt_text){gt_arena_copy(&arena, text), strlen(text)};
}

static void relaxed_json_reads_as_its_strict_form(void **state)
{
    static const char *const pairs[][2] = {
        {"\xEF\xBB\xBF// a \" comment\r\n{a_1: [1, 2,], /* ' */ }", "{\"a_1\": [1, 2]}"},
        {"{\"url\": \"a//b/*c*/,]\\\"\"}", "{\"url\": \"a//b/*c*/,]\\\"\"}"},
        {"['it\\'s \"so\"', \"it's\"]", "[\"it's \\\"so\\\"\", \"it's\"]"},
        {"[NaN, -Infinity, 1e3, true] // no newline", "[null, null, 1000.0, true]"},
        {"// old Mac\r[1]", "[1]"}};
    (void)state;
    for (size_t i = 0; i < COUNT(pairs); i++) {
        gt_json json;
        json_auto_t *strict = json_loads(pairs[i][1], 0, NULL);
        assert_true(gt_json_parse(&json, "f", text_of(pairs[i][0]), &error));
        assert_true(json_equal(json.root, strict));
        gt_json_close(&json);
    }
}

static void what_is_no_json_at_all_is_refused(void **state)
{
    static const char *const texts[] = {"[,]",         "[1,,]",   "{a:,}",
                                        "[1] /* open", "[1] [2]", "[word]"};
    gt_json json;
    (void)state;
    for (size_t i = 0; i < COUNT(texts); i++) {
        assert_false(gt_json_parse(&json, "f", text_of(texts[i]), &error));
        assert_non_null(strstr(error.message, "f:1:"));
    }
}

static void an_error_points_at_the_value_in_the_file(void **state)
{
    gt_json json;
    int64_t value = 0;
    (void)state;
    assert_true(gt_json_parse(
        &json, "f",
        text_of("{\"a\": [null, \"x\\\":\", {}],\n /* \xC3\xA9 */ \"b\": [{\"c\": null}]}"),
        &error));
    const json_t *at = json_array_get(json_object_get(json.root, "b"), 0);
    assert_false(gt_json_integer(&json, at, "c", 0, 9, &value));
    assert_string_equal(error.message, "f:2:22: b[0].c: expected an integer, found null");
    gt_json_close(&json);
}

static void a_write_that_fails_replaces_no_file_and_leaves_none(void **state)
{
    char folder[] = "/tmp/gridtune-test-XXXXXX";
    struct rlimit usual;
    gt_text text;
    (void)state;
    assert_non_null(mkdtemp(folder));
    gt_file files[] = {{gt_arena_printf(&arena, "%s/a", folder), text_of("old")},
                       {gt_arena_printf(&arena, "%s/b", folder), text_of("longer than the limit")}};
    assert_true(gt_files_replace(files, 1, &error));
    files[0].text = text_of("new");

    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, usual.rlim_max});
    const bool replaced = gt_files_replace(files, 2, &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(replaced);
    assert_int_equal(error.status, GT_EXIT_SYSTEM);
    assert_true(gt_file_read(&arena, files[0].path, 100, &text, &error));
    assert_string_equal(text.bytes, "old");
    assert_int_equal(unlink(files[0].path), 0);
    assert_int_equal(rmdir(folder), 0);
}

static void an_endless_file_is_refused_at_the_limit(void **state)
{
    gt_text text;
    (void)state;
    assert_false(gt_file_read(&arena, "/dev/zero", 1 << 20, &text, &error));
    assert_non_null(strstr(error.message, "too large"));
}

static void a_program_gets_its_arguments_untouched_and_any_amount_of_input(void **state)
{
    gt_process echo = {.argv = (const char *[]){"echo", "$HOME; 'a'", NULL}};
    gt_process cat = {.argv = (const char *[]){"cat", NULL},
                      .input = {GT_NEW(&arena, char, 1 << 20), 1 << 20}};
    gt_process missing = {.argv = (const char *[]){"./no such program", NULL}};
    (void)state;
    assert_true(gt_process_run(&arena, &echo, &error));
    assert_string_equal(echo.output.bytes, "$HOME; 'a'\n");
    assert_true(gt_process_run(&arena, &cat, &error));
    assert_int_equal(cat.output.size, 1 << 20);
    assert_false(gt_process_run(&arena, &missing, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(relaxed_json_reads_as_its_strict_form),
        cmocka_unit_test(what_is_no_json_at_all_is_refused),
        cmocka_unit_test(an_error_points_at_the_value_in_the_file),
        cmocka_unit_test(a_write_that_fails_replaces_no_file_and_leaves_none),
        cmocka_unit_test(an_endless_file_is_refused_at_the_limit),
        cmocka_unit_test(a_program_gets_its_arguments_untouched_and_any_amount_of_input)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
