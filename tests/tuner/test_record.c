/* Given a path, this only writes its sample there, for a check against the schema. */
#include "support.h"

#include "core/description.h"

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
                          .rung = "large",
                          .range = {1024, GT_NO_END},
                          .size = 536870912,
                          .work = 536870913,
                          .sweep = "s1",
                          .date = "2029-01-01T00:00:00Z",
                          .remeasured = 2,
                          .disturbed = true,
                          .cut_short = true,
                          .baseline = {{1, 0}},
                          .inherited = true,
                          .incumbent = {true, {{8, 1}}},
                          .arch_incumbent = {true, {{1, 0}}},
                          .row_count = COUNT(rows),
                          .rows = memcpy(GT_NEW(&arena, gt_row, COUNT(rows)), rows, sizeof rows)};
    return (gt_record){.origin = "manifest",
                       .kernel = "stencil",
                       .date = "2030-01-01T00:00:00Z",
                       .arch = "gfx9999",
                       .compute_units = 38,
                       .model = " Model (R) 2/../B ",
                       .work_unit = "bytes",
                       .parameters = {{"items", NULL, 0, true}, {"load", words, 2, false}},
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
    assert_true(measured->remeasured == 2 && measured->arch_incumbent.exists &&
                measured->inherited);
    assert_string_equal(measured->date, "2029-01-01T00:00:00Z");
    assert_true(measured->range.from == 1024 && measured->range.below == GT_NO_END);
    assert_string_equal(measured->sweep, "s1");
    assert_true(gt_case_row(measured, &measured->incumbent.point)->confirmed);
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
    assert_string_equal(gt_record_path(&arena, "r", &record),
                        "r/gfx9999-model-r-2-b-38cu/stencil.json");
}

static void conforming_keeps_the_meaning_of_each_point(void **state)
{
    static const char *words[] = {"striped", "vector"};
    const gt_description today = {
        .head = {.parameters = {{"load", words, 2, false}, {.name = "new"}, {.name = "items"}},
                 .parameter_count = 3},
        .variants = &(gt_variant_default){"float", {{0, 7, 1}}, false},
        .variant_count = 1,
        .classes = &(gt_declared_class){.name = "large"},
        .class_count = 1};
    gt_record record = sample();
    (void)state;
    const gt_paths dropped = gt_conform(&arena, &today, &record).dropped;
    assert_int_equal(dropped.count, 1);
    assert_non_null(strstr(dropped.items[0], "dropped 2 rows"));
    assert_int_equal(record.cases->row_count, 1);
    assert_string_equal(gt_point_text(&arena, &record, &record.cases->rows->point),
                        "load=striped new=7 items=8");
    assert_string_equal(gt_point_text(&arena, &record, &record.cases->incumbent.point),
                        "load=striped new=7 items=8");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_survives_being_written_with_a_row_to_a_line),
        cmocka_unit_test(a_record_that_could_not_be_read_is_not_written),
        cmocka_unit_test(a_model_name_cannot_leave_the_results_folder),
        cmocka_unit_test(conforming_keeps_the_meaning_of_each_point)};
    if (argc == 2) {
        gt_record record = sample();
        return !gt_record_write(&record, argv[1], &error);
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
