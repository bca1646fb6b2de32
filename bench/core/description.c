#include "core/description.h"
#include "core/choice.h"

#include <math.h>
#include <string.h>

void gt_descriptions_add(gt_arena *arena, gt_descriptions *all, gt_description *description)
{
    all->items = gt_arena_grow(arena, all->items, all->count, sizeof(gt_description *));
    all->items[all->count++] = description;
}

gt_description *gt_description_named(gt_descriptions all, const char *name)
{
    for (size_t i = 0; i < all.count; i++) {
        if (strcmp(all.items[i]->head.kernel, name) == 0) {
            return all.items[i];
        }
    }
    return NULL;
}

const gt_variant_default *gt_variant_named(const gt_description *description, const char *name)
{
    for (size_t i = 0; i < description->variant_count; i++) {
        if (strcmp(description->variants[i].name, name) == 0) {
            return &description->variants[i];
        }
    }
    return NULL;
}

static bool has_same_parameters(const gt_record *a, const gt_record *b)
{
    json_auto_t *first = gt_parameters_json(a);
    json_auto_t *second = gt_parameters_json(b);
    return json_equal(first, second);
}

static void declare_case(gt_arena *arena, gt_description *to, const gt_case *measured)
{
    const gt_variant_default own = {measured->variant, measured->baseline, measured->no_default};
    gt_variant_default *known = (gt_variant_default *)gt_variant_named(to, measured->variant);
    if (!known) {
        GT_APPEND(arena, to->variants, to->variant_count, own);
    } else if (known->stand_in && !own.stand_in) {
        *known = own;
    }
    for (size_t i = 0; i < to->class_count; i++) {
        if (strcmp(to->classes[i].name, measured->size_class) == 0) {
            return;
        }
    }
    GT_APPEND(arena, to->classes, to->class_count,
              (gt_declared_class){.name = measured->size_class});
}

gt_description *gt_describe_from_results(gt_arena *arena, gt_results results)
{
    const gt_record *newest = results.records;
    for (const gt_record *record = newest; record < results.records + results.count; record++) {
        const bool newer = !record->imported == !newest->imported
                               ? strcmp(record->date, newest->date) > 0
                               : !record->imported;
        newest = newer ? record : newest;
    }
    gt_description *description = GT_NEW(arena, gt_description, 1);
    *description = (gt_description){.head = *newest, .layout = GT_LAYOUT_MACROS};
    gt_results alike = {0};
    for (size_t i = 0; i <= results.count; i++) {
        const gt_record *record = i == 0 ? newest : &results.records[i - 1];
        if (has_same_parameters(record, newest)) {
            GT_APPEND(arena, alike.records, alike.count, *record);
            for (size_t c = 0; c < record->case_count; c++) {
                declare_case(arena, description, &record->cases[c]);
            }
        }
    }
    for (size_t i = 0; i < description->variant_count; i++) {
        gt_variant_default *variant = &description->variants[i];
        for (size_t c = 0; variant->stand_in && c < description->class_count; c++) {
            variant->baseline = gt_choose_fastest(alike, variant->name,
                                                  description->classes[c].name, &variant->baseline)
                                    .point;
        }
    }
    return description;
}

/* The first size that is nearer, by ratio, to `upper`. sqrt is rounded alike everywhere. */
static uint64_t border(uint64_t lower, uint64_t upper)
{
    const uint64_t middle = (uint64_t)ceil(sqrt((double)lower * (double)upper));
    return middle <= lower ? lower + 1 : (middle < upper ? middle : upper);
}

void gt_share_out_sizes(const uint64_t *rungs, size_t count, gt_size_range *ranges)
{
    for (size_t i = 0; i < count; i++) {
        gt_size_range range = {0, GT_NO_END};
        bool repeated = false;
        for (size_t other = 0; other < count; other++) {
            if (rungs[other] < rungs[i] && border(rungs[other], rungs[i]) > range.from) {
                range.from = border(rungs[other], rungs[i]);
            } else if (rungs[other] > rungs[i] && border(rungs[i], rungs[other]) < range.below) {
                range.below = border(rungs[i], rungs[other]);
            }
            repeated |= other < i && rungs[other] == rungs[i];
        }
        ranges[i] = repeated ? (gt_size_range){rungs[i] + !rungs[i], rungs[i] + !rungs[i]} : range;
    }
}
