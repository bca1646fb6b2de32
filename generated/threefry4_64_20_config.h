/* The tuned launch configurations of threefry4_64_20. A call with no row uses the default.
 * Rendered by `gridtune render` from the results. Do not edit. */
#ifndef GT_THREEFRY4_64_20_CONFIG_H
#define GT_THREEFRY4_64_20_CONFIG_H

#include "config_defaults.h"

#include <gridtune/selector.h>

/* architecture, output, size class, {block_size, grid_size, per_cu, substreams},
 * from and below how many bytes (0 for no limit), model, compute units */
static const gt_selector_row gt_threefry4_64_20_generator_config_selector[] = {
    {"sm_90", GT_UNIFORM_U8,     GT_SIZE_MEDIUM, {  64,                8, true,  0},  512 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_U8,     GT_SIZE_LARGE,  { 256,                2, true,  0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_UNIFORM_U16,    GT_SIZE_MEDIUM, {  64,                8, true,  0},  512 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_U16,    GT_SIZE_LARGE,  { 256,                2, true,  0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_UNIFORM_U32,    GT_SIZE_MEDIUM, {  64,                8, true,  0},  512 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_U32,    GT_SIZE_LARGE,  { 256,                2, true,  0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_UNIFORM_U64,    GT_SIZE_MEDIUM, {  64,                8, true,  0},  512 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_U64,    GT_SIZE_LARGE,  { 256,                2, true,  0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_UNIFORM_F16,    GT_SIZE_MEDIUM, { 128,                4, true,  0},  512 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_F16,    GT_SIZE_LARGE,  { 512,                2, true,  0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_UNIFORM_F32,    GT_SIZE_MEDIUM, { 128,                4, true,  0},  512 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_F32,    GT_SIZE_LARGE,  { 256,                2, true,  0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_UNIFORM_F64,    GT_SIZE_MEDIUM, { 128,                4, true,  0},  512 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_UNIFORM_F64,    GT_SIZE_LARGE,  { 256,                2, true,  0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_NORMAL_F16,     GT_SIZE_MEDIUM, { 128,               16, true,  0},  512 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_NORMAL_F16,     GT_SIZE_LARGE,  { 128,               64, true,  0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_NORMAL_F32,     GT_SIZE_MEDIUM, { 128,                8, true,  0},  512 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_NORMAL_F32,     GT_SIZE_LARGE,  {  64,               64, true,  0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_MEDIUM, { 256,                4, true,  0},  512 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_LARGE,  { 512,                3, true,  0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F16, GT_SIZE_SMALL,  {  64, GT_MAX_GRID_SIZE, false, 0},          0,  512 << 10, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F16, GT_SIZE_MEDIUM, { 128,               16, true,  0},  512 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F16, GT_SIZE_LARGE,  { 384,                1, true,  0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F32, GT_SIZE_MEDIUM, {  64,               32, true,  0},  512 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F32, GT_SIZE_LARGE,  { 512,                3, true,  0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_MEDIUM, { 256,                4, true,  0},  512 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_LARGE,  { 768,                1, true,  0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_MEDIUM, { 512,                2, true,  0},  512 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_LARGE,  { 512,                4, true,  0},   64 << 20,          0, NULL, 0},

    {"sm_90", GT_NORMAL_F16,     GT_SIZE_LARGE,  {1024,                1, true,  0},   64 << 20,          0, "NVIDIA H200", 132},
    {"sm_90", GT_LOG_NORMAL_F16, GT_SIZE_LARGE,  { 512,                1, true,  0},   64 << 20,          0, "NVIDIA H200", 132},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_MEDIUM, { 256,             1024, false, 0},  512 << 10,   64 << 20, "NVIDIA H200", 132},

    {.arch = NULL, .config = GT_THREEFRY4_64_20_DEFAULT_CONFIG},
};

#endif
