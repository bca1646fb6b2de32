#include "harness/enumerate.h"

#include <string.h>

/* A step tries one value of one parameter. */
#define LISTING_STEPS ((size_t)1 << 25)
#define SAMPLING_STEPS ((size_t)1 << 24)
#define DIVE_STEPS ((size_t)1 << 14)

#define SAMPLE_SIZE 16384
#define MOST_DRAWS ((size_t)1 << 22)
#define PROBES 256

/* An estimate is this many times too large less than once in so many times. */
#define ESTIMATE_MARGIN 32.0

typedef struct walk {
    gt_space *space;
    gt_error *error;
    gt_arena arena;
    size_t order[GT_MAX_PARAMETERS];
    size_t coupled; /* the axes that some constraint has; they come first */
    gt_point least; /* equal to `most` where a parameter has its value */
    gt_point most;
    gt_random *random;
    bool dives; /* values are tried in a random order */
    size_t steps_left;
    size_t enough;
    bool failed;

    /* What it has found, as the axes' positions, which take far less room than points. */
    uint32_t positions[GT_MAX_PARAMETERS];
    uint32_t *found;
    size_t found_count;
} walk;

static double size_of(const gt_space *space, uint64_t axes)
{
    double size = 1;
    for (size_t axis = 0; axis < space->axis_count; ++axis) {
        size *= axes >> axis & 1 ? (double)space->axes[axis].count : 1;
    }
    return size;
}

static size_t add_axes(walk *self, size_t count, uint64_t axes)
{
    for (size_t axis = 0; axis < self->space->axis_count; ++axis) {
        if (axes >> axis & 1) {
            self->order[count++] = axis;
        }
    }
    return count;
}

/* Next come the axes of the constraint that is nearest to being decided. */
static void choose_order(walk *self)
{
    const gt_space *space = self->space;
    uint64_t left = ((uint64_t)1 << space->axis_count) - 1;
    for (uint64_t next = 1; next; left &= ~next) {
        next = 0;
        for (size_t i = 0; i < space->couplings.count; ++i) {
            const uint64_t open = space->couplings.items[i] & left;
            next = open && (!next || size_of(space, open) < size_of(space, next)) ? open : next;
        }
        self->coupled = add_axes(self, self->coupled, next);
    }
    (void)add_axes(self, self->coupled, left);
}

static void set_range(walk *self, size_t axis, size_t first, size_t last)
{
    self->positions[axis] = (uint32_t)first;
    self->least.values[axis] = self->space->axes[axis].values[first];
    self->most.values[axis] = self->space->axes[axis].values[last];
}

static bool is_allowed(walk *self, const gt_point *point)
{
    const gt_space *space = self->space;
    bool allowed = true;
    self->failed |= space->allows && !space->allows(space->context, point, &allowed, self->error);
    return allowed && !self->failed;
}

static bool goes_on(const walk *self)
{
    return self->steps_left > 0 && self->found_count < self->enough && !self->failed;
}

static bool may_succeed(const walk *self, size_t depth)
{
    const gt_space *space = self->space;
    return !space->may_allow || depth >= self->coupled ||
           space->may_allow(space->context, &self->least, &self->most, self->order[depth]);
}

/* Knuth's estimate of the allowed points (Mathematics of Computation 29, 1975): the product of the
 * choices along one random path. */
static double probe(walk *self, size_t depth)
{
    if (depth == self->space->axis_count) {
        return is_allowed(self, &self->least);
    }
    const size_t axis = self->order[depth];
    const size_t count = self->space->axes[axis].count;
    size_t choices = 0;
    size_t chosen = 0;
    for (size_t i = 0; i < count; ++i) {
        set_range(self, axis, i, i);
        chosen =
            may_succeed(self, depth) && gt_random_below(self->random, ++choices) == 0 ? i : chosen;
    }
    set_range(self, axis, chosen, chosen);
    const double below = choices > 0 ? probe(self, depth + 1) : 0;
    set_range(self, axis, 0, count - 1);
    return (double)choices * below;
}

