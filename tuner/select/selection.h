/* Every choice that a set of results gives: what select, render, compare and report start from. */
#ifndef GT_SELECT_SELECTION_H
#define GT_SELECT_SELECTION_H

#include "core/choice.h"
#include "runners/library/defaults.h"
#include "select/load.h"

typedef struct gt_decision {
    const gt_case *measured; /* as the newest record that has it measured it */
    gt_point baseline;
    gt_choice choice;
} gt_decision;

/* One kernel on one architecture. Its records all have the parameters of the first. For rocRAND's
 * results there is one record, and all its decisions are the same. */
typedef struct gt_target {
    gt_results group;
    gt_decision *decisions;
    size_t decision_count;
} gt_target;

typedef struct gt_selection {
    const gt_input_options *input;
    bool rocrand;         /* the results are rocRAND's */
    bool library;         /* some are of libgridtune's generators */
    gt_defaults defaults; /* empty unless it is one of those */
    gt_target *targets;   /* by kernel, then architecture */
    size_t target_count;
} gt_selection;

/* Loads, chooses and checks staleness. Having no results is an error. */
bool gt_select(const gt_input_options *input, gt_selection *selection, gt_error *error);

/* Only chooses. With no results, `origin` says whose defaults to read. */
bool gt_select_from(const gt_input_options *input, gt_results results, gt_origin origin,
                    gt_selection *selection, gt_error *error);

/* Warns of stale results, and fails if the input is strict. */
bool gt_check_staleness(const gt_selection *selection, gt_error *error);

/* The decision for the same variant and size class, or NULL. */
const gt_decision *gt_target_decision(const gt_target *target, const gt_case *measured);

bool gt_is_tuned(const gt_decision *decision);

/* A word for scripts, and a sentence for people. */
const char *gt_reason_name(gt_reason reason);
const char *gt_reason_text(gt_arena *arena, const gt_choice *choice);

#endif
