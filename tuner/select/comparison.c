#include "select/comparison.h"

#include <stdlib.h>
#include <string.h>

/* One record, and its model's rows. */
typedef struct entry {
    const gt_record *record;
    const gt_description *kernel;
    gt_decisions decisions;
} entry;

typedef struct entries {
    entry *items; /* by device, then kernel */
    size_t count;
} entries;

typedef struct ratios {
    gt_interval *items;
    size_t count;
} ratios;

typedef struct size_class {
    const char *name;
    uint64_t largest_size;
    ratios ratios;
} size_class;

typedef struct summary {
    ratios all;
    size_class *classes;
    size_t class_count;
} summary;

typedef struct comparison {
    gt_arena arena;
    bool against_defaults;
    bool rows;
    entries others;
    const gt_record *only_device; /* of `others`, if it stands in for every device */
    summary total;
    summary device;
    summary kernel;
} comparison;

/* A configuration, and how it did. */
typedef struct side {
    const gt_record *record;
    const gt_case *measured;
    const gt_point *point;
    const gt_row *row; /* NULL unless it is usable */
} side;

static int by_device(const void *left, const void *right)
{
    return gt_device_compare(((const entry *)left)->record, ((const entry *)right)->record);
}

static int by_kernel(const void *left, const void *right)
{
    const int order = by_device(left, right);
    return order ? order
                 : strcmp(((const entry *)left)->record->kernel,
                          ((const entry *)right)->record->kernel);
}

static entries entries_of(gt_arena *arena, const gt_selection *selection)
{
    entries all = {0};
    for (size_t t = 0; t < selection->target_count; t++) {
        const gt_target *target = &selection->targets[t];
        for (size_t i = 0; i < target->group.count; i++) {
            GT_APPEND(arena, all.items, all.count,
                      (entry){&target->group.records[i], target->kernel, target->by_model[i]});
        }
    }
    if (all.count) {
        qsort(all.items, all.count, sizeof(entry), by_kernel);
    }
    return all;
}

/* The first for the device, and for the kernel unless that is NULL. */
static const entry *find(entries among, const gt_record *device, const char *kernel)
{
    for (size_t i = 0; i < among.count; i++) {
        const gt_record *record = among.items[i].record;
        if (gt_same_device(record, device) && (!kernel || strcmp(record->kernel, kernel) == 0)) {
            return &among.items[i];
        }
    }
    return NULL;
}

static side side_of(const gt_record *record, const gt_case *like, const gt_point *point)
{
    const gt_case *measured = gt_record_case(record, like->variant, like->rung);
    const gt_row *row = measured ? gt_case_row(measured, point) : NULL;
    return (side){record, measured, point, gt_row_usable(row) ? row : NULL};
}

/* By throughput, in case the two were measured at different sizes. */
static gt_timing baseline_timing(side baseline, side chosen)
{
    const double work = baseline.measured->work;
    const double scale = work >= 1 && chosen.measured->work >= 1 ? chosen.measured->work / work : 1;
    const gt_timing timing = baseline.row->timing;
    return (gt_timing){timing.median_us * scale, timing.spread_us * scale, timing.samples};
}

static gt_interval speedup_of(side baseline, side chosen, double z)
{
    return baseline.row == chosen.row
               ? (gt_interval){1, 1, 1}
               : gt_speedup(baseline_timing(baseline, chosen), chosen.row->timing, z);
}

bool gt_decision_speedup(const gt_decision *decision, const gt_record *record, gt_interval *speedup)
{
    const side baseline = side_of(record, decision->measured, &decision->baseline);
    const side chosen = side_of(record, decision->measured, &decision->choice.point);
    if (!baseline.row || !chosen.row) {
        return false;
    }
    *speedup = speedup_of(baseline, chosen, GT_Z_95);
    return true;
}

static void add(gt_arena *arena, summary *to, const gt_case *measured, gt_interval ratio)
{
    size_t i = 0;
    while (i < to->class_count && strcmp(to->classes[i].name, measured->size_class) != 0) {
        i++;
    }
    if (i == to->class_count) {
        GT_APPEND(arena, to->classes, to->class_count, (size_class){.name = measured->size_class});
    }
    if (measured->size > to->classes[i].largest_size) {
        to->classes[i].largest_size = measured->size;
    }
    GT_APPEND(arena, to->classes[i].ratios.items, to->classes[i].ratios.count, ratio);
    GT_APPEND(arena, to->all.items, to->all.count, ratio);
}