/* True if it has been through all the points that have the values given so far. */
static bool descend(walk *self, size_t depth)
{
    const gt_space *space = self->space;
    if (depth == space->axis_count) {
        if (is_allowed(self, &self->least)) {
            self->found = gt_arena_grow(&self->arena, self->found, self->found_count,
                                        depth * sizeof *self->found);
            memcpy(self->found + depth * self->found_count++, self->positions,
                   depth * sizeof *self->found);
        }
        return true;
    }
    const size_t axis = self->order[depth];
    const size_t count = space->axes[axis].count;
    const size_t start = self->dives ? gt_random_below(self->random, count) : 0;
    bool through = true;
    bool gave_nothing = false;
    for (size_t i = 0; through && i < count; ++i) {
        const size_t found_before = self->found_count;
        through = goes_on(self);
        self->steps_left -= through;
        set_range(self, axis, (start + i) % count, (start + i) % count);
        if (through && (depth + 1 == space->axis_count || may_succeed(self, depth))) {
            through = descend(self, depth + 1);
        }
        /* Most constraints are upper limits, so the first failure often speaks for the rest. */
        if (!self->dives && !gave_nothing && self->found_count == found_before && i + 1 < count) {
            gave_nothing = true;
            set_range(self, axis, i + 1, count - 1);
            i = may_succeed(self, depth) ? i : count;
        }
    }
    set_range(self, axis, 0, count - 1);
    return through;
}

static void keep_found(const walk *self, size_t number)
{
    gt_space *space = self->space;
    gt_point point = {0};
    for (size_t axis = 0; axis < space->axis_count; ++axis) {
        point.values[axis] =
            space->axes[axis].values[self->found[number * space->axis_count + axis]];
    }
    (void)gt_point_map_add(&space->candidates, &point);
}

static bool sample_is_short(const walk *self)
{
    return self->space->candidates.count < SAMPLE_SIZE && !self->failed;
}

/* Every point has the same chance. */
static void draw(walk *self, size_t draws)
{
    gt_space *space = self->space;
    for (gt_point point = {0}; draws > 0 && sample_is_short(self); --draws) {
        for (size_t axis = 0; axis < space->axis_count; ++axis) {
            point.values[axis] =
                space->axes[axis].values[gt_random_below(self->random, space->axes[axis].count)];
        }
        if (is_allowed(self, &point)) {
            (void)gt_point_map_add(&space->candidates, &point);
        }
    }
}

/* For a space that is too sparse to draw from. The first parameters have the freest choice, so
 * they take turns at being first. */
static void dive(walk *self)
{
    self->dives = true;
    self->enough = 1;
    for (size_t steps = 0, dives = 0; steps < SAMPLING_STEPS && sample_is_short(self); ++dives) {
        self->found = NULL;
        self->found_count = 0;
        self->steps_left = DIVE_STEPS;
        (void)descend(self, 0);
        steps += 1 + DIVE_STEPS - self->steps_left;
        if (self->found_count > 0) {
            keep_found(self, 0);
        }
        gt_arena_free(&self->arena);
        if (self->found_count > 0 && self->coupled > 1) {
            size_t *other = &self->order[gt_random_below(self->random, self->coupled)];
            const size_t axis = *other;
            *other = self->order[dives % self->coupled];
            self->order[dives % self->coupled] = axis;
        } else {
            self->coupled = 0;
            choose_order(self);
        }
    }
}

bool gt_enumerate(gt_arena *arena, gt_space *space, gt_random *random, gt_error *error)
{
    walk self = {space, error, .random = random, .steps_left = LISTING_STEPS,
                 .enough = GT_MAX_LISTED + 1};
    const double size = size_of(space, UINT64_MAX);
    space->candidates = (gt_point_map){.arena = arena};
    for (size_t axis = 0; axis < space->axis_count; ++axis) {
        set_range(&self, axis, 0, space->axes[axis].count - 1);
    }
    choose_order(&self);
    double estimate = 0;
    for (size_t i = 0; size > (double)GT_MAX_LISTED && i < PROBES && !self.failed; ++i) {
        estimate += probe(&self, 0) / PROBES;
    }
    const bool vast = estimate > ESTIMATE_MARGIN * (double)GT_MAX_LISTED;
    space->complete = !vast && descend(&self, 0) && self.found_count <= GT_MAX_LISTED;
    if (space->complete || self.found_count < SAMPLE_SIZE) {
        gt_point_map_reserve(&space->candidates, self.found_count);
        for (size_t i = 0; i < self.found_count; ++i) {
            keep_found(&self, i);
        }
    }
    if (!space->complete) {
        draw(&self, estimate / size * (double)MOST_DRAWS > SAMPLE_SIZE ? MOST_DRAWS : 0);
        dive(&self);
    }
    gt_arena_free(&self.arena);
    return !self.failed;
}
