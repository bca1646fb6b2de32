#include "harness/race.h"
#include "core/choice.h"
#include "harness/stage.h"

#include <math.h>

#define FINALISTS 4
#define COMPROMISES 3
#define EXHAUSTIVE_ROUNDS 9
#define FINAL_ROUNDS 9
#define SHORT_FINAL_ROUNDS 5

/* A thorough final also takes those who are close behind. Its longer samples depend less on which
 * candidate ran just before. */
#define MOST_FINALISTS 12
#define CLOSE_BEHIND 1.03
#define THOROUGH_SAMPLE_US (4 * GT_SAMPLE_US)

/* Before the noise is known, two timings must both be this many times the best. */
#define CLEARLY_BEHIND 1.15
/* Finalists this close are as good as each other. In the race, an entrant stays while it may lead
 * by half of it, within so many standard errors. */
#define INDIFFERENCE 0.01
#define INDIFFERENCE_US 0.1
#define DROP_Z 2.5

/* Signs of a device that is throttling or shared. Differences below the last are not counted. */
#define MAX_SHIFT 0.10
#define MAX_NOISE 0.05
#define MAX_STALLS 0.20
#define NEGLIGIBLE_US 0.5
/* Some kernels scatter by themselves. So many times those limits are let pass, on average over
 * several attempts. */
#define OWN_SCATTER 2.4

static double indifference_us(double time_us)
{
    return fmax(INDIFFERENCE * time_us, INDIFFERENCE_US);
}

/* How many of a ranked field would go to the final. */
static size_t finalists(const gt_stage *stage)
{
    size_t count = stage->size < FINALISTS ? stage->size : FINALISTS;
    while (stage->race->thorough && count < stage->size && count < MOST_FINALISTS &&
           stage->ranked_us[stage->field[count]] <=
               CLOSE_BEHIND * stage->ranked_us[stage->field[0]]) {
        ++count;
    }
    return count;
}

static bool fits(const gt_stage *stage, uint32_t rounds, double deadline_s)
{
    gt_race *race = stage->race;
    const double cost_s = gt_stage_round_s(stage) * (rounds - stage->rounds);
    const bool in_time = !race->shared && race->now_s(race->context) + cost_s <= deadline_s;
    race->cut_short |= !in_time;
    return in_time;
}

/* After one round. The two timings are judged apart, as the device may have changed in between. */
static void drop_on_two_looks(gt_stage *stage)
{
    const gt_entrant *entrants = stage->race->entrants;
    const double limit_us = CLEARLY_BEHIND * stage->ranked_us[stage->field[0]];
    double check_limit_us = INFINITY;
    for (size_t place = 0; place < stage->size; ++place) {
        check_limit_us =
            fmin(check_limit_us, CLEARLY_BEHIND * entrants[stage->field[place]].check_us);
    }
    size_t kept = 0;
    for (size_t place = 0; place < stage->size; ++place) {
        const size_t entrant = stage->field[place];
        if (place < FINALISTS || stage->ranked_us[entrant] <= limit_us ||
            entrants[entrant].check_us <= check_limit_us) {
            stage->field[kept++] = entrant;
        }
    }
    stage->size = kept;
}

static void drop_by_noise(gt_stage *stage)
{
    const double leader_us = stage->ranked_us[stage->field[0]];
    /* The error of a difference between two medians. */
    const double error_us = 1.25 * stage->noise * leader_us * sqrt(2.0 / stage->rounds);
    const double limit_us = leader_us + DROP_Z * error_us - indifference_us(leader_us) / 2;
    /* On a noisy device nobody is ever clearly behind, so no round may cost much more than two of
     * the first. */
    const size_t most = (2 * stage->race->count + 8 * FINALISTS) / stage->rounds;
    const size_t least = finalists(stage);
    while (stage->size > least &&
           (stage->size > most || stage->ranked_us[stage->field[stage->size - 1]] > limit_us)) {
        --stage->size;
    }
}

/* Leaves the field ranked. */
static bool run_race(gt_stage *stage, double deadline_s)
{
    gt_race *race = stage->race;
    for (size_t entrant = 0; entrant < race->count; ++entrant) {
        gt_row *row = &race->entrants[entrant].row;
        row->confirmed = false;
        row->timing = (gt_timing){race->entrants[entrant].check_us, 0, 1};
        stage->ranked_us[entrant] = row->timing.median_us;
        if (row->outcome == GT_OUTCOME_OK) {
            stage->field[stage->size++] = entrant;
        }
    }
    gt_stage_rank(stage);
    const uint32_t last = race->exhaustive ? EXHAUSTIVE_ROUNDS : race->max_rounds;
    for (uint32_t rounds = race->exhaustive ? last : 1;
         rounds <= last && (stage->size > finalists(stage) || race->exhaustive) &&
         fits(stage, rounds, deadline_s);
         rounds += 1 + rounds / 2) {
        if (!gt_stage_run_until(stage, rounds)) {
            return false;
        }
        gt_stage_rank(stage);
        if (stage->size > 0) {
            (rounds == 1 ? drop_on_two_looks : drop_by_noise)(stage);
        }
    }
    return true;
}

