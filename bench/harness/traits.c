#include "harness/traits.h"

#include <math.h>

typedef enum kind { IDENTITY, MAGNITUDE, POWER, TWOS, KINDS } kind;

/* The surrogate fits its own weights around these. */
static const double usual_weights[KINDS] = {0.03, 0.7, 0.07, 0.1};
#define UNORDERED_WEIGHT 0.14 /* of a parameter that has words, or only two values */
#define USUAL_AXES 8

static double level_of(kind of, int64_t value)
{
    const double magnitude = fabs((double)value);
    if (of == MAGNITUDE) {
        return value == 0 ? 0 : copysign(1 + log2(magnitude), (double)value);
    }
    if (of == POWER) {
        return value >= 0 && (value & (value - 1)) == 0;
    }
    return value == 0 ? 0 : __builtin_ctzll((uint64_t)value);
}

/* From 0 to 1, or NULL if all are the same. */
static float *scaled_levels(gt_arena *arena, kind of, const gt_axis *axis)
{
    float *levels = GT_NEW(arena, float, axis->count);
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < axis->count; ++i) {
        least = fmin(least, level_of(of, axis->values[i]));
        most = fmax(most, level_of(of, axis->values[i]));
    }
    for (size_t i = 0; most > least && i < axis->count; ++i) {
        levels[i] = (float)((level_of(of, axis->values[i]) - least) / (most - least));
    }
    return most > least ? levels : NULL;
}

static void add_axis(gt_arena *arena, gt_traits *traits, size_t index)
{
    const gt_axis *axis = &traits->space->axes[index];
    const bool ordered = axis->count > 2 && traits->space->parameters[index].word_count == 0;
    float *positions = GT_NEW(arena, float, axis->count);
    for (size_t i = 0; i < axis->count; ++i) {
        positions[i] = (float)i;
    }
    traits->items[traits->count++] =
        (gt_trait){index, positions, ordered ? usual_weights[IDENTITY] : UNORDERED_WEIGHT, false};
    for (kind of = MAGNITUDE; ordered && of < KINDS; ++of) {
        float *levels = scaled_levels(arena, of, axis);
        if (!levels && of == POWER && level_of(POWER, axis->values[0]) > 0) {
            return; /* all are powers of two, so their factors are their logarithms */
        }
        if (levels) {
            traits->items[traits->count++] =
                (gt_trait){index, levels, usual_weights[of], of == POWER};
        }
    }
}

const gt_traits *gt_traits_of(gt_arena *arena, const gt_space *space)
{
    gt_traits *traits = GT_NEW(arena, gt_traits, 1);
    size_t varied = 0;
    traits->space = space;
    for (size_t axis = 0; axis < space->axis_count; ++axis) {
        if (space->axes[axis].count > 1) {
            add_axis(arena, traits, axis);
            ++varied;
        }
    }
    /* Or else, with many parameters, no two candidates would be alike. */
    for (size_t t = 0; varied > USUAL_AXES && t < traits->count; ++t) {
        traits->items[t].usual_weight *= USUAL_AXES / (double)varied;
    }
    return traits;
}

size_t gt_position_near(const gt_axis *axis, int64_t value)
{
    size_t low = 0;
    for (size_t high = axis->count - 1; low < high;) {
        const size_t middle = (low + high) / 2;
        const bool below = axis->values[middle] < value;
        low = below ? middle + 1 : low;
        high = below ? high : middle;
    }
    return low;
}

float *gt_trait_levels(gt_arena *arena, const gt_traits *traits, const gt_point *points,
                       size_t count)
{
    float *levels = GT_NEW(arena, float, traits->count *count);
    for (size_t i = 0; i < count; ++i) {
        size_t position = 0;
        for (size_t t = 0; t < traits->count; ++t) {
            const gt_trait *trait = &traits->items[t];
            if (t == 0 || trait->axis != trait[-1].axis) {
                position = gt_position_near(&traits->space->axes[trait->axis],
                                            points[i].values[trait->axis]);
            }
            levels[t * count + i] = trait->levels[position];
        }
    }
    return levels;
}
