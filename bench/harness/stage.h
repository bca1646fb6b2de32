/* Entrants that are sampled in the same rounds, and their times once drift is taken out. */
#ifndef GT_HARNESS_STAGE_H
#define GT_HARNESS_STAGE_H

#include "harness/race.h"
#include "harness/random.h"

typedef struct gt_sample {
    size_t entrant;
    double us;
} gt_sample;

typedef struct gt_stage {
    gt_race *race;
    gt_arena *arena;
    gt_random *random;
    size_t *field; /* the entrants still in it */
    size_t size;
    uint32_t rounds;
    double sample_us;
    gt_sample *log; /* in the order they were taken */
    size_t logged;

    /* As of the latest round. */
    double *ranked_us; /* by entrant: its median or, of very few samples, the least */
    double noise;      /* the relative deviation of one sample */
    double stalls;     /* the share of all time that samples spent above their median */
    double shift;      /* how many times slower the device is than in the previous stage */
} gt_stage;

/* It starts with nobody in the field. */
gt_stage gt_stage_begin(gt_race *race, gt_arena *arena, gt_random *random);

/* Samples everyone in shuffled rounds, until there have been `rounds`. Those that fail leave the
 * field. It updates the timing of those in the field, and rescales the others' to match. */
bool gt_stage_run_until(gt_stage *stage, uint32_t rounds);

/* Orders the field by ranked_us. */
void gt_stage_rank(gt_stage *stage);

/* What one more round would take, in seconds. */
double gt_stage_round_s(const gt_stage *stage);

#endif
