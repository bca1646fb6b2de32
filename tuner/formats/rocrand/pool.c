#include "formats/rocrand/import.h"

#include "core/statistics.h"
#include "runners/library/defaults.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* Sorted rows fall into records, those into cases, and so on down. */
typedef enum level { RECORD, CASE, CONFIGURATION, RUN, KIND } level;

static int compare_to(level depth, const gt_rocrand_row *a, const gt_rocrand_row *b)
{
    int order = strcmp(a->generator, b->generator);
    order = order ? order : strcmp(a->run->arch, b->run->arch);
    order = order ? order : strcmp(a->run->model, b->run->model);
    order = order ? order : ORDER(a->run->compute_units, b->run->compute_units);
    if (!order && depth >= CASE) {
        order = strverscmp(a->variant, b->variant);
        order = order ? order : ORDER(a->run->bytes, b->run->bytes);
    }
    if (!order && depth >= CONFIGURATION) {
        order = ORDER(a->threads, b->threads);
        order = order ? order : ORDER(a->blocks, b->blocks);
    }
    if (!order && depth >= RUN) {
        order = strcmp(a->run->path, b->run->path);
    }
    return order || depth < KIND ? order : ORDER(a->kind, b->kind);
}

static int in_order(const void *a, const void *b)
{
    return compare_to(KIND, a, b);
}

/* Removes and returns the leading rows that agree down to `depth`. */
static gt_rocrand_rows take(gt_rocrand_rows *rows, level depth)
{
    gt_rocrand_rows taken = {rows->items, 1};
    while (taken.count < rows->count &&
           compare_to(depth, taken.items, &taken.items[taken.count]) == 0) {
        taken.count++;
    }
    rows->items += taken.count;
    rows->count -= taken.count;
    return taken;
}

static gt_row pool_row(gt_arena *arena, gt_rocrand_rows rows, double work)
{
    const gt_rocrand_row *first = rows.items;
    gt_row row = {
        .point.values = {[GT_BLOCK_SIZE] = first->threads, [GT_GRID_SIZE] = first->blocks}};
    double *throughputs = GT_NEW(arena, double, rows.count);
    double stated_noise = 0;
    size_t count = 0;
    while (rows.count) {
        gt_rocrand_rows run = take(&rows, RUN);
        const gt_rocrand_rows counted = take(&run, KIND);
        for (size_t i = 0; i < counted.count; i++) {
            if (counted.items[i].bytes_per_second > 0) {
                throughputs[count++] = counted.items[i].bytes_per_second;
                stated_noise = counted.items[i].noise;
            }
        }
    }
    if (count == 0) {
        row.outcome = GT_OUTCOME_LAUNCH_ERROR;
        return row;
    }
    const gt_timing pooled = gt_summarize(throughputs, count);
    const double noise = count > 1 ? pooled.spread_us / pooled.median_us : stated_noise;
    const double time_us = work / pooled.median_us * 1e6;
    const int64_t threads = first->threads * first->blocks;
    row.timing = (gt_timing){time_us, noise * time_us, pooled.samples};
    if (strcmp(first->generator, "lfsr113") == 0 && (threads & (threads - 1)) != 0) {
        row.outcome = GT_OUTCOME_EXCLUDED;
        row.detail = "rocRAND's lfsr113 is wrong unless threads times blocks is a power of two";
    }
    return row;
}

static gt_case pool_case(gt_arena *arena, gt_rocrand_rows rows)
{
    const uint64_t bytes = rows.items->run->bytes;
    const uint64_t mebibyte = 1 << 20;
    /* Where a file gives no size, its times are per gigabyte. */
    gt_case measured = {.variant = rows.items->variant, .size_class = "per_GB", .work = 1e9};
    if (rows.items->run->in_calls) {
        measured.size_class = "default";
        measured.work = 1;
    } else if (bytes) {
        measured.size_class = bytes % mebibyte
                                  ? gt_arena_printf(arena, "%" PRIu64 "B", bytes)
                                  : gt_arena_printf(arena, "%" PRIu64 "MiB", bytes / mebibyte);
        measured.size = bytes;
        measured.work = (double)bytes;
    }
    measured.rung = measured.size_class;
    measured.range.below = GT_NO_END;
    while (rows.count) {
        const gt_row row = pool_row(arena, take(&rows, CONFIGURATION), measured.work);
        GT_APPEND(arena, measured.rows, measured.row_count, row);
    }
    return measured;
}

/* The newest run speaks for the record. */
static gt_record describe(gt_rocrand_rows rows)
{
    const gt_rocrand_run *newest = rows.items->run;
    for (size_t i = 1; i < rows.count; i++) {
        const gt_rocrand_run *run = rows.items[i].run;
        newest = strcmp(run->date, newest->date) > 0 ? run : newest;
    }
    gt_record record = {.path = newest->path,
                        .origin = "rocrand",
                        .kernel = rows.items->generator,
                        .source_hash = "",
                        .date = newest->date,
                        .backend = "",
                        .arch = newest->arch,
                        .model = newest->model,
                        .compute_units = newest->compute_units,
                        .driver = "",
                        .compiler = "",
                        .flags = "",
                        .peak_bytes_per_second = newest->peak_bytes_per_second,
                        .work_unit = newest->in_calls ? "calls" : "bytes"};
    gt_set_generator_parameters(&record, GT_GRID_SIZE + 1);
    return record;
}

bool gt_rocrand_pool(gt_arena *arena, gt_rocrand_rows rows, gt_results *results, gt_error *error)
{
    if (rows.count) {
        qsort(rows.items, rows.count, sizeof *rows.items, in_order);
    }
    while (rows.count) {
        gt_rocrand_rows group = take(&rows, RECORD);
        gt_record record = describe(group);
        bool ran = false;
        for (size_t i = 0; i < group.count; i++) {
            ran |= group.items[i].bytes_per_second > 0;
        }
        if (!ran) {
            gt_notice("%s: every row of %s on %s failed, so it gets no entry", record.path,
                      record.kernel, record.arch);
            continue;
        }
        while (group.count) {
            if (record.case_count == GT_MAX_CASES) {
                return GT_FAIL(error, GT_EXIT_INPUT, "%s: %s has too many cases: the limit is %d",
                               record.path, record.kernel, GT_MAX_CASES);
            }
            const gt_case measured = pool_case(arena, take(&group, CASE));
            GT_APPEND(arena, record.cases, record.case_count, measured);
        }
        GT_APPEND(arena, results->records, results->count, record);
    }
    return true;
}
