#include "harness/hints.h"
#include "core/choice.h"

#include <math.h>
#include <string.h>

/* How far a case is from the problem. Each doubling of the size adds 1. */
#define OTHER_MODEL 0.5
#define OTHER_ARCH 1.0
#define OTHER_VARIANT 2.0
#define SHORT_LIST 4.0 /* a few finalists say little of the space */
#define FEW_ROWS 32

typedef struct shortlist {
    gt_hints hints;
    double distances[GT_MAX_HINTS];
} shortlist;

static double distance(const gt_record *ours, const gt_problem *problem, const gt_record *record,
                       const gt_case *measured)
{
    const bool sized = problem->size > 0 && measured->size > 0;
    return OTHER_MODEL * !gt_same_device(ours, record) +
           OTHER_ARCH * (strcmp(ours->arch, record->arch) != 0) +
           OTHER_VARIANT * (strcmp(problem->variants[0], measured->variant) != 0) +
           SHORT_LIST * (measured->row_count < FEW_ROWS) +
           (sized ? fabs(log2((double)problem->size / (double)measured->size)) : 0);
}

static void consider(shortlist *nearest, const gt_case *measured, double away)
{
    gt_hints *hints = &nearest->hints;
    for (size_t i = 0; i < hints->count; ++i) {
        if (hints->items[i]->rows == measured->rows) {
            return; /* variants that run the same code share their rows */
        }
    }
    size_t at = hints->count;
    hints->count += hints->count < GT_MAX_HINTS;
    for (; at > 0 && nearest->distances[at - 1] > away; --at) {
        if (at < GT_MAX_HINTS) {
            hints->items[at] = hints->items[at - 1];
            nearest->distances[at] = nearest->distances[at - 1];
        }
    }
    if (at < GT_MAX_HINTS) {
        hints->items[at] = measured;
        nearest->distances[at] = away;
    }
}

/* A file that cannot be read gives no hint. Commands that need it will say why. */
static gt_results read_all(gt_arena *arena, const gt_store *store)
{
    const char *name = gt_arena_printf(arena, "%s.json", store->plan->record.kernel);
    const char *folder = store->folder;
    gt_results all = {0};
    gt_paths files = {0};
    gt_error ignored;
    (void)gt_results_find(arena, (gt_paths){&folder, 1}, &files, &ignored);
    for (size_t i = 0; i < files.count; ++i) {
        gt_record record;
        if (strcmp(basename(files.items[i]), name) == 0 &&
            gt_record_read(arena, files.items[i], &record, &ignored)) {
            /* A case that is no longer declared still says how the parameters behave. */
            gt_description lenient = *gt_describe_from_results(arena, (gt_results){&record, 1});
            lenient.head = store->kernel->head;
            for (size_t v = 0; v < lenient.variant_count; ++v) {
                lenient.variants[v].baseline = store->kernel->variants->baseline;
            }
            (void)gt_conform(arena, &lenient, &record);
            GT_APPEND(arena, all.records, all.count, record);
        }
    }
    return all;
}

gt_hints gt_hints_for(gt_arena *arena, const gt_store *store, const gt_problem *problem)
{
    shortlist nearest = {0};
    if (!store) {
        return nearest.hints;
    }
    const gt_record *ours = &store->plan->record;
    const gt_record *added = &store->added;
    for (const gt_case *each = added->cases; each < added->cases + added->case_count; ++each) {
        if (gt_best_row(each)) {
            consider(&nearest, each, distance(ours, problem, ours, each));
        }
    }
    const gt_results saved = read_all(arena, store);
    for (const gt_record *record = saved.records; record < saved.records + saved.count; ++record) {
        const bool own = gt_device_compare(ours, record) == 0;
        for (const gt_case *each = record->cases; each < record->cases + record->case_count;
             ++each) {
            if (gt_best_row(each) && !(own && gt_record_case(added, each->variant, each->rung))) {
                consider(&nearest, each, distance(ours, problem, record, each));
            }
        }
    }
    return nearest.hints;
}
