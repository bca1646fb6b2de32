#include "harness/stage.h"
#include "core/statistics.h"

#include <math.h>
#include <string.h>

/* Consecutive samples that are taken to have met the device in the same state. */
#define STRETCH 16
#define POLISH_PASSES 3
/* The median of |a - b|, for two draws of standard normal noise. */
#define MEDIAN_STEP 0.954

gt_stage gt_stage_begin(gt_race *race, gt_arena *arena, gt_random *random)
{
    return (gt_stage){.race = race,
                      .arena = arena,
                      .random = random,
                      .field = GT_NEW(arena, size_t, race->count),
                      .ranked_us = GT_NEW(arena, double, race->count),
                      .sample_us = GT_SAMPLE_US,
                      .shift = 1};
}

static gt_row *row_of(const gt_stage *stage, size_t entrant)
{
    return &stage->race->entrants[entrant].row;
}

/* The samples as a table with a line for each entrant in the field. */
typedef struct table {
    size_t lines;
    size_t rounds;
    size_t *cell_of; /* by position in the log */
    double *cells;
    double *medians;
    double *scratch; /* as large as the table */
} table;

static double line_median(const table *samples, size_t line)
{
    memcpy(samples->scratch, samples->cells + line * samples->rounds,
           samples->rounds * sizeof(double));
    return gt_median(samples->scratch, samples->rounds);
}

/* Tukey's median polish: divides each stretch by how slow its samples were, at the median, for
 * their entrants. Comparisons are then paired, and a spread is noise rather than drift. */
static void remove_drift(const table *samples)
{
    const size_t count = samples->lines * samples->rounds;
    const size_t stretches = count / STRETCH;
    for (size_t pass = 0; pass <= POLISH_PASSES; ++pass) {
        for (size_t line = 0; line < samples->lines; ++line) {
            samples->medians[line] = line_median(samples, line);
        }
        if (pass == POLISH_PASSES || samples->rounds < 2 || stretches < 2) {
            return;
        }
        for (size_t stretch = 0; stretch < stretches; ++stretch) {
            const size_t *cells = samples->cell_of + count * stretch / stretches;
            const size_t length = count * (stretch + 1) / stretches - count * stretch / stretches;
            for (size_t i = 0; i < length; ++i) {
                samples->scratch[i] =
                    samples->cells[cells[i]] / samples->medians[cells[i] / samples->rounds];
            }
            const double level = gt_median(samples->scratch, length);
            for (size_t i = 0; i < length; ++i) {
                samples->cells[cells[i]] /= level;
            }
        }
    }
}

static void measure_noise(gt_stage *stage, const table *samples)
{
    const size_t count = samples->lines * samples->rounds;
    size_t steps = 0;
    double total = 0;
    for (size_t cell = 0; cell < count; ++cell) {
        const double median = samples->medians[cell / samples->rounds];
        total += samples->cells[cell] / median;
        if (cell % samples->rounds > 0) {
            samples->scratch[steps++] =
                fabs(samples->cells[cell] - samples->cells[cell - 1]) / median;
        }
    }
    stage->noise = steps > 0 ? gt_median(samples->scratch, steps) / MEDIAN_STEP : 0;
    stage->stalls = 1 - (double)count / total;
}

/* Those who have left keep their place relative to the field, however the device has drifted. */
static void rescale_others(gt_stage *stage, const table *samples, const size_t *line_of)
{
    size_t known = 0;
    for (size_t line = 0; line < samples->lines; ++line) {
        const gt_timing before = row_of(stage, stage->field[line])->timing;
        if (before.samples > 0) {
            samples->scratch[known++] = samples->medians[line] / before.median_us;
        }
    }
    const double factor = known > 0 ? gt_median(samples->scratch, known) : 1;
    stage->shift *= factor;
    for (size_t entrant = 0; entrant < stage->race->count; ++entrant) {
        if (line_of[entrant] == SIZE_MAX) {
            row_of(stage, entrant)->timing.median_us *= factor;
            row_of(stage, entrant)->timing.spread_us *= factor;
        }
    }
}

