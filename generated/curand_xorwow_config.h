/* The tuned launch configurations of curand_xorwow. A call with no row uses the default.
 * Rendered by `gridtune render` from the results. Do not edit. */
#ifndef GT_CURAND_XORWOW_CONFIG_H
#define GT_CURAND_XORWOW_CONFIG_H

#include "config_defaults.h"

#include <gridtune/selector.h>

/* architecture, output, size class, {block_size, grid_size, per_cu, substreams},
 * from and below how many bytes (0 for no limit), model, compute units */
static const gt_selector_row gt_curand_xorwow_generator_config_selector[] = {
    {"sm_90", GT_UNIFORM_U32,    GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 0},   14 << 20, 25088 << 10, NULL, 0},
    {"sm_90", GT_UNIFORM_U32,    GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 0}, 25088 << 10, 39424 << 10, NULL, 0},
    {"sm_90", GT_UNIFORM_U32,    GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 0}, 39424 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_U32,    GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},   64 << 20,   84 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_U32,    GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},   84 << 20,  168 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_U32,    GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},  168 << 20,  448 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_U32,    GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},  448 << 20,          0, NULL, 0},
    {"sm_90", GT_UNIFORM_F32,    GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 0},   14 << 20, 25088 << 10, NULL, 0},
    {"sm_90", GT_UNIFORM_F32,    GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 0}, 25088 << 10, 39424 << 10, NULL, 0},
    {"sm_90", GT_UNIFORM_F32,    GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 0}, 39424 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_F32,    GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},   64 << 20,   84 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_F32,    GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},   84 << 20,  168 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_F32,    GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},  168 << 20,  448 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_F32,    GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},  448 << 20,          0, NULL, 0},
    {"sm_90", GT_UNIFORM_F64,    GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 0},   14 << 20, 25088 << 10, NULL, 0},
    {"sm_90", GT_UNIFORM_F64,    GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 0}, 25088 << 10, 39424 << 10, NULL, 0},
    {"sm_90", GT_UNIFORM_F64,    GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 0}, 39424 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_F64,    GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},   64 << 20,   84 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_F64,    GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},   84 << 20,  168 << 20, NULL, 0},
    {"sm_90", GT_NORMAL_F32,     GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 0},   14 << 20, 25088 << 10, NULL, 0},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_LARGE,  { 384, GT_MAX_GRID_SIZE, false, 0},  448 << 20,          0, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F32, GT_SIZE_LARGE,  { 384, GT_MAX_GRID_SIZE, false, 0},  448 << 20,          0, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_LARGE,  { 384, GT_MAX_GRID_SIZE, false, 0},   84 << 20,  168 << 20, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_LARGE,  { 512, GT_MAX_GRID_SIZE, false, 0},  168 << 20,  448 << 20, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_LARGE,  { 512, GT_MAX_GRID_SIZE, false, 0},  448 << 20,          0, NULL, 0},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_LARGE,  { 384, GT_MAX_GRID_SIZE, false, 0},   84 << 20,  168 << 20, NULL, 0},

    {"sm_90", GT_UNIFORM_U32,    GT_SIZE_LARGE,  { 256,              128, false, 0},  448 << 20,          0, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_UNIFORM_F32,    GT_SIZE_LARGE,  {  64, GT_MAX_GRID_SIZE, false, 0},   64 << 20,   84 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_UNIFORM_F32,    GT_SIZE_LARGE,  {  64, GT_MAX_GRID_SIZE, false, 0},   84 << 20,  168 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_UNIFORM_F32,    GT_SIZE_LARGE,  { 256,              128, false, 0},  448 << 20,          0, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_NORMAL_F32,     GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 0}, 25088 << 10, 39424 << 10, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_NORMAL_F32,     GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 0}, 39424 << 10,   64 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_NORMAL_F32,     GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},   64 << 20,   84 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_LARGE,  { 256,              128, false, 0},  448 << 20,          0, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_LOG_NORMAL_F32, GT_SIZE_MEDIUM, { 128, GT_MAX_GRID_SIZE, false, 0}, 39424 << 10,   64 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_LOG_NORMAL_F32, GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},   64 << 20,   84 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_LOG_NORMAL_F32, GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},   84 << 20,  168 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_LOG_NORMAL_F32, GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},  168 << 20,  448 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_LOG_NORMAL_F32, GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},  448 << 20,          0, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_LARGE,  { 384, GT_MAX_GRID_SIZE, false, 0},  168 << 20,  448 << 20, "NVIDIA H100 80GB HBM3", 132},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_LARGE,  { 256,              128, false, 0},   84 << 20,  168 << 20, "NVIDIA H100 80GB HBM3", 132},

    {"sm_90", GT_NORMAL_F32,     GT_SIZE_MEDIUM, { 256,              128, false, 0},   14 << 20, 25088 << 10, "NVIDIA H200", 132},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_LARGE,  { 384, GT_MAX_GRID_SIZE, false, 0},   84 << 20,  168 << 20, "NVIDIA H200", 132},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_LARGE,  { 384, GT_MAX_GRID_SIZE, false, 0},  168 << 20,  448 << 20, "NVIDIA H200", 132},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_LARGE,  { 512, GT_MAX_GRID_SIZE, false, 0},  448 << 20,          0, "NVIDIA H200", 132},
    {"sm_90", GT_LOG_NORMAL_F32, GT_SIZE_LARGE,  { 384, GT_MAX_GRID_SIZE, false, 0},  168 << 20,  448 << 20, "NVIDIA H200", 132},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_LARGE,  { 384, GT_MAX_GRID_SIZE, false, 0},   64 << 20,   84 << 20, "NVIDIA H200", 132},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_LARGE,  { 384, GT_MAX_GRID_SIZE, false, 0},  168 << 20,  448 << 20, "NVIDIA H200", 132},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_LARGE,  { 384, GT_MAX_GRID_SIZE, false, 0},  448 << 20,          0, "NVIDIA H200", 132},

    {.arch = NULL, .config = GT_CURAND_XORWOW_DEFAULT_CONFIG},
};

#endif
