/* A generator's ladder of sizes, and its candidates. */
#ifndef GT_LIBRARY_SPACE_H
#define GT_LIBRARY_SPACE_H

#include "runners/library/generators.h"

#define GT_MAX_RUNGS 16

/* A problem's id is its output times GT_MAX_RUNGS, plus its rung's place in the ladder. */
#define GT_OUTPUT_OF(problem) ((gt_output)((problem) / GT_MAX_RUNGS))
#define GT_RUNG_OF(problem) ((problem) % GT_MAX_RUNGS)

typedef struct gt_rung {
    const char *name;
    uint64_t bytes;
    size_t shortlist; /* as in gt_problem */
    gt_size_class size_class;
    gt_size_range range;
} gt_rung;

typedef struct gt_ladder {
    gt_rung rungs[GT_MAX_RUNGS]; /* from the smallest up */
    size_t count;
} gt_ladder;

extern gt_declared_class gt_generator_classes[GT_SIZE_CLASS_COUNT];

gt_ladder gt_ladder_on(const gt_device_info *device, gt_sizes asked);

void gt_plan_generator(gt_arena *arena, const gt_description *description,
                       const gt_device_info *device, gt_sizes sizes, gt_plan *plan);

bool gt_generator_allows(gt_runner *runner, const gt_plan *plan, size_t problem,
                         const gt_point *point, bool *allowed, gt_error *error);

#endif
