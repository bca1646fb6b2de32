/* A row of the table that each generated/<generator>_config.h holds. */
#ifndef GRIDTUNE_SELECTOR_H
#define GRIDTUNE_SELECTOR_H

#include <gridtune/gridtune.h>

/* Where the size classes begin. */
#define GT_MEDIUM_FROM_BYTES ((uint64_t)512 << 10)
#define GT_LARGE_FROM_BYTES ((uint64_t)64 << 20)

/* A call takes the first row for its device's model, or else for its architecture, that has its
 * output and size. A table's last row has no architecture, and holds the default. */
typedef struct gt_selector_row {
    const char *arch;
    gt_output output;
    gt_size_class size_class;
    gt_config config;
    uint64_t from_bytes;  /* these two narrow the size class */
    uint64_t below_bytes; /* 0 for no limit */
    const char *model;    /* NULL in the architecture's rows */
    uint32_t compute_units;
} gt_selector_row;

#endif