static json_t *interval_json(gt_interval interval)
{
    return json_pack("{sf sf sf}", "estimate", interval.estimate, "low", interval.low, "high",
                     interval.high);
}

static json_t *mean_json(ratios of)
{
    return of.count ? interval_json(gt_geometric_mean(of.items, of.count)) : json_null();
}

static int by_size(const void *left, const void *right)
{
    const size_class *a = left;
    const size_class *b = right;
    const int order = (a->largest_size > b->largest_size) - (a->largest_size < b->largest_size);
    return order ? order : strcmp(a->name, b->name);
}

/* Adds the means to `object`, and empties the summary. */
static void finish(summary *of, json_t *object)
{
    json_t *classes = json_object();
    if (of->class_count > 1) {
        qsort(of->classes, of->class_count, sizeof *of->classes, by_size);
    }
    for (size_t i = 0; i < of->class_count; i++) {
        json_object_set_new(classes, of->classes[i].name, mean_json(of->classes[i].ratios));
    }
    json_object_set_new(object, "compared", json_integer((json_int_t)of->all.count));
    json_object_set_new(object, "speedup", mean_json(of->all));
    json_object_set_new(object, "size_classes", classes);
    *of = (summary){0};
}

static json_t *side_json(side of)
{
    if (!of.measured) {
        return json_null();
    }
    json_t *object = json_pack("{so}", "config", gt_point_json(of.record, of.point));
    if (of.row) {
        const gt_timing timing = of.row->timing;
        json_object_update_new(object, json_pack("{sf sf sI sf}", "median_us", timing.median_us,
                                                 "spread_us", timing.spread_us, "samples",
                                                 (json_int_t)timing.samples, "work_per_second",
                                                 of.measured->work / timing.median_us * 1e6));
    }
    return object;
}

/* Each is [values, outcome, median_us or null]. */
static json_t *rows_json(const gt_record *record, const gt_case *measured)
{
    json_t *rows = json_array();
    for (const gt_row *row = measured->rows; row < measured->rows + measured->row_count; row++) {
        json_array_append_new(
            rows,
            json_pack("[oso]", gt_values_json(record, &row->point), gt_outcome_name(row->outcome),
                      gt_row_usable(row) ? json_real(row->timing.median_us) : json_null()));
    }
    return rows;
}

static side baseline_side(const comparison *c, const entry *of, const gt_decision *decision)
{
    if (c->against_defaults) {
        return side_of(of->record, decision->measured, &decision->baseline);
    }
    const entry *other =
        find(c->others, c->only_device ? c->only_device : of->record, of->record->kernel);
    if (other && other->record->cold != of->record->cold) {
        if (decision == of->decisions.items) {
            gt_notice("%s was timed with a %s cache and %s with a %s one, so they are not compared",
                      of->record->path, gt_cache_word(of->record->cold), other->record->path,
                      gt_cache_word(other->record->cold));
        }
        return (side){0};
    }
    const gt_decision *theirs =
        other ? gt_decision_for(other->decisions, decision->measured) : NULL;
    return theirs ? side_of(other->record, decision->measured, &theirs->choice.point) : (side){0};
}

