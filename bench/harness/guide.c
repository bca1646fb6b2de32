#include "harness/guide.h"
#include "harness/surrogate.h"

#include <math.h>
#include <string.h>

#define MAX_LEARNED 256 /* trials of one source; the cost grows with the cube of this */
/* Once so many answers are in, it takes one more of them to call for a new survey or fit. */
#define ANSWERS_PER_SURVEY 16
#define MAX_NEWS 128
#define ANSWERS_PER_FIT 8
#define MAX_HINTED 768 /* trials of all the hints together */
#define FIT_STEPS 3
#define HINT_FIT_STEPS 10

/* The pool of candidates: the last one's best, the neighbours of those and of the fastest trials,
 * and some at random. */
#define CARRIED_OVER 128
#define NEIGHBOURS 192
#define DRAWN 1024
#define MAX_STEPS_ON_AXIS 32

/* In standard deviations. Most trials explore, and every third stays near what is known to be good.
 */
#define OPTIMISM 2.0
#define CAUTIOUS_OPTIMISM 0.5

typedef struct ranked {
    double key;
    size_t index;
} ranked;

/* The trials that a surrogate learns from, fastest first. */
typedef struct lesson {
    gt_point *points;
    double *scores;
    size_t count;
} lesson;

typedef struct adviser {
    lesson lesson;
    gt_surrogate surrogate;
    gt_sample sample;
    double *solution;
} adviser;

/* One look at the space, which serves until there is enough news for another. */
typedef struct survey {
    gt_arena arena;
    gt_point_map points; /* the lesson's, those being tried, and then the pool */
    size_t first_open;
    bool *taken;
    gt_sample sample;
    gt_forecast forecast;
    size_t answered;
    size_t proposed;
} survey;

struct gt_guide {
    const gt_space *space;
    const gt_trials *trials;
    gt_random *random;
    const gt_traits *traits;
    adviser advisers[GT_MAX_HINTS];
    size_t adviser_count;
    gt_surrogate surrogate;
    size_t fitted_at; /* answers */
    survey survey;
};

