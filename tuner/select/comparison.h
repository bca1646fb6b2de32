/* Speed-ups of the choices, per case and as geometric means. docs/reference/compare.md describes
 * the document, which `compare` prints and the report is drawn from. */
#ifndef GT_SELECT_COMPARISON_H
#define GT_SELECT_COMPARISON_H

#include "select/selection.h"

/* Against the defaults, or the choices of `other` if that is not NULL. With `rows`, each case also
 * lists its candidates. A new reference. */
json_t *gt_comparison(const gt_selection *selection, const gt_selection *other, bool rows);

/* The same without rows, for output that need not hold every device at once. Each device goes to
 * `take`, which borrows it, and the document's "devices" is empty. */
typedef void gt_device_taker(void *context, json_t *device);
json_t *gt_compare_devices(const gt_selection *selection, const gt_selection *other,
                           gt_device_taker *take, void *context);

/* The speed-up of a decision on one record, over its default; false if either has no time. */
bool gt_decision_speedup(const gt_decision *decision, const gt_record *record,
                         gt_interval *speedup);

#endif
