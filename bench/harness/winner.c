#include "harness/winner.h"
#include "core/choice.h"
#include "harness/sanitize.h"
#include "harness/system.h"

/* The most time for one winner's checks. */
#define ALLOWANCE_S 20.0
#define BUILT_IN_ALLOWANCE_S 0.002
#define RUNNERS_UP 4

gt_point gt_winner_of(const gt_case *measured)
{
    gt_case alone = *measured;
    alone.variant = "";
    gt_record record = {.date = "", .cases = &alone, .case_count = 1};
    return gt_choose((gt_results){&record, 1}, "", alone.rung, &alone.baseline).point;
}

void gt_entrant_judge(gt_arena *arena, gt_entrant *entrant, const gt_verdict *verdict)
{
    if (verdict->outcome != GT_OUTCOME_OK && entrant->row.outcome == GT_OUTCOME_OK) {
        entrant->row.outcome = verdict->outcome;
        entrant->row.detail = gt_arena_copy(arena, verdict->detail);
    }
}

bool gt_check_as_winner(const gt_measurement *job, gt_arena *arena, gt_entrant *entrant,
                        gt_error *error)
{
    const gt_description *kernel = job->worker->kernels.items[job->kernel];
    gt_mailbox *mailbox = job->worker->mailbox;
    gt_trial trial = {.point = entrant->row.point};
    if (entrant->row.outcome != GT_OUTCOME_OK || entrant->checked_as_winner) {
        return true;
    }
    entrant->checked_as_winner = true;
    mailbox->allowance_s = kernel->runner->built_in ? BUILT_IN_ALLOWANCE_S : ALLOWANCE_S;
    const bool checked = gt_worker_run(job->worker, GT_TASK_CHECK_WINNER, 0, 0, &trial, 1, error) &&
                         (!job->options->sanitize || trial.verdict.outcome != GT_OUTCOME_OK ||
                          gt_sanitize(kernel, mailbox, job->problem->id, &trial, error));
    gt_entrant_judge(arena, entrant, &trial.verdict);
    return checked;
}

bool gt_check_runners_up(const gt_measurement *job, gt_arena *arena, gt_race *race, gt_error *error)
{
    for (size_t passed = 0; passed < RUNNERS_UP && gt_now_s() < job->progress->deadline_s;) {
        gt_entrant *next = NULL;
        for (gt_entrant *each = race->entrants; each < race->entrants + race->count; ++each) {
            if (each->row.outcome == GT_OUTCOME_OK && !each->checked_as_winner &&
                (!next || each->row.timing.median_us < next->row.timing.median_us)) {
                next = each;
            }
        }
        if (!next) {
            break;
        }
        if (!gt_check_as_winner(job, arena, next, error)) {
            return false;
        }
        passed += next->row.outcome == GT_OUTCOME_OK;
    }
    return true;
}
