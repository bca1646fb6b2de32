#include "harness/space.h"
#include "harness/enumerate.h"

#include <string.h>

static int by_value(const void *left, const void *right)
{
    const int64_t a = *(const int64_t *)left;
    const int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

void gt_axis_sort(gt_arena *arena, gt_axis *axis)
{
    int64_t *values =
        memcpy(GT_NEW(arena, int64_t, axis->count), axis->values, axis->count * sizeof *values);
    size_t distinct = 0;
    qsort(values, axis->count, sizeof *values, by_value);
    for (size_t i = 0; i < axis->count; ++i) {
        if (i == 0 || values[i] != values[distinct - 1]) {
            values[distinct++] = values[i];
        }
    }
    axis->values = values;
    axis->count = distinct;
}

bool gt_space_list(gt_arena *arena, gt_space *space, gt_random *random, gt_error *error)
{
    for (size_t axis = 0; axis < space->axis_count; ++axis) {
        gt_axis_sort(arena, &space->axes[axis]);
    }
    return gt_enumerate(arena, space, random, error);
}
