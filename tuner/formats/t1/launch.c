/* A T1 file's block, grid and shared memory. */
#include "formats/t1/t1.h"

#include "formats/timings.h"

#include <string.h>

static const char *const axes[] = {"X", "Y", "Z"};

static const char *extent(const gt_t1 *t1, const json_t *kernel, const char *key, size_t axis)
{
    const char *text = gt_t1_text(t1, json_object_get(kernel, key), axes[axis]);
    return text ? text : "1";
}

static const json_t *divisors_of(const gt_t1 *t1, const json_t *kernel, size_t axis)
{
    const json_t *divisors =
        json_object_get(kernel, gt_arena_printf(t1->arena, "GridDiv%s", axes[axis]));
    return json_is_array(divisors) || json_is_string(divisors) ? divisors : NULL;
}

/* CUDA's global size counts blocks, and OpenCL's counts threads. */
static const char *stated_grid(const gt_t1 *t1, const json_t *kernel, size_t axis)
{
    const char *type =
        gt_text_at(kernel, *gt_text_at(kernel, "GlobalSizeType") ? "GlobalSizeType" : "Language");
    const char *global = extent(t1, kernel, "GlobalSize", axis);
    return strcasecmp(type, "OpenCL") == 0 && strcmp(global, "1") != 0
               ? gt_arena_printf(t1->arena, "ceil((%s) / (%s))", global,
                                 extent(t1, kernel, "LocalSize", axis))
               : global;
}

/* An axis with no divisors is divided by the block. */
static const char *divided_grid(const gt_t1 *t1, const json_t *kernel, size_t axis)
{
    const json_t *size = json_array_get(json_object_get(t1->scope.names, "ProblemSize"), axis);
    const json_t *divisors = divisors_of(t1, kernel, axis);
    const char *product = !divisors                  ? extent(t1, kernel, "LocalSize", axis)
                          : json_is_string(divisors) ? json_string_value(divisors)
                                                     : "1";
    for (size_t i = 0; i < json_array_size(divisors) && i < GT_PYTHON_MAX_DEPTH; i++) {
        product = gt_arena_printf(t1->arena, "%s * (%s)", product,
                                  gt_word_of(t1->arena, json_array_get(divisors, i)));
    }
    return size ? gt_arena_printf(t1->arena, "ceil((%s) / (%s))", gt_word_of(t1->arena, size),
                                  product)
                : "1";
}

static void add_extents(gt_t1 *t1, const json_t *kernel, const char *from, const char *key,
                        const char *const *texts)
{
    json_auto_t *list = json_array();
    for (size_t axis = 0; axis < 3; axis++) {
        if (json_array_append_new(list, gt_t1_expression(t1, texts[axis], false)) != 0) {
            gt_t1_note(t1, kernel, from, "not translated, so add \"%s\" yourself: %s", key,
                       t1->scope.error->message);
            return;
        }
    }
    for (size_t last = 2; last > 0 && json_integer_value(json_array_get(list, last)) == 1; last--) {
        json_array_remove(list, last);
    }
    json_object_set(t1->manifest, key, list);
}

void gt_t1_launch(gt_t1 *t1, const json_t *kernel)
{
    const bool divided = json_object_get(t1->scope.names, "ProblemSize") &&
                         (divisors_of(t1, kernel, 0) || divisors_of(t1, kernel, 1) ||
                          divisors_of(t1, kernel, 2) || !json_object_get(kernel, "GlobalSize"));
    const char *block[3];
    const char *grid[3];
    bool agree = true;
    for (size_t axis = 0; axis < 3; axis++) {
        block[axis] = extent(t1, kernel, "LocalSize", axis);
        grid[axis] = (divided ? divided_grid : stated_grid)(t1, kernel, axis);
        json_auto_t *taken = gt_t1_expression(t1, grid[axis], false);
        json_auto_t *stated = gt_t1_expression(t1, stated_grid(t1, kernel, axis), false);
        agree &= !divided || json_equal(taken, stated);
    }
    if (!agree && json_object_get(kernel, "GlobalSize")) {
        gt_t1_note(t1, kernel, "GlobalSize",
                   "it differs from ProblemSize over GridDiv, so the grid is taken from those");
    }
    add_extents(t1, kernel, "LocalSize", "block", block);
    add_extents(t1, kernel, divided ? "ProblemSize" : "GlobalSize", "grid", grid);

    const char *shared = gt_t1_text(t1, kernel, "SharedMemory");
    if (shared && strcmp(shared, "0") != 0 &&
        json_object_set_new(t1->manifest, "shared_bytes", gt_t1_expression(t1, shared, false)) !=
            0) {
        gt_t1_note(t1, kernel, "SharedMemory", "not translated: %s", t1->scope.error->message);
    }
}
