/* The tuned launch configurations of curand_xorwow. A call with no row uses the default.
 * Rendered by `gridtune render` from the results. Do not edit. */
#ifndef GT_CURAND_XORWOW_CONFIG_H
#define GT_CURAND_XORWOW_CONFIG_H

#include "config_defaults.h"

#include <gridtune/selector.h>

/* architecture, output, size class, {block_size, grid_size, per_cu, substreams},
 * from and below how many bytes (0 for no limit), model, compute units */
static const gt_selector_row gt_curand_xorwow_generator_config_selector[] = {
    {.arch = NULL, .config = GT_CURAND_XORWOW_DEFAULT_CONFIG},
};

#endif
