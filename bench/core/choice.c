#include "core/choice.h"
#include "core/bans.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Two timings closer than the larger of these are the same as far as one can tell. */
static const double noise_fraction = 0.01;
static const double noise_us = 0.5;

/* A rung at most this many times the end of a range shows how a choice does at that end. */
static const double just_above = 1.5;
/* That rung is outside the range, so only this large a loss there drops a settled incumbent. */
static const double far_behind = 1.1;

/* The case, as one model measured it. */
typedef struct model {
    const gt_case *measured;
    const gt_case *above; /* the rung just past the end of its range, or NULL */
    double best_us;
    const char *date;
} model;

/* It takes more to be thrown out than to be let in, so that noise does neither in turn. */
typedef enum standing { NEWCOMER, CHALLENGER, SETTLED } standing;

typedef struct contest {
    model *models; /* the first is the last to have measured the case */
    size_t count;
    const gt_point *baseline;
    const char *variant;
    gt_results absent; /* the models that have not measured the case */
} contest;

const gt_row *gt_best_row(const gt_case *measured)
{
    const gt_row *best = NULL;
    for (size_t i = 0; i < measured->row_count; i++) {
        const gt_row *row = &measured->rows[i];
        if (gt_row_usable(row) && (!best || (row->confirmed == best->confirmed
                                                 ? row->timing.median_us < best->timing.median_us
                                                 : row->confirmed))) {
            best = row;
        }
    }
    return best;
}

/* `z` standard errors are given in the row's favour. */
static bool is_slower(const gt_row *row, const gt_row *baseline, bool settled, double z)
{
    if (!gt_row_usable(baseline)) {
        return false;
    }
    const gt_interval saving = gt_saving_us(baseline->timing, row->timing, z);
    const double noise = fmax(noise_fraction * baseline->timing.median_us, noise_us);
    return settled ? -saving.high > noise : -saving.estimate > noise / 2;
}

/* A newcomer's spread counts against it, as an erratic time may be worse on another day. One that
 * would displace a settled incumbent must be seen to be no slower. */
static bool loses_above(const contest *c, const model *on, const gt_point *point, standing as)
{
    const gt_row *baseline = on->above ? gt_case_row(on->above, c->baseline) : NULL;
    if (!baseline || !gt_row_usable(baseline) || gt_point_compare(point, c->baseline) == 0) {
        return false;
    }
    const gt_row *row = gt_case_row(on->above, point);
    if (!gt_row_usable(row)) {
        return as == CHALLENGER;
    }
    const gt_timing usual = baseline->timing;
    if (as == SETTLED) {
        return row->timing.median_us > far_behind * usual.median_us &&
               is_slower(row, baseline, true, GT_Z_95);
    }
    gt_row cautious = *row;
    cautious.timing.median_us += fmax(0, row->timing.spread_us - usual.spread_us);
    if (as == CHALLENGER) {
        cautious.timing.median_us =
            fmax(cautious.timing.median_us,
                 usual.median_us - gt_saving_us(usual, row->timing, GT_Z_WIDE).low);
    }
    return is_slower(&cautious, baseline, false, 0);
}

/* Infinite for a point that may not be chosen. */
static double worst_loss(const contest *c, const gt_point *point, standing as)
{
    /* Each measured model has its own row too, so a shared one can wait for stronger evidence. */
    const double z = c->count > 1 ? GT_Z_WIDE : GT_Z_95;
    double worst = 0;
    for (size_t i = 0; i < c->absent.count; i++) {
        if (gt_was_wrong(&c->absent.records[i], c->variant, point) ||
            gt_ban_on(&c->absent.records[i], c->variant, point)) {
            return INFINITY;
        }
    }
    for (const model *on = c->models; on < c->models + c->count; on++) {
        const gt_row *row = gt_case_row(on->measured, point);
        if (!gt_row_usable(row) ||
            is_slower(row, gt_case_row(on->measured, c->baseline), as == SETTLED, z) ||
            loses_above(c, on, point, as)) {
            return INFINITY;
        }
        worst = fmax(worst, row->timing.median_us / on->best_us);
    }
    return worst;
}

/* One model's confirmed samples are enough, since a model swept earlier has only race timings of a
 * later model's winner. */
