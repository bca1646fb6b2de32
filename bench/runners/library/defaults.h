/* The baseline configuration of each generator, and what a generator's parameters are. */
#ifndef GT_LIBRARY_DEFAULTS_H
#define GT_LIBRARY_DEFAULTS_H

#include "core/description.h"
#include "random/loops/job.h"

/* Indices into a generator's gt_point. rocRAND's generators have only the first two. */
enum { GT_BLOCK_SIZE, GT_GRID_SIZE, GT_PER_CU, GT_SUBSTREAMS, GT_GENERATOR_PARAMETER_COUNT };

/* Gives a record the first so many of those. */
void gt_set_generator_parameters(gt_record *record, size_t count);

/* The host's. They are zeroed if there is no such generator. */
gt_engine_kernels gt_kernels_named(const char *generator);

/* Why libgridtune would refuse a point, or NULL. Sets the index of the parameter at fault. */
const char *gt_generator_point_fault(const char *generator, const gt_point *point,
                                     size_t *parameter);

typedef struct gt_default {
    const char *kernel;
    gt_point point;
} gt_default;

typedef struct gt_defaults {
    const char *path;
    gt_default *entries; /* ours in the library's order, rocRAND's in the file's */
    size_t count;
} gt_defaults;

/* A NULL path means defaults.json in the current folder or, if there is none, the shipped one. For
 * GT_LAYOUT_SELECTOR every generator gets an entry: one that the file omits has the shipped value.
 * GT_LAYOUT_ROCRAND allows any generator's name and any block size that a device could run. */
bool gt_defaults_read(gt_arena *arena, const char *path, gt_layout layout, gt_defaults *defaults,
                      gt_error *error);
bool gt_defaults_from_json(gt_arena *arena, const gt_json *json, gt_layout layout,
                           gt_defaults *defaults);

/* NULL if the kernel has none. */
const gt_point *gt_defaults_find(const gt_defaults *defaults, const char *kernel);

#endif