/* Whether more samples could change who is chosen. */
static bool is_undecided(const gt_stage *final)
{
    const gt_entrant *entrants = final->race->entrants;
    const gt_row *to_beat = &entrants[final->race->to_beat].row;
    const gt_row *leader = &entrants[final->field[0]].row;
    const double close_us = indifference_us(leader->timing.median_us);
    const double needed_us = fmax(GT_MIN_GAIN * leader->timing.median_us, GT_MIN_GAIN_US);
    if (to_beat->outcome == GT_OUTCOME_OK) {
        const bool settled = final->race->settled;
        const gt_interval saving =
            gt_saving_us(to_beat->timing, leader->timing, settled ? GT_Z_WIDE : GT_Z_95);
        /* A device differs a little from day to day, which no number of samples reveals. Chasing a
         * gain over an incumbent that is near the threshold would let that decide. */
        if (settled ? saving.estimate <= 1.5 * needed_us : saving.high <= needed_us) {
            return false;
        }
        if (saving.low <= needed_us) {
            return true;
        }
    }
    for (size_t place = 1; place < final->size; ++place) {
        const gt_row *rival = &entrants[final->field[place]].row;
        if (gt_saving_us(rival->timing, leader->timing, GT_Z_95).low < -close_us) {
            return true;
        }
    }
    return false;
}

/* Only a finalist can be chosen, and the best for several models need be the fastest on none. */
static void admit_compromises(const gt_stage *stage)
{
    const gt_race *race = stage->race;
    const double best_us = race->entrants[stage->field[0]].row.timing.median_us;
    double admitted_loss = 0;
    for (size_t place = 0; place < COMPROMISES; ++place) {
        gt_entrant *next = NULL;
        double next_loss = INFINITY;
        for (gt_entrant *entrant = race->entrants; entrant < race->entrants + race->count;
             ++entrant) {
            const double loss = fmax(entrant->other_loss, entrant->row.timing.median_us / best_us);
            if (entrant->other_loss > 0 && entrant->row.outcome == GT_OUTCOME_OK &&
                loss > admitted_loss && loss < next_loss) {
                next = entrant;
                next_loss = loss;
            }
        }
        if (next) {
            next->row.confirmed = true;
        }
        admitted_loss = next_loss;
    }
}

/* The race's winner was partly lucky, so the finalists' times come from new samples alone. */
static bool run_final(gt_stage *final, const gt_stage *stage, double deadline_s)
{
    gt_race *race = final->race;
    for (size_t place = 0; place < finalists(stage); ++place) {
        race->entrants[stage->field[place]].row.confirmed = true;
    }
    if (stage->size > 0) {
        admit_compromises(stage);
    }
    for (size_t entrant = 0; entrant < race->count; ++entrant) {
        gt_row *row = &race->entrants[entrant].row;
        row->confirmed |= race->entrants[entrant].anchor && row->outcome == GT_OUTCOME_OK;
        if (row->confirmed) {
            final->field[final->size++] = entrant;
        }
    }
    final->sample_us = race->thorough ? THOROUGH_SAMPLE_US : GT_SAMPLE_US;
    const bool is_short = race->brief || race->steady || !fits(final, FINAL_ROUNDS, deadline_s);
    uint32_t rounds = is_short ? SHORT_FINAL_ROUNDS : FINAL_ROUNDS;
    do {
        if (!gt_stage_run_until(final, rounds)) {
            return false;
        }
        gt_stage_rank(final);
        rounds = 2 * rounds - 1;
    } while (final->size > 0 && !race->brief && rounds <= race->max_rounds &&
             (race->exhaustive || is_undecided(final)) && fits(final, rounds, deadline_s));
    return true;
}

/* The worst of the signs, in units of its limit. */
static double unrest_of(const gt_stage *final, bool had_race)
{
    if (final->size == 0) {
        return 0;
    }
    const double floor = NEGLIGIBLE_US / final->ranked_us[final->field[0]];
    const double shift = had_race ? fabs(log(final->shift)) / fmax(MAX_SHIFT, floor) : 0;
    /* No kernel stalls by itself. */
    const double stalls = final->stalls > fmax(MAX_STALLS, floor) ? 2 * OWN_SCATTER : 0;
    return fmax(fmax(shift, stalls), final->noise / fmax(MAX_NOISE, floor));
}

bool gt_race_run(gt_race *race)
{
    gt_random random = gt_random_from(race->seed);
    const double deadline_s = race->now_s(race->context) + race->allowance_s;
    double total_unrest = 0;
    for (uint32_t attempts = 1;; ++attempts) {
        gt_arena arena = {0};
        gt_stage stage = gt_stage_begin(race, &arena, &random);
        gt_stage final = gt_stage_begin(race, &arena, &random);
        const double start_s = race->now_s(race->context);
        const bool ran = run_race(&stage, start_s + 0.7 * (deadline_s - start_s)) &&
                         run_final(&final, &stage, deadline_s);
        const double unrest = ran ? unrest_of(&final, stage.rounds > 0) : 0;
        total_unrest += unrest;
        const bool own_scatter =
            attempts > 1 && fmax(unrest, total_unrest / attempts) <= OWN_SCATTER;
        race->disturbed = race->shared || (unrest > 1 && !own_scatter);
        gt_arena_free(&arena);
        const double end_s = race->now_s(race->context);
        if (!race->disturbed || race->shared || race->remeasured >= race->max_remeasures ||
            2 * end_s - start_s > deadline_s) {
            return ran;
        }
        ++race->remeasured;
    }
}