static json_t *case_json(comparison *c, const entry *of, const gt_case *measured)
{
    const gt_decision *decision = gt_decision_for(of->decisions, measured);
    const side chosen = side_of(of->record, measured, &decision->choice.point);
    const side baseline = baseline_side(c, of, decision);
    json_t *speedup = json_null();
    json_t *at_most = json_null();
    if (chosen.row && baseline.row) {
        const gt_interval ratio = speedup_of(baseline, chosen, GT_Z_95);
        const double loss_us =
            chosen.row->timing.median_us - baseline_timing(baseline, chosen).median_us;
        add(&c->arena, &c->kernel, measured, ratio);
        add(&c->arena, &c->device, measured, ratio);
        GT_APPEND(&c->arena, c->total.all.items, c->total.all.count, ratio);
        speedup = interval_json(ratio);
        const double high = speedup_of(baseline, chosen, GT_Z_WIDE).high;
        if (high < 1 && loss_us > GT_MIN_GAIN_US) {
            at_most = json_real(high);
        }
    } else if (baseline.row) {
        at_most = json_real(0);
    }
    return json_pack("{ss ss ss so sI sf sb ss sb sb sI so so so so so*}", "variant",
                     measured->variant, "size_class", measured->size_class, "rung", measured->rung,
                     "range", gt_range_json(measured->range), "size", (json_int_t)measured->size,
                     "work", measured->work, "tuned", gt_is_tuned(decision), "reason",
                     gt_reason_text(&c->arena, &decision->choice), "disturbed", measured->disturbed,
                     "cut_short", measured->cut_short, "remeasured",
                     (json_int_t)measured->remeasured, "baseline", side_json(baseline), "choice",
                     side_json(chosen), "speedup", speedup, "regression", at_most, "rows",
                     c->rows ? rows_json(of->record, measured) : NULL);
}

static json_t *kernel_json(comparison *c, const entry *of)
{
    const gt_record *record = of->record;
    json_t *cases = json_array();
    for (size_t i = 0; i < record->case_count; i++) {
        json_array_append_new(cases, case_json(c, of, &record->cases[i]));
    }
    json_t *stale =
        of->kernel->tree && !record->imported ? json_boolean(record->stale) : json_null();
    json_t *kernel =
        json_pack("{ss ss? ss ss so}", "kernel", record->kernel, "imported", record->imported,
                  "date", record->date, "work_unit", record->work_unit, "stale", stale);
    finish(&c->kernel, kernel);
    json_object_set_new(kernel, "cases", cases);
    return kernel;
}

static json_t *device_json(comparison *c, const entry *first, size_t count)
{
    const gt_record *record = first->record;
    json_t *kernels = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(kernels, kernel_json(c, &first[i]));
    }
    json_t *device =
        json_pack("{ss ss sI ss sf}", "arch", record->arch, "model", record->model, "compute_units",
                  (json_int_t)record->compute_units, "driver", record->driver,
                  "peak_bytes_per_second", record->peak_bytes_per_second);
    finish(&c->device, device);
    json_object_set_new(device, "kernels", kernels);
    return device;
}

/* Like is compared with like. Only if no device is shared may another device be the baseline. */
static const gt_record *stand_in(entries ours, entries others)
{
    for (size_t i = 0; i < ours.count; i++) {
        if (find(others, ours.items[i].record, NULL)) {
            return NULL;
        }
    }
    if (!others.count || by_device(others.items, &others.items[others.count - 1]) != 0) {
        return NULL;
    }
    const gt_record *device = others.items->record;
    gt_notice("the baseline is another device: %s %s", device->arch, device->model);
    return device;
}

static json_t *compare(const gt_selection *selection, const gt_selection *other, bool rows,
                       gt_device_taker *take, void *context)
{
    comparison c = {.against_defaults = !other, .rows = rows};
    const entries ours = entries_of(&c.arena, selection);
    if (other) {
        c.others = entries_of(&c.arena, other);
        c.only_device = stand_in(ours, c.others);
    }
    for (size_t first = 0, end = 0; first < ours.count; first = end) {
        while (end < ours.count && by_device(&ours.items[first], &ours.items[end]) == 0) {
            end++;
        }
        json_auto_t *device = device_json(&c, &ours.items[first], end - first);
        take(context, device);
    }
    json_t *document = json_pack(
        "{si ss sI so s[]}", "version", 1, "against", other ? "baseline" : "defaults", "compared",
        (json_int_t)c.total.all.count, "speedup", mean_json(c.total.all), "devices");
    gt_arena_free(&c.arena);
    return document;
}

json_t *gt_compare_devices(const gt_selection *selection, const gt_selection *other,
                           gt_device_taker *take, void *context)
{
    return compare(selection, other, false, take, context);
}

static void add_to_list(void *list, json_t *device)
{
    json_array_append(list, device);
}

json_t *gt_comparison(const gt_selection *selection, const gt_selection *other, bool rows)
{
    json_t *devices = json_array();
    json_t *document = compare(selection, other, rows, add_to_list, devices);
    json_object_set_new(document, "devices", devices);
    return document;
}
