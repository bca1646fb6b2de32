#include "harness/ladder.h"

#include <stdlib.h>
#include <string.h>

static int fastest_first(const void *left, const void *right)
{
    const gt_row *a = left;
    const gt_row *b = right;
    const int order =
        (a->timing.median_us > b->timing.median_us) - (a->timing.median_us < b->timing.median_us);
    return order ? order : gt_point_compare(&a->point, &b->point);
}

static void add_fastest(gt_arena *arena, gt_shortlist *list, const gt_case *measured, size_t most)
{
    gt_case usable = {0};
    for (size_t i = 0; measured && i < measured->row_count; ++i) {
        if (gt_row_usable(&measured->rows[i])) {
            GT_APPEND(arena, usable.rows, usable.row_count, measured->rows[i]);
        }
    }
    if (usable.row_count > 0) {
        qsort(usable.rows, usable.row_count, sizeof(gt_row), fastest_first);
    }
    for (size_t i = 0; i < usable.row_count && i < most; ++i) {
        GT_APPEND(arena, list->points, list->count, usable.rows[i].point);
    }
}

/* The measured rung of the same variant that is nearest in size, below or above; or NULL. */
static const gt_case *nearest(const gt_store *store, const gt_problem *problem, bool above,
                              bool whole_space)
{
    const gt_plan *plan = store->plan;
    const gt_case *found = NULL;
    for (const gt_problem *other = plan->problems; other < plan->problems + plan->problem_count;
         ++other) {
        const gt_case *measured = strcmp(other->variants[0], problem->variants[0]) == 0 &&
                                          !(whole_space && other->shortlist > 0)
                                      ? gt_store_find(store, other)
                                      : NULL;
        if (measured && (above ? measured->size > problem->size : measured->size < problem->size) &&
            (!found || (measured->size < found->size) == above)) {
            found = measured;
        }
    }
    return found;
}

gt_shortlist gt_shortlist_for(const gt_store *store, const gt_problem *problem)
{
    gt_shortlist list = {0};
    if (problem->shortlist == 0) {
        return list;
    }
    const gt_case *earlier = gt_store_find(store, problem);
    if (earlier && !earlier->cut_short) {
        add_fastest(store->arena, &list, earlier, SIZE_MAX);
        list.repeats = true;
        return list;
    }
    const gt_case *below = nearest(store, problem, false, true);
    const gt_case *above = nearest(store, problem, true, true);
    const size_t each = below && above ? (problem->shortlist + 1) / 2 : problem->shortlist;
    add_fastest(store->arena, &list, below, each);
    add_fastest(store->arena, &list, above, each);
    /* The choice of the rung below must be seen to keep up with the default here too. */
    if (list.count > 0) {
        add_fastest(store->arena, &list, nearest(store, problem, false, false), (each + 1) / 2);
    }
    return list;
}
