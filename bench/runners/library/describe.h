/* The descriptions of the library's own kernels. */
#ifndef GT_LIBRARY_DESCRIBE_H
#define GT_LIBRARY_DESCRIBE_H

#include "runners/library/generators.h"

/* Appends the generators, with the defaults that gt_defaults_read gives, and then the primitives.
 */
bool gt_describe_library(gt_arena *arena, const char *defaults_path, gt_sizes sizes,
                         gt_descriptions *kernels, gt_error *error);

/* A manifest of the user's, or one of the library's own. */
gt_description *gt_describe_manifest_at(gt_arena *arena, const char *path, gt_error *error);

#endif