static bool gains_on_some_model(const contest *c, const gt_point *challenger,
                                const gt_point *to_beat)
{
    for (const model *on = c->models; on < c->models + c->count; on++) {
        const gt_row *row = gt_case_row(on->measured, challenger);
        const gt_timing held = gt_case_row(on->measured, to_beat)->timing;
        const gt_interval saving = gt_saving_us(held, row->timing, GT_Z_95);
        if (row->confirmed && held.median_us / row->timing.median_us > 1 + GT_MIN_GAIN &&
            saving.estimate > GT_MIN_GAIN_US && saving.low > 0) {
            return true;
        }
    }
    return false;
}

/* Only the newest samples count. The incumbent was chosen in view of the others, and asking them
 * again after each sweep would let that sweep's noise decide. The challenger is charged its worst
 * loss on any model, so that two models cannot take turns to undo each other's choice. */
static bool unseats(const contest *c, const gt_point *challenger, double loss,
                    const gt_point *incumbent)
{
    const model *newest = c->models;
    const gt_row *row = gt_case_row(newest->measured, challenger);
    const gt_timing held = gt_case_row(newest->measured, incumbent)->timing;
    gt_timing charged = row->timing;
    charged.median_us = loss * newest->best_us;
    return row->confirmed && gt_speedup(held, charged, GT_Z_WIDE).low > 1 + GT_MIN_GAIN &&
           gt_saving_us(held, charged, GT_Z_WIDE).low > GT_MIN_GAIN_US;
}

/* With nothing to displace, a confirmed point comes before one that was only raced. */
static gt_choice best_that_works(const contest *c, gt_choice choice)
{
    const gt_case *newest = c->models[0].measured;
    bool confirmed = false;
    for (const gt_row *row = newest->rows; row < newest->rows + newest->row_count; row++) {
        const double loss = worst_loss(c, &row->point, NEWCOMER);
        if (isfinite(loss) &&
            (row->confirmed == confirmed ? loss < choice.worst_loss : row->confirmed)) {
            choice.point = row->point;
            choice.worst_loss = loss;
            choice.reason = GT_REASON_DEFAULT_FAILED;
            confirmed = row->confirmed;
        }
    }
    return choice;
}

static gt_choice decide(const contest *c)
{
    const gt_case *newest = c->models[0].measured;
    const gt_incumbent *incumbent = c->count > 1 ? &newest->arch_incumbent : &newest->incumbent;
    gt_choice choice = {*c->baseline, GT_REASON_DEFAULT_HOLDS, false,
                        worst_loss(c, c->baseline, NEWCOMER)};
    bool settled = false;
    if (incumbent->exists) {
        const double loss =
            worst_loss(c, &incumbent->point, newest->inherited ? NEWCOMER : SETTLED);
        settled = isfinite(loss) && !newest->inherited;
        choice.dropped_incumbent = !isfinite(loss);
        if (isfinite(loss) && gt_point_compare(&incumbent->point, c->baseline) != 0) {
            choice = (gt_choice){incumbent->point, GT_REASON_INCUMBENT_HOLDS, false, loss};
        }
    }
    if (!isfinite(choice.worst_loss)) {
        choice.reason = GT_REASON_NOTHING_WORKS;
        return best_that_works(c, choice);
    }
    const gt_choice to_beat = choice;
    for (const gt_row *row = newest->rows; row < newest->rows + newest->row_count; row++) {
        const double loss = worst_loss(c, &row->point, settled ? CHALLENGER : NEWCOMER);
        if (loss < choice.worst_loss &&
            (settled ? unseats(c, &row->point, loss, &to_beat.point)
                     : gains_on_some_model(c, &row->point, &to_beat.point))) {
            choice.point = row->point;
            choice.worst_loss = loss;
            choice.reason = to_beat.reason == GT_REASON_INCUMBENT_HOLDS
                                ? GT_REASON_REPLACES_INCUMBENT
                                : GT_REASON_FASTER;
        }
    }
    return choice;
}

static void enter(contest *c, model entrant)
{
    model *place = &c->models[c->count++];
    if (place > c->models && strcmp(entrant.date, c->models[0].date) > 0) {
        *place = c->models[0];
        place = c->models;
    }
    *place = entrant;
}

static const gt_case *rung_above(const gt_record *record, const gt_case *measured)
{
    const uint64_t end = measured->range.below;
    for (const gt_case *other = record->cases; other < record->cases + record->case_count;
         other++) {
        if (other != measured && end > 0 && gt_range_holds(other->range, end) &&
            (double)other->size <= just_above * (double)end &&
            strcmp(other->variant, measured->variant) == 0) {
            return other;
        }
    }
    return NULL;
}

