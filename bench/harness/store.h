/* A sweep's dealings with the results folder: what earlier sweeps left, and saving without loss. */
#ifndef GT_HARNESS_STORE_H
#define GT_HARNESS_STORE_H

#include "core/results.h"
#include "harness/runner.h"

/* A file that exists while a sweep is unfinished. Running the same sweep again finds it, takes its
 * id, and passes over the cases that carry that id. */
typedef struct gt_journal {
    const char *path;
    const char *id;
} gt_journal;

/* `description` tells this sweep from others into the same folder. */
bool gt_journal_open(gt_arena *arena, const char *folder, const char *description,
                     gt_journal *journal, gt_error *error);
void gt_journal_finish(const gt_journal *journal);

/* One kernel on one device model. Its records are all in the terms of today's description. */
typedef struct gt_store {
    gt_arena *arena;
    const char *folder;
    const gt_description *kernel;
    const gt_plan *plan;
    const char *path;
    const char *draft_path;  /* holds new cases until they are enough to replace stale ones */
    gt_results own;          /* this model's record from before the sweep, if it had one */
    gt_results other_models; /* of this architecture, that are not stale */
    gt_results group;        /* every model's record from before the sweep */
    gt_results unchecked;    /* this model's, if it is stale or imported */
    gt_record kept;          /* the earlier cases that are of today's source */
    gt_record added;         /* by this sweep; it also has all the bans that are in force */
    bool has_new_bans;
    bool stale;   /* the file at `path` has cases that must be measured before it is replaced */
    bool refuted; /* a choice made from `unchecked` fails today, so that is not worth keeping */
} gt_store;

/* Fails if the folder holds the results of another kernel of the same name. */
bool gt_store_open(gt_arena *arena, const char *folder, const gt_description *kernel,
                   const gt_plan *plan, gt_store *store, gt_error *error);

/* What this sweep measured, or else an earlier one of today's source; or NULL. */
const gt_case *gt_store_find(const gt_store *store, const gt_problem *problem);

/* Whether `unchecked` has a case that only this problem can replace. */
bool gt_store_awaits(const gt_store *store, const gt_problem *problem);

/* Adds the case once for each of the problem's variants, in place of any that was added before. */
void gt_store_add(gt_store *store, const gt_problem *problem, gt_case measured);

/* Takes back what was added for a problem. A copy that was saved stays until it is replaced. */
void gt_store_withdraw(gt_store *store, const gt_problem *problem);

/* Bans the rows that were caught, whether or not the case is added, and sets `refuted`. */
void gt_store_ban(gt_store *store, const gt_problem *problem, gt_case measured);

/* What there is to choose from by now: this model's record, and then the other models'. */
gt_results gt_store_results(gt_store *store, gt_arena *arena);

/* Merges the added cases with whatever the folder holds by now. */
bool gt_store_save(gt_store *store, gt_error *error);

/* After the last save. `disturbed` is by problem; see postponed.h. */
bool gt_store_postpone(gt_store *store, const bool *disturbed, gt_error *error);

static inline bool gt_store_has_news(const gt_store *store)
{
    return store->added.case_count > 0 || store->has_new_bans || store->refuted;
}

#endif
