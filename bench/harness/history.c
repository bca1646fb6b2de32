#include "harness/history.h"
#include "core/choice.h"

static gt_incumbent choice_so_far(gt_results results, const gt_problem *problem)
{
    const char *variant = problem->variants[0];
    return (gt_incumbent){gt_results_with_case(results, variant, problem->rung) > 0,
                          gt_choose(results, variant, problem->rung, &problem->baseline).point};
}

void gt_look_back(const gt_store *store, gt_measurement *job)
{
    const gt_problem *problem = job->problem;
    const gt_results others = store->other_models;
    const bool narrowed = job->options->values.count > 0 || job->options->exhaustive;
    job->shortlist = narrowed ? (gt_shortlist){0} : gt_shortlist_for(store, problem);
    if (job->options->max_candidates > 0 && job->shortlist.count > job->options->max_candidates) {
        job->shortlist.count = job->options->max_candidates;
    }
    job->incumbent = choice_so_far(store->own, problem);
    if (job->incumbent.exists) { /* unless it was not a choice, or was made on other terms */
        const gt_record *own = store->own.records;
        job->incumbent.exists =
            own->cold == store->kernel->head.cold &&
            (!gt_record_case(own, problem->variants[0], problem->rung)->disturbed ||
             gt_point_compare(&job->incumbent.point, &problem->baseline) != 0);
    }
    if (gt_results_with_case(others, problem->variants[0], problem->rung) == 0) {
        return;
    }
    const bool had_say = job->incumbent.exists && !store->own.records->stale;
    gt_results all = {0};
    for (size_t i = 0; i < others.count + had_say; ++i) {
        GT_APPEND(store->arena, all.records, all.count,
                  i < others.count ? others.records[i] : *store->own.records);
    }
    gt_results_sort(&all);
    job->arch_incumbent = choice_so_far(all, problem);
    job->inherited = !had_say;
    if (!job->shortlist.repeats) {
        job->finalists = gt_finalists(store->arena, others, problem->variants[0], problem->rung,
                                      &job->finalist_count);
    }
}
