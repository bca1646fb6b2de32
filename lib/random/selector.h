/* The table that each generated/<generator>_config.h holds, and the lookup in it. */
#ifndef GT_SELECTOR_H
#define GT_SELECTOR_H

#include <gridtune/gridtune.h>

/* A table's last row has no architecture, and holds the default. */
typedef struct gt_selector_row {
    const char *arch;
    gt_output output;
    gt_size_class size_class;
    gt_config config;
} gt_selector_row;

const gt_selector_row *gt_selector_of(gt_engine engine);

#endif
