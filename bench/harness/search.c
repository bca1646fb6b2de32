#include "harness/search.h"
#include "core/choice.h"

#include <math.h>

/* Proposing ahead keeps the compilers busy, but means choosing before the latest news is in. */
#define USUAL_WINDOW 16
#define WIDEST_WINDOW 128
#define LEAST_ROUNDS 4 /* of windows in a search, however few its trials */
#define WORTHWHILE_GAIN 0.01
#define LEAST_PATIENCE 160 /* trials without such a gain */

/* Hints are judged by how their first trials do against those chosen without them. */
#define JUDGED_TRIALS 64
#define HINTED_TRIALS 128 /* after which the trials say more than hints can */
#define TURNS_PER_CONTROL 5
#define LEAST_WINS 0.3

struct gt_search {
    gt_arena *arena;
    const gt_space *space;
    gt_search_options options;
    gt_random *random;
    gt_trials trials;
    gt_guide *guides[2];        /* the second has the hints, and the first never sees them */
    bool hinted[JUDGED_TRIALS]; /* by trial */
    gt_point openings[1 + GT_MAX_HINTS]; /* the start, and each hint's winner */
    size_t opening_count;
    size_t next_opening;
    size_t *order; /* the listed candidates, shuffled when they are first needed */
    size_t next_listed;
    double to_beat_us;
    size_t last_gain; /* the trial that set it */
};

static size_t at_most(size_t value, size_t most)
{
    return value < most ? value : most;
}

gt_search *gt_search_begin(gt_arena *arena, const gt_space *space, gt_search_options options,
                           gt_random *random)
{
    gt_search *search = GT_NEW(arena, gt_search, 1);
    *search = (gt_search){.arena = arena,
                          .space = space,
                          .options = options,
                          .random = random,
                          .trials.points.arena = arena,
                          .to_beat_us = INFINITY};
    if (options.start) {
        search->openings[search->opening_count++] = *options.start;
    }
    for (size_t i = 0; i < options.hints.count; ++i) {
        const gt_row *winner = gt_best_row(options.hints.items[i]);
        if (winner) {
            search->openings[search->opening_count++] = winner->point;
        }
    }
    return search;
}

void gt_search_end(gt_search *search)
{
    for (size_t i = 0; search && i < 2; ++i) {
        if (search->guides[i]) {
            gt_guide_destroy(search->guides[i]);
        }
    }
}

static bool next_opening(gt_search *search, gt_point *point)
{
    while (search->next_opening < search->opening_count) {
        *point = search->openings[search->next_opening++];
        if (gt_is_untried(search->space, &search->trials, point)) {
            return true;
        }
    }
    return false;
}

static bool hints_mislead(const gt_search *search)
{
    const gt_trials *trials = &search->trials;
    const size_t count = at_most(trials->points.count, JUDGED_TRIALS);
    double wins = 0;
    double losses = 0;
    for (size_t with = 0; with < count; ++with) {
        for (size_t without = 0; search->hinted[with] && without < count; ++without) {
            wins += !search->hinted[without] && trials->times_us[with] < trials->times_us[without];
            losses +=
                !search->hinted[without] && trials->times_us[with] > trials->times_us[without];
        }
    }
    return wins < LEAST_WINS * (wins + losses);
}

/* Now and then a trial is chosen without the hints, as a control. */
static bool is_hints_turn(const gt_search *search)
{
    const size_t turn = search->trials.points.count;
    return search->options.hints.count > 0 && turn < HINTED_TRIALS &&
           turn % TURNS_PER_CONTROL != 1 && !hints_mislead(search);
}

/* A guide is made late, so that the openings compile while it studies the hints. */
static bool next_suggested(gt_search *search, bool hinted, gt_point *point)
{
    gt_guide **guide = &search->guides[hinted];
    if (!*guide) {
        *guide = gt_guide_create(search->arena, search->space, &search->trials,
                                 hinted ? search->options.hints : (gt_hints){0}, search->random);
    }
    return gt_guide_suggest(*guide, point);
}

static bool next_listed(gt_search *search, gt_point *point)
{
    const gt_point_map *listed = &search->space->candidates;
    if (!search->order) {
        search->order = GT_NEW(search->arena, size_t, listed->count);
        for (size_t i = 0; i < listed->count; ++i) {
            search->order[i] = i;
        }
        gt_shuffle(search->random, search->order, listed->count);
    }
    while (search->next_listed < listed->count) {
        *point = listed->points[search->order[search->next_listed++]];
        if (gt_point_map_find(&search->trials.points, point) == search->trials.points.count) {
            return true;
        }
    }
    return false;
}

static size_t window_of(const gt_search *search)
{
    const size_t grown = at_most(search->trials.answered / 8, WIDEST_WINDOW);
    return at_most(grown > USUAL_WINDOW ? grown : USUAL_WINDOW,
                   1 + (search->options.limit - 1) / LEAST_ROUNDS);
}

/* It has gone as long without a worthwhile gain as it took to make the last. */
static bool has_settled(const gt_search *search)
{
    const size_t fruitless = search->trials.answered - search->last_gain;
    return search->options.may_settle && isfinite(search->to_beat_us) &&
           fruitless >= LEAST_PATIENCE && fruitless >= search->last_gain;
}

bool gt_search_next(gt_search *search, gt_point *point)
{
    gt_trials *trials = &search->trials;
    size_t proposed = trials->points.count;
    const bool guided = search->options.guided;
    if (proposed == search->options.limit || has_settled(search) ||
        (guided && proposed - trials->answered >= window_of(search))) {
        return false;
    }
    const bool opening = next_opening(search, point);
    const bool hinted =
        opening ? search->next_opening > (search->options.start != NULL) : is_hints_turn(search);
    /* Once a guide finds nothing, few are left, and asking it for each would be slow. */
    if (!opening && !(guided && !search->order && next_suggested(search, hinted, point)) &&
        !next_listed(search, point)) {
        return false;
    }
    if (proposed < JUDGED_TRIALS) {
        search->hinted[proposed] = hinted;
    }
    (void)gt_point_map_add(&trials->points, point);
    GT_APPEND(search->arena, trials->times_us, proposed, NAN);
    return true;
}

void gt_search_tell(gt_search *search, const gt_point *point, double time_us)
{
    gt_trials *trials = &search->trials;
    trials->times_us[gt_point_map_find(&trials->points, point)] = time_us;
    ++trials->answered;
    if (time_us < search->to_beat_us) {
        search->to_beat_us = time_us / (1 + WORTHWHILE_GAIN);
        search->last_gain = trials->answered;
    }
}

void gt_search_report(const gt_search *search, gt_case *measured)
{
    if (search && search->options.may_settle) {
        measured->settled = has_settled(search);
        measured->cut_short |= !measured->settled;
    }
}
