#include "search/replay.h"

#include <math.h>

#define CLOSE_LOSS 0.05

static double time_us(const gt_row *row)
{
    return gt_row_usable(row) ? row->timing.median_us : INFINITY;
}

gt_recording gt_recording_of(gt_arena *arena, const gt_record *record, const gt_case *measured)
{
    gt_recording recording = {.measured = measured,
                              .space = {.parameters = record->parameters,
                                        .axis_count = record->parameter_count,
                                        .candidates.arena = arena,
                                        .complete = true},
                              .optimum_us = INFINITY};
    for (size_t i = 0; i < measured->row_count; ++i) {
        (void)gt_point_map_add(&recording.space.candidates, &measured->rows[i].point);
        recording.optimum_us = fmin(recording.optimum_us, time_us(&measured->rows[i]));
    }
    for (size_t axis = 0; axis < record->parameter_count; ++axis) {
        int64_t *values = GT_NEW(arena, int64_t, measured->row_count);
        for (size_t i = 0; i < measured->row_count; ++i) {
            values[i] = measured->rows[i].point.values[axis];
        }
        recording.space.axes[axis] = (gt_axis){values, measured->row_count, false};
        gt_axis_sort(arena, &recording.space.axes[axis]);
    }
    return recording;
}

gt_replay gt_replay_search(gt_arena *arena, const gt_recording *recording, size_t trials,
                           gt_hints hints, uint32_t seed)
{
    const gt_case *measured = recording->measured;
    gt_arena scratch = {0};
    gt_random random = gt_random_from(seed);
    gt_search *search = gt_search_begin(
        &scratch, &recording->space,
        (gt_search_options){.limit = trials ? trials : measured->row_count,
                            .guided = true,
                            .may_settle = trials == 0,
                            .start = measured->no_default ? NULL : &measured->baseline,
                            .hints = hints},
        &random);
    gt_replay replay = {.loss = INFINITY};
    gt_case *seen = &replay.seen;
    for (size_t answered = 0;; ++answered) {
        for (gt_point point; gt_search_next(search, &point);) {
            GT_APPEND(arena, seen->rows, seen->row_count, *gt_case_row(measured, &point));
        }
        if (answered == seen->row_count) {
            break;
        }
        gt_row *row = &seen->rows[answered];
        row->confirmed = false;
        gt_search_tell(search, &row->point, time_us(row));
        replay.loss = fmin(replay.loss, time_us(row) / recording->optimum_us - 1);
        if (replay.trials_to_close == 0 && replay.loss <= CLOSE_LOSS) {
            replay.trials_to_close = answered + 1;
        }
    }
    gt_case_sort(seen);
    gt_search_end(search);
    gt_arena_free(&scratch);
    return replay;
}
