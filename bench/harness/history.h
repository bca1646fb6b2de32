/* What earlier measurements contribute to a new one. */
#ifndef GT_HARNESS_HISTORY_H
#define GT_HARNESS_HISTORY_H

#include "harness/measure.h"

/* Fills in the job's shortlist, its incumbents and the other models' finalists. */
void gt_look_back(const gt_store *store, gt_measurement *job);

#endif
