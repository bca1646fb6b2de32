/* The tuned launch configurations of xorwow. A call with no row uses the default.
 * Rendered by `gridtune render` from the results. Do not edit. */
#ifndef GT_XORWOW_CONFIG_H
#define GT_XORWOW_CONFIG_H

#include "config_defaults.h"

#include <gridtune/selector.h>

/* architecture, output, size class, {block_size, grid_size, per_cu, substreams},
 * from and below how many bytes (0 for no limit), model, compute units */
static const gt_selector_row gt_xorwow_generator_config_selector[] = {
    {"sm_90", GT_NORMAL_F16,     GT_SIZE_LARGE,  { 512, GT_MAX_GRID_SIZE, false, 2},   84 << 20,  168 << 20, NULL, 0},
    {"sm_90", GT_NORMAL_F16,     GT_SIZE_LARGE,  { 512, GT_MAX_GRID_SIZE, false, 2},  168 << 20,  448 << 20, NULL, 0},
    {"sm_90", GT_NORMAL_F16,     GT_SIZE_LARGE,  { 512, GT_MAX_GRID_SIZE, false, 2},  448 << 20,          0, NULL, 0},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_MEDIUM, { 256, GT_MAX_GRID_SIZE, false, 4}, 5376 << 10,   14 << 20, NULL, 0},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 4},   14 << 20, 25088 << 10, NULL, 0},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 4}, 25088 << 10, 39424 << 10, NULL, 0},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_MEDIUM, { 256, GT_MAX_GRID_SIZE, false, 4}, 39424 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_LARGE,  { 256, GT_MAX_GRID_SIZE, false, 4},   64 << 20,   84 << 20, NULL, 0},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_LARGE,  { 256, GT_MAX_GRID_SIZE, false, 4},   84 << 20,  168 << 20, NULL, 0},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_LARGE,  { 256, GT_MAX_GRID_SIZE, false, 4},  168 << 20,  448 << 20, NULL, 0},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_LARGE,  { 256, GT_MAX_GRID_SIZE, false, 4},  448 << 20,          0, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F16, GT_SIZE_MEDIUM, {1024, GT_MAX_GRID_SIZE, false, 1}, 39424 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F16, GT_SIZE_LARGE,  {1024, GT_MAX_GRID_SIZE, false, 1},   64 << 20,   84 << 20, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F16, GT_SIZE_LARGE,  {1024, GT_MAX_GRID_SIZE, false, 1},  448 << 20,          0, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F32, GT_SIZE_LARGE,  { 256,                1, true,  2},  448 << 20,          0, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 4}, 5376 << 10,   14 << 20, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_MEDIUM, { 256, GT_MAX_GRID_SIZE, false, 4},   14 << 20, 25088 << 10, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_MEDIUM, { 256, GT_MAX_GRID_SIZE, false, 4}, 25088 << 10, 39424 << 10, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_MEDIUM, { 256, GT_MAX_GRID_SIZE, false, 4}, 39424 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_LARGE,  { 256, GT_MAX_GRID_SIZE, false, 4},   64 << 20,   84 << 20, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_LARGE,  { 256, GT_MAX_GRID_SIZE, false, 4},   84 << 20,  168 << 20, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_LARGE,  { 256, GT_MAX_GRID_SIZE, false, 4},  168 << 20,  448 << 20, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_LARGE,  { 256, GT_MAX_GRID_SIZE, false, 4},  448 << 20,          0, NULL, 0},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_MEDIUM, { 256, GT_MAX_GRID_SIZE, false, 1},  512 << 10, 2688 << 10, NULL, 0},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_MEDIUM, {1024, GT_MAX_GRID_SIZE, false, 1}, 2688 << 10, 5376 << 10, NULL, 0},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_MEDIUM, { 512, GT_MAX_GRID_SIZE, false, 1}, 5376 << 10,   14 << 20, NULL, 0},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_MEDIUM, { 512, GT_MAX_GRID_SIZE, false, 1},   14 << 20, 25088 << 10, NULL, 0},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_MEDIUM, { 512, GT_MAX_GRID_SIZE, false, 1}, 25088 << 10, 39424 << 10, NULL, 0},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_MEDIUM, { 256, GT_MAX_GRID_SIZE, false, 4}, 39424 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_LARGE,  { 256, GT_MAX_GRID_SIZE, false, 4},   64 << 20,   84 << 20, NULL, 0},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_LARGE,  { 256, GT_MAX_GRID_SIZE, false, 4},   84 << 20,  168 << 20, NULL, 0},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_LARGE,  { 256, GT_MAX_GRID_SIZE, false, 4},  168 << 20,  448 << 20, NULL, 0},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_LARGE,  { 256, GT_MAX_GRID_SIZE, false, 4},  448 << 20,          0, NULL, 0},

    {"sm_90", GT_NORMAL_F16,     GT_SIZE_LARGE,  { 256,                1, true,  2},   84 << 20,  168 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_NORMAL_F16,     GT_SIZE_LARGE,  { 256,                1, true,  2},  168 << 20,  448 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_NORMAL_F16,     GT_SIZE_LARGE,  { 256,              512, false, 0},  448 << 20,          0, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_MEDIUM, { 256, GT_MAX_GRID_SIZE, false, 4},   14 << 20, 25088 << 10, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_MEDIUM, { 256, GT_MAX_GRID_SIZE, false, 4}, 25088 << 10, 39424 << 10, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_MEDIUM, { 128,                1, true,  4}, 39424 << 10,   64 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_LARGE,  { 128,                1, true,  4},   64 << 20,   84 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_LOG_NORMAL_F16, GT_SIZE_LARGE,  { 512, GT_MAX_GRID_SIZE, false, 1},   64 << 20,   84 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_LOG_NORMAL_F32, GT_SIZE_LARGE,  { 256,              512, false, 0},  448 << 20,          0, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_MEDIUM, { 256, GT_MAX_GRID_SIZE, false, 1}, 5376 << 10,   14 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_MEDIUM, { 256, GT_MAX_GRID_SIZE, false, 1},   14 << 20, 25088 << 10, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_MEDIUM, { 512, GT_MAX_GRID_SIZE, false, 1}, 39424 << 10,   64 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_LARGE,  {1024, GT_MAX_GRID_SIZE, false, 1},   64 << 20,   84 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_LARGE,  {1024, GT_MAX_GRID_SIZE, false, 1},   84 << 20,  168 << 20, "NVIDIA H100 80GB HBM3", 132},

    {"sm_90", GT_NORMAL_F16,     GT_SIZE_LARGE,  {1024, GT_MAX_GRID_SIZE, false, 1},   64 << 20,   84 << 20, "NVIDIA H200", 132},
    {"sm_90", GT_NORMAL_F16,     GT_SIZE_LARGE,  {1024, GT_MAX_GRID_SIZE, false, 1},   84 << 20,  168 << 20, "NVIDIA H200", 132},
    {"sm_90", GT_NORMAL_F16,     GT_SIZE_LARGE,  {1024, GT_MAX_GRID_SIZE, false, 1},  168 << 20,  448 << 20, "NVIDIA H200", 132},
    {"sm_90", GT_NORMAL_F16,     GT_SIZE_LARGE,  { 512, GT_MAX_GRID_SIZE, false, 1},  448 << 20,          0, "NVIDIA H200", 132},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 4},   84 << 20,  168 << 20, "NVIDIA H200", 132},
    {"sm_90", GT_LOG_NORMAL_F32, GT_SIZE_LARGE,  { 512, GT_MAX_GRID_SIZE, false, 2},   64 << 20,   84 << 20, "NVIDIA H200", 132},
    {"sm_90", GT_LOG_NORMAL_F32, GT_SIZE_LARGE,  { 512, GT_MAX_GRID_SIZE, false, 2},   84 << 20,  168 << 20, "NVIDIA H200", 132},

    {.arch = NULL, .config = GT_XORWOW_DEFAULT_CONFIG},
};

#endif
