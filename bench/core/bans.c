#include "core/bans.h"

#include <string.h>

static bool is_crash(const gt_row *row)
{
    return row->outcome == GT_OUTCOME_LAUNCH_ERROR && row->detail &&
           strncmp(row->detail, GT_CRASHED, strlen(GT_CRASHED)) == 0;
}

bool gt_was_caught(const gt_row *row)
{
    return row && (row->outcome == GT_OUTCOME_WRONG || is_crash(row));
}

static gt_ban_list *list_for(const gt_record *record, const char *variant)
{
    for (size_t i = 0; i < record->ban_list_count; i++) {
        if (strcmp(record->ban_lists[i].caught.variant, variant) == 0) {
            return &record->ban_lists[i];
        }
    }
    return NULL;
}

const gt_row *gt_ban_on(const gt_record *record, const char *variant, const gt_point *point)
{
    const gt_ban_list *list = list_for(record, variant);
    return list ? gt_case_row(&list->caught, point) : NULL;
}

const char *gt_basis_of(const gt_description *description, const char *variant)
{
    return description->bases
               ? description->bases[gt_variant_named(description, variant) - description->variants]
               : "";
}

static bool ban(gt_arena *arena, gt_record *record, const char *variant, const char *basis,
                const gt_row *row)
{
    if (gt_ban_on(record, variant, &row->point)) {
        return false;
    }
    if (!list_for(record, variant)) {
        GT_APPEND(arena, record->ban_lists, record->ban_list_count,
                  (gt_ban_list){basis, .caught.variant = variant});
    }
    gt_case *caught = &list_for(record, variant)->caught;
    GT_APPEND(arena, caught->rows, caught->row_count, *row);
    gt_row *place = &caught->rows[caught->row_count - 1];
    for (; place > caught->rows && gt_point_compare(&place[-1].point, &row->point) > 0; place--) {
        *place = place[-1];
    }
    *place = *row;
    return true;
}

size_t gt_ban_caught(gt_arena *arena, const gt_description *description, gt_record *record,
                     const gt_case *measured)
{
    size_t added = 0;
    for (const gt_row *row = measured->rows; row < measured->rows + measured->row_count; row++) {
        /* A crash may be the device's, and nothing could be tuned without the default. */
        const bool spared =
            is_crash(row) && gt_point_compare(&row->point, &measured->baseline) == 0;
        if (gt_was_caught(row) && !spared) {
            added += ban(arena, record, measured->variant,
                         gt_basis_of(description, measured->variant), row);
        }
    }
    return added;
}

void gt_bans_merge(gt_arena *arena, gt_record *to, const gt_record *from)
{
    for (size_t i = 0; i < from->ban_list_count; i++) {
        const gt_ban_list *list = &from->ban_lists[i];
        for (size_t r = 0; r < list->caught.row_count; r++) {
            (void)ban(arena, to, list->caught.variant, list->basis, &list->caught.rows[r]);
        }
    }
}

void gt_enforce_bans(gt_arena *arena, gt_record *record)
{
    for (size_t i = 0; i < record->case_count; i++) {
        const gt_ban_list *list = list_for(record, record->cases[i].variant);
        for (size_t r = 0; list && r < list->caught.row_count; r++) {
            gt_spread_failure(arena, &record->cases[i], &list->caught.rows[r]);
        }
    }
}