static int lowest_first(const void *left, const void *right)
{
    const ranked *a = left;
    const ranked *b = right;
    const int order = (a->key > b->key) - (a->key < b->key);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

/* Of too many trials it takes the fastest, and an even spread of the rest. */
static lesson lesson_from(gt_arena *arena, const gt_point *points, const double *times_us,
                          size_t count, size_t most)
{
    ranked *order = GT_NEW(arena, ranked, count);
    size_t known = 0;
    for (size_t i = 0; i < count; ++i) {
        if (!isnan(times_us[i])) {
            order[known++] = (ranked){times_us[i], i};
        }
    }
    qsort(order, known, sizeof *order, lowest_first);
    const size_t kept = known < most ? known : most;
    const size_t half = kept / 2;
    gt_point *chosen = GT_NEW(arena, gt_point, kept);
    double *chosen_us = GT_NEW(arena, double, kept);
    for (size_t i = 0; i < kept; ++i) {
        const size_t rank = i < half ? i : half + (i - half) * (known - half) / (kept - half);
        chosen[i] = points[order[rank].index];
        chosen_us[i] = order[rank].key;
    }
    return (lesson){chosen, gt_scores_of(arena, chosen_us, kept), kept};
}

static void add_adviser(gt_arena *arena, gt_guide *guide, const gt_case *hint, size_t most)
{
    gt_point *points = GT_NEW(arena, gt_point, hint->row_count);
    double *times_us = GT_NEW(arena, double, hint->row_count);
    for (size_t i = 0; i < hint->row_count; ++i) {
        const gt_row *row = &hint->rows[i];
        points[i] = row->point;
        times_us[i] = gt_row_usable(row) ? row->timing.median_us : INFINITY;
    }
    adviser *added = &guide->advisers[guide->adviser_count++];
    const lesson learned = lesson_from(arena, points, times_us, hint->row_count,
                                       most < MAX_LEARNED ? most : MAX_LEARNED);
    *added = (adviser){
        .lesson = learned,
        .surrogate = gt_surrogate_for(guide->traits),
        .sample = {.count = learned.count,
                   .levels = gt_trait_levels(arena, guide->traits, learned.points, learned.count),
                   .scores = learned.scores,
                   .scored = learned.count}};
    gt_surrogate_fit(&added->surrogate, &added->sample, HINT_FIT_STEPS);
    added->solution = gt_surrogate_solve(arena, &added->surrogate, &added->sample);
}

gt_guide *gt_guide_create(gt_arena *arena, const gt_space *space, const gt_trials *trials,
                          gt_hints hints, gt_random *random)
{
    gt_guide *guide = GT_NEW(arena, gt_guide, 1);
    guide->space = space;
    guide->trials = trials;
    guide->random = random;
    guide->traits = gt_traits_of(arena, space);
    guide->surrogate = gt_surrogate_for(guide->traits);
    for (size_t i = 0; i < hints.count; ++i) {
        add_adviser(arena, guide, hints.items[i], MAX_HINTED / hints.count);
    }
    /* The parameters that mattered elsewhere are likely to matter here. */
    for (size_t t = 0; hints.count > 0 && t < guide->traits->count; ++t) {
        double sum = guide->surrogate.usual[t];
        for (size_t i = 0; i < hints.count; ++i) {
            sum += guide->advisers[i].surrogate.settings[t];
        }
        guide->surrogate.usual[t] = guide->surrogate.settings[t] = sum / (double)(hints.count + 1);
    }
    return guide;
}

void gt_guide_destroy(gt_guide *guide)
{
    gt_arena_free(&guide->survey.arena);
}

static bool is_on_axes(const gt_space *space, const gt_point *point)
{
    for (size_t axis = 0; axis < space->axis_count; ++axis) {
        const gt_axis *along = &space->axes[axis];
        if (along->values[gt_position_near(along, point->values[axis])] != point->values[axis]) {
            return false;
        }
    }
    return true;
}

bool gt_is_untried(const gt_space *space, const gt_trials *trials, const gt_point *point)
{
    if (gt_point_map_find(&trials->points, point) < trials->points.count) {
        return false;
    }
    if (space->complete) {
        return gt_point_map_find(&space->candidates, point) < space->candidates.count;
    }
    gt_error unanswerable;
    bool allowed = true;
    return is_on_axes(space, point) &&
           (!space->allows || space->allows(space->context, point, &allowed, &unanswerable)) &&
           allowed;
}

static void offer(gt_guide *guide, const gt_point *point)
{
    if (gt_is_untried(guide->space, guide->trials, point)) {
        (void)gt_point_map_add(&guide->survey.points, point);
    }
}

/* A neighbour differs in one parameter. On a long axis, only the near ones and a few others do. */
static void offer_neighbours(gt_guide *guide, const gt_point *centres, size_t count)
{
    const size_t enough = guide->survey.points.count + NEIGHBOURS;
    for (size_t c = 0; c < count && guide->survey.points.count < enough; ++c) {
        for (size_t axis = 0; axis < guide->space->axis_count; ++axis) {
            const gt_axis *along = &guide->space->axes[axis];
            const size_t at = gt_position_near(along, centres[c].values[axis]);
            const size_t near = MAX_STEPS_ON_AXIS / 2;
            gt_point neighbour = centres[c];
            for (size_t step = 0; step < along->count && step < MAX_STEPS_ON_AXIS; ++step) {
                const size_t to = along->count <= MAX_STEPS_ON_AXIS ? step
                                  : step < near
                                      ? (at + along->count + step - near / 2) % along->count
                                      : gt_random_below(guide->random, along->count);
                neighbour.values[axis] = along->values[to];
                offer(guide, &neighbour);
            }
        }
    }
}

static double hope_of(const gt_forecast *forecast, size_t point, double optimism)
{
    return forecast->means[point] - optimism * sqrt(fmax(0, forecast->variances[point]));
}

/* The most promising points that a survey has left, best first. */
static gt_point *leftovers(gt_arena *arena, const survey *old, size_t *count)
{
    ranked *order = GT_NEW(arena, ranked, old->points.count);
    gt_point *points = GT_NEW(arena, gt_point, CARRIED_OVER);
    size_t open = 0;
    for (size_t i = old->first_open; i < old->points.count; ++i) {
        if (!old->taken[i]) {
            order[open++] = (ranked){hope_of(&old->forecast, i, OPTIMISM), i};
        }
    }
    qsort(order, open, sizeof *order, lowest_first);
    for (*count = 0; *count < open && *count < CARRIED_OVER; ++*count) {
        points[*count] = old->points.points[order[*count].index];
    }
    return points;
}

static void fill_pool(gt_guide *guide, const survey *old, lesson learned)
{
    const gt_point_map *listed = &guide->space->candidates;
    size_t count = 0;
    const gt_point *promising = leftovers(&guide->survey.arena, old, &count);
    for (size_t i = 0; i < count; ++i) {
        offer(guide, &promising[i]);
    }
    offer_neighbours(guide, learned.points, learned.count);
    offer_neighbours(guide, promising, count);
    for (size_t a = 0; a < guide->adviser_count; ++a) {
        const lesson *theirs = &guide->advisers[a].lesson;
        for (size_t i = 0; i < theirs->count && i < CARRIED_OVER / guide->adviser_count; ++i) {
            offer(guide, &theirs->points[i]);
        }
    }
    /* Advisers make each candidate dearer to look at, and have named the likeliest. */
    for (size_t i = 0; i < (guide->adviser_count > 0 ? DRAWN / 4 : DRAWN); ++i) {
        offer(guide, &listed->points[gt_random_below(guide->random, listed->count)]);
    }
}

/* Sizes that are powers of two tend to suit a GPU. The trials soon overrule this where they do not.
 */
static void add_power_trend(const gt_traits *traits, gt_arena *arena, gt_sample *sample)
{
    float *share = GT_NEW(arena, float, sample->count);
    size_t marks = 0;
    for (size_t t = 0; t < traits->count; ++t) {
        marks += traits->items[t].marks_powers;
    }
    for (size_t t = 0; t < traits->count; ++t) {
        for (size_t i = 0; traits->items[t].marks_powers && i < sample->count; ++i) {
            share[i] += (sample->levels[t * sample->count + i] - 0.5F) / (float)marks;
        }
    }
    sample->trends[sample->trend_count++] =
        (gt_trend){.values = share, .slope = -0.5, .slope_variance = 0.25};
}

/* The advisers' consensus is believed at first. Each also has a slope of its own, so the trials
 * show which of them this device resembles, and whether any is to be believed. */
static void add_hint_trends(const gt_guide *guide, gt_arena *arena, gt_sample *sample)
{
    const size_t count = guide->adviser_count;
    float *consensus = GT_NEW(arena, float, sample->count);
    for (const adviser *each = guide->advisers; each < guide->advisers + count; ++each) {
        const float *guesses =
            gt_surrogate_guess(arena, &each->surrogate, &each->sample, each->solution, sample);
        for (size_t i = 0; i < sample->count; ++i) {
            consensus[i] += guesses[i] / (float)count;
        }
        sample->trends[sample->trend_count++] =
            (gt_trend){.values = guesses, .slope_variance = 1 / (double)count};
    }
    sample->trends[sample->trend_count++] =
        (gt_trend){.values = consensus, .slope = 1, .slope_variance = 0.1};
}

static void take_survey(gt_guide *guide)
{
    const gt_trials *trials = guide->trials;
    survey old = guide->survey;
    survey *new = &guide->survey;
    gt_arena *arena = &new->arena;
    *new = (survey){
        .points.arena = arena, .answered = trials->answered, .proposed = trials->points.count};
    const lesson learned = lesson_from(arena, trials->points.points, trials->times_us,
                                       trials->points.count, MAX_LEARNED);
    for (size_t i = 0; i < learned.count; ++i) {
        (void)gt_point_map_add(&new->points, &learned.points[i]);
    }
    for (size_t i = 0; i < trials->points.count; ++i) {
        if (isnan(trials->times_us[i])) {
            (void)gt_point_map_add(&new->points, &trials->points.points[i]);
        }
    }
    new->first_open = new->points.count;
    fill_pool(guide, &old, learned);
    gt_arena_free(&old.arena);

    const size_t count = new->points.count;
    new->taken = GT_NEW(arena, bool, count);
    new->sample =
        (gt_sample){.count = count,
                    .levels = gt_trait_levels(arena, guide->traits, new->points.points, count),
                    .scores = learned.scores,
                    .scored = learned.count};
    add_power_trend(guide->traits, arena, &new->sample);
    if (guide->adviser_count > 0) {
        add_hint_trends(guide, arena, &new->sample);
    }
    if (trials->answered > guide->fitted_at + guide->fitted_at / ANSWERS_PER_FIT) {
        guide->fitted_at = trials->answered;
        gt_surrogate_fit(&guide->surrogate, &new->sample, FIT_STEPS);
    }
    new->forecast = gt_surrogate_forecast(arena, &guide->surrogate, &new->sample);
    for (size_t i = learned.count; i < new->first_open; ++i) {
        gt_forecast_assume(&new->forecast, i);
    }
}

static bool take_best(const survey *from, gt_point *point)
{
    const bool cautious = from->proposed % 3 == 2 && from->sample.scored >= 4;
    size_t best = from->points.count;
    double best_hope = INFINITY;
    for (size_t i = from->first_open; i < from->points.count; ++i) {
        const double hope =
            from->taken[i] ? INFINITY
                           : hope_of(&from->forecast, i, cautious ? CAUTIOUS_OPTIMISM : OPTIMISM);
        if (hope < best_hope) {
            best = i;
            best_hope = hope;
        }
    }
    if (best == from->points.count) {
        return false;
    }
    *point = from->points.points[best];
    return true;
}

/* Another guide may have chosen some of the trials since the survey. */
static void catch_up(survey *current, const gt_trials *trials)
{
    for (; current->proposed < trials->points.count; ++current->proposed) {
        const size_t i =
            gt_point_map_find(&current->points, &trials->points.points[current->proposed]);
        if (i < current->points.count) {
            current->taken[i] = true;
            gt_forecast_assume(&current->forecast, i);
        }
    }
}

bool gt_guide_suggest(gt_guide *guide, gt_point *point)
{
    catch_up(&guide->survey, guide->trials);
    const survey *last = &guide->survey;
    const size_t news = guide->trials->answered - last->answered;
    const bool current = news <= last->answered / ANSWERS_PER_SURVEY && news < MAX_NEWS;
    if (current && take_best(&guide->survey, point)) {
        return true;
    }
    take_survey(guide);
    return take_best(&guide->survey, point);
}
