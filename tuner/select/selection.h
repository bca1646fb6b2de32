/* The table: every choice that a set of results gives. select, render, compare and report start
 * from it. */
#ifndef GT_SELECT_SELECTION_H
#define GT_SELECT_SELECTION_H

#include "core/choice.h"
#include "select/load.h"

/* A row of the table. */
typedef struct gt_decision {
    const gt_case *measured; /* says what the row is for */
    gt_point baseline;
    gt_choice choice;
    bool differs;   /* it is a model's, and its architecture's row would not do in its place */
    bool disturbed; /* its timings were, so no candidate could displace the choice */
    bool in_doubt;  /* and it never had a quiet sweep, or those timings show a faster one */
} gt_decision;

typedef struct gt_decisions {
    gt_decision *items;
    size_t count;
} gt_decisions;

/* One kernel on one architecture. */
typedef struct gt_target {
    const gt_description *kernel;
    gt_results group;
    gt_decisions shared;    /* the architecture's rows */
    gt_decisions *by_model; /* for each record of the group */
} gt_target;

typedef struct gt_selection {
    const gt_input_options *input;
    gt_loaded loaded;
    gt_target *targets; /* by kernel, then architecture */
    size_t target_count;
} gt_selection;

/* Loads, chooses and checks the results. Having no results is an error. */
bool gt_select(const gt_input_options *input, gt_selection *selection, gt_error *error);

/* The same, after loading. */
bool gt_select_loaded(const gt_input_options *input, gt_loaded loaded, gt_selection *selection,
                      gt_error *error);

/* Only chooses. */
gt_selection gt_select_from(const gt_input_options *input, gt_loaded loaded);

/* Warns of results that are stale or in doubt, and fails if the input is strict. */
bool gt_check_results(const gt_selection *selection, gt_error *error);

/* Fails if a header would have to hold a configuration that is known not to work. */
bool gt_check_choices(const gt_selection *selection, gt_error *error);

/* The decision for the same variant and rung, or NULL. */
const gt_decision *gt_decision_for(gt_decisions decisions, const gt_case *like);

bool gt_is_tuned(const gt_decision *decision);

/* A word for scripts, and a sentence for people. */
const char *gt_reason_name(const gt_decision *decision);
const char *gt_reason_text(gt_arena *arena, const gt_decision *decision);

#endif
