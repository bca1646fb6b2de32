/* Given a path, this only writes its sample there, for a check against the schema. */
#include "support.h"

#include "core/results.h"

#include <string.h>
#include <unistd.h>

static gt_arena arena;
static gt_error error;

static gt_record sample(void)
{
    static const char *words[] = {"direct", "striped"};
    const gt_row rows[] = {
        {{{8, 1}}, GT_OUTCOME_OK, {166.123456, 0.5, 30}, true, NULL},
        {{{INT64_MAX, 0}}, GT_OUTCOME_COMPILE_ERROR, {NAN, 0, 0}, false, "line 1\n\xFF \"bad\""},
        {{{1, 0}}, GT_OUTCOME_OK, {200, 1, 3}, false, NULL}};
    gt_case *measured = GT_NEW(&arena, gt_case, 1);
    *measured = (gt_case){.variant = "float",
                          .size_class = "large",
                          .size = 536870912,
                          .work = 536870913,
                          .sweep = "s1",
                          .date = "2029-01-01T00:00:00Z",
                          .remeasured = 2,
                          .disturbed = true,
                          .cut_short = true,
                          .baseline = {{1, 0}},
                          .has_incumbent = true,
                          .inherited = true,
                          .incumbent = {{8, 1}},
                          .row_count = COUNT(rows),
                          .rows = memcpy(GT_NEW(&arena, gt_row, COUNT(rows)), rows, sizeof rows)};
    return (gt_record){.origin = GT_ORIGIN_MANIFEST,
                       .kernel = "stencil",
                       .date = "2030-01-01T00:00:00Z",
                       .arch = "gfx9999",
                       .model = " Model (R) 2/../B ",
                       .work_unit = "bytes",
                       .parameters = {{"items", NULL, 0}, {"load", words, 2}},
                       .parameter_count = 2,
                       .cases = measured,
                       .case_count = 1};
}

static void a_record_survives_being_written_with_a_row_to_a_line(void **state)
{
    char path[] = "/tmp/gridtune-test-XXXXXX";
    gt_record written = sample();
    gt_record record;
    gt_text text;
    (void)state;
    close(mkstemp(path));
    assert_true(gt_record_write(&written, path, &error));
    assert_true(gt_record_read(&arena, path, &record, &error));
    assert_true(gt_file_read(&arena, path, 1 << 20, &text, &error));
    unlink(path);
    assert_non_null(strstr(text.bytes, " [[8,\"striped\"],\"ok\",166.12,0.5,30,true],\n"));
    const gt_case *measured = gt_record_case(&record, "float", "large");
    assert_true(measured->work == 536870913 && measured->disturbed && measured->cut_short);
    assert_true(measured->remeasured == 2 && measured->has_incumbent && measured->inherited);
    assert_string_equal(measured->date, "2029-01-01T00:00:00Z");
    assert_string_equal(measured->sweep, "s1");
    assert_true(gt_case_row(measured, &measured->incumbent)->confirmed);
    assert_int_equal(gt_case_row(measured, &measured->baseline)->timing.samples, 3);
    assert_string_equal(gt_case_row(measured, &(gt_point){{INT64_MAX, 0}})->detail,
                        "line 1\n? \"bad\"");
}

static void a_record_that_could_not_be_read_is_not_written(void **state)
{
    gt_record record = sample();
    (void)state;
    record.cases->variant = "two words";
    assert_false(gt_record_write(&record, "/dev/null/unwritten.json", &error));
    assert_non_null(strstr(error.message, "cases[0].variant"));
}

static void a_model_name_cannot_leave_the_results_folder(void **state)
{
    const gt_record record = sample();
    (void)state;
    assert_string_equal(gt_record_path(&arena, "r", &record), "r/gfx9999-model-r-2-b/stencil.json");
}

static void adopting_parameters_keeps_the_meaning_of_each_point(void **state)
{
    static const char *words[] = {"striped", "vector"};
    const gt_record other = {.parameters = {{"load", words, 2}, {"items", NULL, 0}},
                             .parameter_count = 2};
    gt_record record = sample();
    (void)state;
    assert_true(gt_record_adopt_parameters(&record, &other));
    assert_int_equal(record.cases->row_count, 1);
    assert_string_equal(gt_point_text(&arena, &record, &record.cases->rows->point),
                        "load=striped items=8");
    assert_string_equal(gt_point_text(&arena, &record, &record.cases->incumbent),
                        "load=striped items=8");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_survives_being_written_with_a_row_to_a_line),
        cmocka_unit_test(a_record_that_could_not_be_read_is_not_written),
        cmocka_unit_test(a_model_name_cannot_leave_the_results_folder),
        cmocka_unit_test(adopting_parameters_keeps_the_meaning_of_each_point)};
    if (argc == 2) {
        gt_record record = sample();
        return !gt_record_write(&record, argv[1], &error);
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
