/* A generator's problems and candidates. */
#ifndef GT_GENERATORS_SPACE_H
#define GT_GENERATORS_SPACE_H

#include "runners/library/generators.h"

/* A problem's id is its output times GT_SIZE_CLASS_COUNT, plus its size class. */
#define GT_OUTPUT_OF(problem) ((gt_output)((problem) / GT_SIZE_CLASS_COUNT))
#define GT_SIZE_CLASS_OF(problem) ((problem) % GT_SIZE_CLASS_COUNT)

gt_sizes gt_sizes_on(const gt_device_info *device, gt_sizes asked);

void gt_plan_generator(gt_arena *arena, const char *name, const gt_device_info *device,
                       const gt_point *baseline, gt_sizes sizes, gt_plan *plan);

bool gt_generator_allows(gt_kernel *kernel, const gt_plan *plan, size_t problem,
                         const gt_point *point, bool *allowed, gt_error *error);

#endif
