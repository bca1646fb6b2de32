#include "harness/search.h"
#include "harness/surrogate.h"

#include <math.h>

/* Proposing ahead keeps the compilers busy, but means choosing before the latest news is in. */
#define MAX_UNANSWERED 16
#define MAX_RANDOM_STARTS 24

typedef enum standing { UNTRIED, TRIED, SURROUNDED } standing;

struct gt_search {
    gt_space *space;
    gt_random *random;
    size_t limit;
    size_t random_starts;
    size_t model_picks;
    size_t window;

    size_t
        *order; /* the listed candidates, shuffled; the surrogate's members are the first of them */
    size_t listed;
    size_t next_listed;
    gt_surrogate *surrogate;
    standing *standings; /* by candidate, as are the times */
    double *times_us;
    size_t *proposals;
    size_t proposed;
    size_t answered;
};

static size_t clamp(size_t value, size_t least, size_t most)
{
    value = value > least ? value : least;
    return value < most ? value : most;
}

gt_search *gt_search_begin(gt_arena *arena, gt_space *space, gt_strategy strategy, size_t limit,
                           const gt_point *start, gt_random *random)
{
    const size_t listed = space->candidates.count;
    const size_t members = clamp(listed, 0, GT_SURROGATE_MAX_MEMBERS);
    /* The surrogate sees only its members, so where there are others, climbing gets half the turns.
     */
    const size_t model_share = space->complete && members == listed ? limit : limit / 2;
    gt_search *search = GT_NEW(arena, gt_search, 1);
    *search = (gt_search){
        .space = space,
        .random = random,
        .limit = limit,
        .random_starts =
            strategy == GT_SEARCH_RANDOM ? limit : clamp(limit / 5, 4, MAX_RANDOM_STARTS),
        .model_picks = strategy == GT_SEARCH_SURROGATE
                           ? clamp(clamp(model_share, 0, members), 0, GT_SURROGATE_MAX_PICKS)
                           : 0,
        .window = strategy == GT_SEARCH_RANDOM ? limit : clamp(limit / 8, 1, MAX_UNANSWERED),
        .order = GT_NEW(arena, size_t, listed),
        .listed = listed,
        .standings = GT_NEW(arena, standing, listed + limit),
        .times_us = GT_NEW(arena, double, listed + limit),
        .proposals = GT_NEW(arena, size_t, limit)};
    const size_t first = gt_point_map_find(&space->candidates, start);
    for (size_t i = 0; i < listed; ++i) {
        search->order[i] = first < listed ? (first + i) % listed : i;
    }
    const size_t fixed = first < listed;
    gt_shuffle(random, search->order + fixed, listed - fixed);
    search->surrogate =
        search->model_picks > 0 ? gt_surrogate_create(arena, space, search->order, members) : NULL;
    return search;
}

static bool is_open(const gt_search *search, const gt_point *point)
{
    const gt_space *space = search->space;
    const size_t number = gt_point_map_find(&space->candidates, point);
    if (number < space->candidates.count) {
        return search->standings[number] == UNTRIED;
    }
    gt_error unanswerable;
    bool allowed = true;
    return !space->complete &&
           (!space->allows || space->allows(space->context, point, &allowed, &unanswerable)) &&
           allowed;
}

/* Draws an untried candidate that is one value away on one axis, or has one other word. */
static bool draw_neighbour(const gt_search *search, const gt_point *centre, gt_point *drawn)
{
    const gt_space *space = search->space;
    size_t seen = 0;
    for (size_t axis = 0; axis < space->axis_count; ++axis) {
        const size_t count = space->axes[axis].count;
        const size_t reach = space->parameters[axis].word_count > 0 ? count : 1;
        const size_t at = gt_space_position(space, centre, axis);
        for (size_t to = at > reach ? at - reach : 0; to <= at + reach && to < count; ++to) {
            gt_point neighbour = *centre;
            neighbour.values[axis] = space->axes[axis].values[to];
            if (is_open(search, &neighbour) && gt_random_below(search->random, ++seen) == 0) {
                *drawn = neighbour;
            }
        }
    }
    return seen > 0;
}

static bool climb(gt_search *search, size_t *number)
{
    for (;;) {
        double best_us = INFINITY;
        size_t best = 0;
        for (size_t i = 0; i < search->proposed; ++i) {
            const size_t tried = search->proposals[i];
            if (search->standings[tried] == TRIED && search->times_us[tried] < best_us) {
                best = tried;
                best_us = search->times_us[tried];
            }
        }
        gt_point neighbour;
        if (!isfinite(best_us)) {
            return false;
        }
        if (draw_neighbour(search, &search->space->candidates.points[best], &neighbour)) {
            *number = gt_point_map_add(&search->space->candidates, &neighbour);
            return true;
        }
        search->standings[best] = SURROUNDED;
    }
}

static bool choose(gt_search *search, size_t *number)
{
    const bool starting = search->proposed < search->random_starts;
    if (search->proposed < search->model_picks) {
        const size_t position =
            starting ? search->proposed : gt_surrogate_suggest(search->surrogate, search->times_us);
        gt_surrogate_pick(search->surrogate, position);
        *number = search->order[position];
        return true;
    }
    if (!starting && climb(search, number)) {
        return true;
    }
    while (search->next_listed < search->listed) {
        *number = search->order[search->next_listed++];
        if (search->standings[*number] == UNTRIED) {
            return true;
        }
    }
    return false;
}

bool gt_search_next(gt_search *search, gt_point *point)
{
    size_t number = 0;
    if (search->proposed == search->limit ||
        search->proposed - search->answered >= search->window || !choose(search, &number)) {
        return false;
    }
    search->standings[number] = TRIED;
    search->times_us[number] = NAN;
    search->proposals[search->proposed++] = number;
    *point = search->space->candidates.points[number];
    return true;
}

void gt_search_tell(gt_search *search, const gt_point *point, double time_us)
{
    search->times_us[gt_point_map_find(&search->space->candidates, point)] = time_us;
    ++search->answered;
}