gt_choice gt_choose(gt_results group, const char *variant, const char *rung,
                    const gt_point *baseline)
{
    gt_arena arena = {0};
    contest c = {GT_NEW(&arena, model, group.count), 0, baseline, variant, {0}};
    bool default_measured = true;
    bool default_failed = false;
    for (const gt_record *record = group.records; record < group.records + group.count; record++) {
        const gt_case *measured = gt_record_case(record, variant, rung);
        if (measured) {
            const gt_row *row = gt_case_row(measured, baseline);
            const gt_row *best = gt_best_row(measured);
            default_measured &= row != NULL;
            default_failed |= row ? !gt_row_usable(row) : gt_was_wrong(record, variant, baseline);
            enter(&c, (model){measured, rung_above(record, measured),
                              best ? best->timing.median_us : INFINITY,
                              gt_case_date(record, measured)});
        } else {
            GT_APPEND(&arena, c.absent.records, c.absent.count, *record);
        }
    }
    gt_choice choice = {.point = *baseline, .reason = GT_REASON_DEFAULT_UNMEASURED};
    if (c.count > 0 && (default_measured || default_failed)) {
        choice = decide(&c);
    }
    choice.worst_loss = isfinite(choice.worst_loss) ? choice.worst_loss : 0;
    gt_arena_free(&arena);
    return choice;
}

gt_choice gt_choose_fastest(gt_results records, const char *variant, const char *rung,
                            const gt_point *fallback)
{
    gt_arena arena = {0};
    model *models = GT_NEW(&arena, model, records.count);
    size_t count = 0;
    for (size_t i = 0; i < records.count; i++) {
        const gt_case *measured = gt_record_case(&records.records[i], variant, rung);
        const gt_row *best = measured ? gt_best_row(measured) : NULL;
        if (best) {
            models[count++] = (model){.measured = measured, .best_us = best->timing.median_us};
        }
    }
    gt_choice choice = {.point = *fallback, .reason = GT_REASON_NO_DEFAULT};
    for (size_t r = 0; count > 0 && r < models->measured->row_count; r++) {
        const gt_point *point = &models->measured->rows[r].point;
        double worst = 0;
        for (const model *on = models; on < models + count; on++) {
            const gt_row *row = gt_case_row(on->measured, point);
            worst =
                fmax(worst, gt_row_usable(row) ? row->timing.median_us / on->best_us : INFINITY);
        }
        if (isfinite(worst) && (choice.worst_loss == 0 || worst < choice.worst_loss)) {
            choice.point = *point;
            choice.worst_loss = worst;
        }
    }
    gt_arena_free(&arena);
    return choice;
}

double gt_worst_loss(gt_results group, const char *variant, const char *rung, const gt_point *point)
{
    double worst = 0;
    for (size_t i = 0; i < group.count; i++) {
        const gt_case *measured = gt_record_case(&group.records[i], variant, rung);
        const gt_row *best = measured ? gt_best_row(measured) : NULL;
        const gt_row *row = best ? gt_case_row(measured, point) : NULL;
        if (best) {
            worst = fmax(worst, gt_row_usable(row) ? row->timing.median_us / best->timing.median_us
                                                   : INFINITY);
        }
    }
    return worst;
}

gt_point *gt_finalists(gt_arena *arena, gt_results group, const char *variant, const char *rung,
                       size_t *count)
{
    gt_case all = {0};
    for (size_t i = 0; i < group.count; i++) {
        const gt_case *measured = gt_record_case(&group.records[i], variant, rung);
        const gt_row *only = measured && group.records[i].imported ? gt_best_row(measured) : NULL;
        for (size_t r = 0; measured && r < measured->row_count; r++) {
            if (measured->rows[r].confirmed && gt_row_usable(&measured->rows[r]) &&
                (!only || only == &measured->rows[r])) {
                GT_APPEND(arena, all.rows, all.row_count, measured->rows[r]);
            }
        }
    }
    gt_case_sort(&all);
    gt_point *points = GT_NEW(arena, gt_point, all.row_count);
    *count = 0;
    for (size_t i = 0; i < all.row_count; i++) {
        if (i == 0 || gt_point_compare(&all.rows[i - 1].point, &all.rows[i].point) != 0) {
            points[(*count)++] = all.rows[i].point;
        }
    }
    return points;
}
