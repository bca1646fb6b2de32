/* Brings results into line with today's description of their kernel. */
#include "core/bans.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define ABSENT SIZE_MAX

/* The things that were dropped for one reason. */
typedef struct loss {
    const char *things;
    const char *reason;
    const char *example;
    size_t count;
} loss;

typedef struct fitting {
    gt_arena *arena;
    const gt_description *description;
    gt_record old;                    /* for its parameters */
    size_t source[GT_MAX_PARAMETERS]; /* by today's parameter: its index in `old`, or ABSENT */
    bool kept[GT_MAX_PARAMETERS];     /* by old parameter: whether it still exists */
    loss losses[8];
    size_t loss_count;
} fitting;

/* Returns the loss if it is the first of its kind, so that the caller adds an example. */
static loss *count_loss(fitting *f, const char *things, const char *reason)
{
    const size_t most = sizeof f->losses / sizeof *f->losses;
    for (size_t i = 0; i < f->loss_count; i++) {
        if (i + 1 == most || strcmp(f->losses[i].reason, reason) == 0) {
            f->losses[i].count++;
            f->losses[i].reason = i + 1 == most ? "of other reasons" : f->losses[i].reason;
            return NULL;
        }
    }
    f->losses[f->loss_count] = (loss){things, reason, "", 1};
    return &f->losses[f->loss_count++];
}

static void match_parameters(fitting *f)
{
    const gt_record *today = &f->description->head;
    for (size_t i = 0; i < today->parameter_count; i++) {
        f->source[i] = ABSENT;
        for (size_t o = 0; o < f->old.parameter_count; o++) {
            if (strcmp(f->old.parameters[o].name, today->parameters[i].name) == 0) {
                f->source[i] = o;
                f->kept[o] = true;
            }
        }
    }
}

/* Rewrites a point in today's parameters, or says why it cannot be. A parameter that is gone is
 * taken to have been fixed at its default. */
static const char *restate(const fitting *f, const gt_point *old_default,
                           const gt_point *new_default, gt_point *point)
{
    const gt_record *today = &f->description->head;
    gt_point restated = *new_default;
    for (size_t o = 0; o < f->old.parameter_count; o++) {
        if (!f->kept[o] && point->values[o] != old_default->values[o]) {
            return "they vary a parameter that is gone";
        }
    }
    for (size_t i = 0; i < today->parameter_count; i++) {
        if (f->source[i] == ABSENT) {
            continue;
        }
        const gt_parameter *old = &f->old.parameters[f->source[i]];
        const int64_t value = point->values[f->source[i]];
        restated.values[i] =
            old->word_count ? gt_word_index(&today->parameters[i], old->words[value]) : value;
        if (old->word_count ? restated.values[i] < 0 : today->parameters[i].word_count > 0) {
            return "they have a value that is no longer listed";
        }
    }
    *point = restated;
    return NULL;
}

static void fit_rows(fitting *f, const gt_record *record, gt_case *measured,
                     const gt_point *baseline)
{
    const gt_description *description = f->description;
    const gt_point old_default = measured->baseline;
    gt_incumbent *incumbents[] = {&measured->incumbent, &measured->arch_incumbent};
    for (size_t i = 0; i < 2; i++) {
        incumbents[i]->exists =
            incumbents[i]->exists && !restate(f, &old_default, baseline, &incumbents[i]->point);
    }
    if (restate(f, &old_default, baseline, &measured->baseline)) {
        measured->baseline = *baseline;
    }
    size_t kept = 0;
    bool sorted = true;
    for (size_t r = 0; r < measured->row_count; r++) {
        gt_row row = measured->rows[r];
        const char *reason = restate(f, &old_default, baseline, &row.point);
        /* A failure stays, so that it is still known if the point is allowed again. */
        if (!reason && description->objection && row.outcome == GT_OUTCOME_OK &&
            gt_point_compare(&row.point, baseline) != 0) {
            reason = description->objection(description, record, measured, &row.point);
        }
        loss *first = reason ? count_loss(f, "row", reason) : NULL;
        if (first) {
            first->example = gt_point_text(f->arena, &f->old, &measured->rows[r].point);
        }
        if (!reason) {
            sorted &=
                kept == 0 || gt_point_compare(&measured->rows[kept - 1].point, &row.point) < 0;
            measured->rows[kept++] = row;
        }
    }
    measured->row_count = kept;
    if (!sorted) {
        gt_case_sort(measured);
    }
}

static const gt_declared_class *class_named(const gt_description *description, const char *name)
{
    for (size_t i = 0; i < description->class_count; i++) {
        if (strcmp(description->classes[i].name, name) == 0) {
            return &description->classes[i];
        }
    }
    return NULL;
}

/* Says why the case cannot stay, or returns NULL. */
static const char *fit_range(const gt_description *description, gt_case *measured)
{
    const gt_declared_class *declared = class_named(description, measured->size_class);
    if (!declared || !gt_variant_named(description, measured->variant)) {
        return "the kernel has no such variant or size";
    }
    if (declared->range.below == 0) {
        return NULL;
    }
    gt_size_range *range = &measured->range;
    if (range->below == 0) {
        *range = declared->range;
    }
    return gt_range_holds(*range, measured->size) && range->from >= declared->range.from &&
                   range->below <= declared->range.below
               ? NULL
               : "the size that was measured is outside the range that a row would be for";
}

