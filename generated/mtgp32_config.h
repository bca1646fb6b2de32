/* The tuned launch configurations of mtgp32. A call with no row uses the default.
 * Rendered by `gridtune render` from the results. Do not edit. */
#ifndef GT_MTGP32_CONFIG_H
#define GT_MTGP32_CONFIG_H

#include "config_defaults.h"

#include <gridtune/selector.h>

/* architecture, output, size class, {block_size, grid_size, per_cu, substreams},
 * from and below how many bytes (0 for no limit), model, compute units */
static const gt_selector_row gt_mtgp32_generator_config_selector[] = {
    {"sm_90", GT_UNIFORM_U8,     GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_UNIFORM_U16,    GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_UNIFORM_U32,    GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_UNIFORM_U64,    GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_UNIFORM_F64,    GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_NORMAL_F16,     GT_SIZE_LARGE,  { 128, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_NORMAL_F32,     GT_SIZE_LARGE,  {  64, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_NORMAL_F64,     GT_SIZE_LARGE,  {  64, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F16, GT_SIZE_LARGE,  {  64, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F32, GT_SIZE_LARGE,  {  64, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_LOG_NORMAL_F64, GT_SIZE_LARGE,  {  64, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, NULL, 0},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_MEDIUM, {  64, GT_MAX_GRID_SIZE, false, 0},  512 << 10,   64 << 20, NULL, 0},
    {"sm_90", GT_POISSON_U32,    GT_SIZE_LARGE,  {  64, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, NULL, 0},

    {"sm_90", GT_UNIFORM_U8,     GT_SIZE_LARGE,  {  64, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, "NVIDIA H200", 132},
    {"sm_90", GT_UNIFORM_U16,    GT_SIZE_LARGE,  {  64, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, "NVIDIA H200", 132},
    {"sm_90", GT_UNIFORM_U32,    GT_SIZE_LARGE,  {  64, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, "NVIDIA H200", 132},
    {"sm_90", GT_UNIFORM_U64,    GT_SIZE_LARGE,  {  64, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, "NVIDIA H200", 132},
    {"sm_90", GT_UNIFORM_F16,    GT_SIZE_LARGE,  {  64, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, "NVIDIA H200", 132},
    {"sm_90", GT_UNIFORM_F32,    GT_SIZE_LARGE,  {  64, GT_MAX_GRID_SIZE, false, 0},   64 << 20,          0, "NVIDIA H200", 132},

    {.arch = NULL, .config = GT_MTGP32_DEFAULT_CONFIG},
};

#endif
