/* The configuration of each generator wherever nothing is tuned.
 * Rendered by `gridtune render` from defaults.json. Do not edit. */
#ifndef GT_CONFIG_DEFAULTS_H
#define GT_CONFIG_DEFAULTS_H

#define GT_XORWOW_DEFAULT_CONFIG {.block_size = 256, .grid_size = 512}
#define GT_MRG32K3A_DEFAULT_CONFIG {.block_size = 256, .grid_size = 512}
#define GT_MRG31K3P_DEFAULT_CONFIG {.block_size = 256, .grid_size = 512}
#define GT_LFSR113_DEFAULT_CONFIG {.block_size = 256, .grid_size = 512}
#define GT_MTGP32_DEFAULT_CONFIG {.block_size = 256, .grid_size = 512}
#define GT_MT19937_DEFAULT_CONFIG {.block_size = 256, .grid_size = 256}
#define GT_PHILOX4_32_10_DEFAULT_CONFIG {.block_size = 256, .grid_size = 1024}
#define GT_THREEFRY2_32_20_DEFAULT_CONFIG {.block_size = 256, .grid_size = 1024}
#define GT_THREEFRY2_64_20_DEFAULT_CONFIG {.block_size = 256, .grid_size = 1024}
#define GT_THREEFRY4_32_20_DEFAULT_CONFIG {.block_size = 256, .grid_size = 1024}
#define GT_THREEFRY4_64_20_DEFAULT_CONFIG {.block_size = 256, .grid_size = 1024}
#define GT_CURAND_XORWOW_DEFAULT_CONFIG {.block_size = 256, .grid_size = 128}
#define GT_CURAND_PHILOX4_32_10_DEFAULT_CONFIG {.block_size = 128, .grid_size = 2048}

#endif
