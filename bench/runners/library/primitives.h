/* The launchers that time the primitives through the library's own launch code. */
#ifndef GT_LIBRARY_PRIMITIVES_H
#define GT_LIBRARY_PRIMITIVES_H

#include "runners/manifest/runner.h"

/* As in "fill", whose kernel is gt_fill and whose manifest is fill.json. NULL past the last. */
const char *gt_primitive_name(size_t index);
bool gt_is_primitive(const char *kernel);

/* Sets the one that the manifest names, or NULL if it names none. */
bool gt_find_primitive_launcher(const gt_manifest *manifest, const gt_launcher **launcher,
                                gt_error *error);

#endif
