/* The primitives' launches once their configuration is chosen. Tuning times these. */
#ifndef GT_PRIMITIVES_LAUNCH_H
#define GT_PRIMITIVES_LAUNCH_H

#include "backend/backend.h"
#include "primitives/fill_body.h"

#include <gridtune/tiles.h>

gt_status gt_launch_tiles(const gt_backend *backend, const gt_tile_call *call,
                          gt_tile_config config, void *stream);

gt_status gt_launch_fill(const gt_backend *backend, const void *kernel, uint32_t block_size,
                         gt_fill_job job, void *stream);

#endif