int gt_case_compare(const gt_description *description, const gt_case *a, const gt_case *b)
{
    ptrdiff_t order =
        gt_variant_named(description, a->variant) - gt_variant_named(description, b->variant);
    order = order
                ? order
                : class_named(description, a->size_class) - class_named(description, b->size_class);
    order = order ? order : (a->size > b->size) - (a->size < b->size);
    return order ? (order > 0) - (order < 0) : strcmp(a->rung, b->rung);
}

static int in_declared_order(const void *left, const void *right, void *description)
{
    return gt_case_compare(description, left, right);
}

void gt_sort_cases(const gt_description *description, gt_record *record)
{
    if (record->case_count > 0) {
        qsort_r(record->cases, record->case_count, sizeof(gt_case), in_declared_order,
                (void *)description);
    }
}

/* For results that are older than ranges. */
static void give_ranges(gt_arena *arena, gt_case *ladder, size_t count)
{
    uint64_t *rungs = GT_NEW(arena, uint64_t, count);
    gt_size_range *ranges = GT_NEW(arena, gt_size_range, count);
    for (size_t i = 0; i < count; i++) {
        rungs[i] = ladder[i].size;
    }
    gt_share_out_sizes(rungs, count, ranges);
    for (size_t i = 0; i < count; i++) {
        ladder[i].range = ladder[i].range.below ? ladder[i].range : ranges[i];
    }
}

/* A configuration that was wrong at one size is trusted at none. */
static void spread_failure(gt_arena *arena, gt_case *ladder, size_t count, const gt_row *failure)
{
    for (gt_case *other = ladder; other < ladder + count; other++) {
        gt_spread_failure(arena, other, failure);
    }
}

static void fit_ladder(gt_arena *arena, gt_case *ladder, size_t count)
{
    give_ranges(arena, ladder, count);
    for (const gt_case *measured = ladder; measured < ladder + count; measured++) {
        for (size_t r = 0; r < measured->row_count; r++) {
            if (measured->rows[r].outcome == GT_OUTCOME_WRONG) {
                spread_failure(arena, ladder, count, &measured->rows[r]);
            }
        }
    }
}

static void fit_cases(fitting *f, gt_record *record)
{
    const gt_description *description = f->description;
    size_t kept = 0;
    for (size_t i = 0; i < record->case_count; i++) {
        gt_case measured = record->cases[i];
        const char *reason = fit_range(description, &measured);
        loss *first = reason ? count_loss(f, "case", reason) : NULL;
        if (first) {
            first->example = gt_arena_printf(f->arena, "%s %s at %" PRIu64, measured.variant,
                                             measured.rung, measured.size);
        }
        if (!reason) {
            fit_rows(f, record, &measured,
                     &gt_variant_named(description, measured.variant)->baseline);
            record->cases[kept++] = measured;
        }
    }
    record->case_count = kept;
    gt_sort_cases(description, record);
    for (size_t first = 0, end = 0; first < kept; first = end) {
        while (end < kept &&
               strcmp(record->cases[end].variant, record->cases[first].variant) == 0) {
            end++;
        }
        fit_ladder(f->arena, &record->cases[first], end - first);
    }
}

static void fit_bans(const fitting *f, gt_record *record)
{
    const gt_description *description = f->description;
    const bool same_files = record->ban_list_count == 0 || !description->tree ||
                            !gt_sources_check(description->tree, record->sources).changed;
    fitting unreported = *f;
    size_t kept = 0;
    for (size_t i = 0; same_files && i < record->ban_list_count; i++) {
        gt_ban_list list = record->ban_lists[i];
        const gt_variant_default *variant = gt_variant_named(description, list.caught.variant);
        if (variant && (!description->tree ||
                        strcmp(list.basis, gt_basis_of(description, variant->name)) == 0)) {
            fit_rows(&unreported, record, &list.caught, &variant->baseline);
            record->ban_lists[kept++] = list;
        }
    }
    record->ban_list_count = kept;
}

gt_conformity gt_conform(gt_arena *arena, const gt_description *description, gt_record *record)
{
    fitting f = {.arena = arena, .description = description, .old = *record};
    gt_conformity found = {0};
    /* An import does not say what source it was measured on. */
    record->stale = !record->imported && description->tree &&
                    strcmp(record->source_hash, description->head.source_hash) != 0;
    if (!record->stale && description->tree) {
        found.sources = gt_sources_check(description->tree, record->sources);
        record->changed = found.sources.changed;
        record->stale = record->changed != NULL;
    }
    match_parameters(&f);
    memcpy(record->parameters, description->head.parameters, sizeof record->parameters);
    record->parameter_count = description->head.parameter_count;
    fit_cases(&f, record);
    fit_bans(&f, record);
    for (const loss *each = f.losses; each < f.losses + f.loss_count; each++) {
        GT_APPEND(arena, found.dropped.items, found.dropped.count,
                  gt_arena_printf(arena, "dropped %zu %s%s, such as %s, because %s", each->count,
                                  each->things, each->count == 1 ? "" : "s", each->example,
                                  each->reason));
    }
    return found;
}
