/* Replays each search strategy on exhaustive results, with a tenth of the candidates and a 25th:
 *
 *     build/bench/search/gridtune_replay bench/search/recorded/stencil.json ...
 *
 * It prints how far the best that was tried is from the optimum, over 20 seeds. News reaches a
 * search as late as it can in a sweep. Exits 1 if the strategy in use loses over 3% with a tenth,
 * at the median.
 */
#include "core/statistics.h"
#include "harness/search.h"

#include <math.h>
#include <stdio.h>

#define SEEDS 20
#define MAX_MEDIAN_LOSS 0.03

static double time_us(const gt_row *row)
{
    return gt_row_usable(row) ? row->timing.median_us : INFINITY;
}

static bool was_recorded(void *measured, const gt_point *point, bool *allowed, gt_error *error)
{
    (void)error;
    *allowed = gt_case_row(measured, point) != NULL;
    return true;
}

static double replay(const gt_record *record, gt_case *measured, gt_strategy strategy, size_t limit,
                     uint32_t seed)
{
    gt_arena arena = {0};
    gt_error error;
    gt_random random = gt_random_from(seed);
    gt_space space = {.parameters = record->parameters,
                      .axis_count = record->parameter_count,
                      .allows = was_recorded,
                      .context = measured};
    double optimum_us = INFINITY;
    for (size_t axis = 0; axis < space.axis_count; ++axis) {
        int64_t *values = GT_NEW(&arena, int64_t, measured->row_count);
        for (size_t i = 0; i < measured->row_count; ++i) {
            values[i] = measured->rows[i].point.values[axis];
            optimum_us = fmin(optimum_us, time_us(&measured->rows[i]));
        }
        space.axes[axis] = (gt_axis){values, measured->row_count, false};
    }
    (void)gt_space_list(&arena, &space, &random, &error);
    gt_search *search =
        gt_search_begin(&arena, &space, strategy, limit, &measured->baseline, &random);
    gt_point *tried = GT_NEW(&arena, gt_point, limit + 1);
    double best_us = INFINITY;
    for (size_t proposed = 0, answered = 0;; ++answered) {
        while (gt_search_next(search, &tried[proposed])) {
            ++proposed;
        }
        if (answered == proposed) {
            break;
        }
        const double found_us = time_us(gt_case_row(measured, &tried[answered]));
        gt_search_tell(search, &tried[answered], found_us);
        best_us = fmin(best_us, found_us);
    }
    gt_arena_free(&arena);
    return best_us / optimum_us - 1;
}

/* Prints a line, and returns the median loss of the strategy in use, which comes last. */
static double compare(const gt_record *record, gt_case *measured, size_t limit)
{
    static const char *const names[] = {"random", "climb", "surrogate"};
    double median = 0;
    printf("%s %s, %zu of %zu:", record->kernel, measured->variant, limit, measured->row_count);
    for (gt_strategy strategy = GT_SEARCH_RANDOM; strategy <= GT_SEARCH_SURROGATE; ++strategy) {
        double losses[SEEDS];
        for (uint32_t seed = 0; seed < SEEDS; ++seed) {
            losses[seed] = replay(record, measured, strategy, limit, seed);
        }
        median = gt_median(losses, SEEDS);
        printf("  %s %.1f%% (worst %.1f%%)", names[strategy], 100 * median,
               100 * losses[SEEDS - 1]);
    }
    putchar('\n');
    return median;
}

int main(int argc, char **argv)
{
    gt_arena arena = {0};
    gt_exit status = argc > 1 ? GT_EXIT_DONE : GT_EXIT_INPUT;
    for (int file = 1; file < argc; ++file) {
        gt_record record;
        gt_error error;
        if (!gt_record_read(&arena, argv[file], &record, &error)) {
            gt_notice("%s", error.message);
            status = error.status;
            break;
        }
        for (gt_case *measured = record.cases; measured < record.cases + record.case_count;
             ++measured) {
            if (compare(&record, measured, measured->row_count / 10) > MAX_MEDIAN_LOSS) {
                status = GT_EXIT_CHECK;
            }
            (void)compare(&record, measured, measured->row_count / 25);
        }
    }
    gt_arena_free(&arena);
    return (int)status;
}
