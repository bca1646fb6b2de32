/* The table as JSON, for `select` and the renderer. Each function gives a new reference. */
#ifndef GT_SELECT_TABLE_H
#define GT_SELECT_TABLE_H

#include "select/selection.h"

/* A row of `model`, or of the architecture if that is NULL. */
json_t *gt_row_json(const gt_target *target, const gt_record *model, const gt_decision *decision);

/* Every kernel by name, as docs/reference/templates.md describes it for templates. */
json_t *gt_kernels_json(const gt_selection *selection);

/* Whether it is the rung that stands for its whole size class. */
bool gt_is_main_rung(const gt_decision *decision);

#endif