/* Also drops from the log the samples of those who are no longer in the field. */
static void evaluate(gt_stage *stage, size_t logged, gt_arena *arena)
{
    const size_t count = stage->size * stage->rounds;
    const table samples = {stage->size,
                           stage->rounds,
                           GT_NEW(arena, size_t, count),
                           GT_NEW(arena, double, count),
                           GT_NEW(arena, double, stage->size),
                           GT_NEW(arena, double, count)};
    size_t *line_of = memset(GT_NEW(arena, size_t, stage->race->count), 0xff,
                             stage->race->count * sizeof(size_t));
    size_t *filled = GT_NEW(arena, size_t, stage->size);
    for (size_t line = 0; line < stage->size; ++line) {
        line_of[stage->field[line]] = line;
    }
    stage->logged = 0;
    for (size_t i = 0; i < logged; ++i) {
        const size_t line = line_of[stage->log[i].entrant];
        if (line != SIZE_MAX) {
            const size_t cell = line * stage->rounds + filled[line]++;
            samples.cells[cell] = stage->log[i].us;
            samples.cell_of[stage->logged] = cell;
            stage->log[stage->logged++] = stage->log[i];
        }
    }
    remove_drift(&samples);
    measure_noise(stage, &samples);
    rescale_others(stage, &samples, line_of);
    for (size_t line = 0; line < stage->size; ++line) {
        double *sorted = samples.cells + line * stage->rounds;
        row_of(stage, stage->field[line])->timing = gt_summarize(sorted, stage->rounds);
        /* Outliers are slow, never fast, and could be the middle one of so few. */
        stage->ranked_us[stage->field[line]] =
            sorted[stage->rounds < 4 ? 0 : (stage->rounds - 1) / 2];
    }
}

bool gt_stage_run_until(gt_stage *stage, uint32_t rounds)
{
    if (stage->size == 0 || rounds <= stage->rounds) {
        return true;
    }
    gt_arena scratch = {0};
    const size_t count = stage->size * (rounds - stage->rounds);
    size_t *order = GT_NEW(&scratch, size_t, count);
    double *times_us = GT_NEW(&scratch, double, count);
    for (size_t first = 0; first < count; first += stage->size) {
        memcpy(order + first, stage->field, stage->size * sizeof *order);
        gt_shuffle(stage->random, order + first, stage->size);
    }
    const bool sampled =
        stage->race->sample(stage->race->context, order, count, stage->sample_us, times_us);

    gt_sample *log = GT_NEW(stage->arena, gt_sample, stage->logged + count);
    for (size_t i = 0; i < stage->logged + count; ++i) {
        log[i] = i < stage->logged
                     ? stage->log[i]
                     : (gt_sample){order[i - stage->logged], times_us[i - stage->logged]};
    }
    stage->log = log;
    stage->rounds = rounds;
    size_t kept = 0;
    for (size_t line = 0; line < stage->size; ++line) {
        if (row_of(stage, stage->field[line])->outcome == GT_OUTCOME_OK) {
            stage->field[kept++] = stage->field[line];
        }
    }
    stage->size = kept;
    if (sampled && kept > 0) {
        evaluate(stage, stage->logged + count, &scratch);
    }
    gt_arena_free(&scratch);
    return sampled;
}

static int by_time(const void *left, const void *right, void *times_us)
{
    const size_t a = *(const size_t *)left;
    const size_t b = *(const size_t *)right;
    const double *us = times_us;
    return us[a] != us[b] ? (us[a] > us[b]) - (us[a] < us[b]) : (a > b) - (a < b);
}

void gt_stage_rank(gt_stage *stage)
{
    qsort_r(stage->field, stage->size, sizeof *stage->field, by_time, stage->ranked_us);
}

double gt_stage_round_s(const gt_stage *stage)
{
    double total_us = 0;
    for (size_t line = 0; line < stage->size; ++line) {
        total_us += fmax(stage->race->entrants[stage->field[line]].check_us, stage->sample_us);
    }
    return total_us * 1e-6;
}
