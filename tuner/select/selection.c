#include "select/selection.h"

#include <string.h>

static const char *const reasons[][2] = {
    [GT_REASON_FASTER] = {"faster", "a confirmed gain over the default"},
    [GT_REASON_REPLACES_INCUMBENT] = {"replaces_incumbent", "a confirmed gain over the incumbent"},
    [GT_REASON_INCUMBENT_HOLDS] = {"incumbent_holds",
                                   "the incumbent: nothing beats it by a confirmed 2% and 0.5 us"},
    [GT_REASON_DEFAULT_HOLDS] = {"default_holds",
                                 "the default: nothing beats it by a confirmed 2% and 0.5 us"},
    [GT_REASON_DEFAULT_FAILED] = {"default_failed", "the best that works, as the default failed"},
    [GT_REASON_DEFAULT_UNMEASURED] = {"default_unmeasured",
                                      "the default, which was not measured; sweep again"},
    [GT_REASON_NOTHING_WORKS] = {"nothing_works", "the default, as no configuration qualifies"},
    [GT_REASON_BEST_OVERALL] = {"best_overall",
                                "the best geometric mean that loses at most 2% on any case"},
    [GT_REASON_BEST_WITHOUT_DEFAULT] = {"best_without_default",
                                        "the default config was not measured, so scores are "
                                        "relative to the best throughput per case"},
    [GT_REASON_DEFAULT_BEST_OVERALL] = {
        "default_best_overall",
        "the default: nothing is faster without losing over 2% on some case"}};

const char *gt_reason_name(gt_reason reason)
{
    return reasons[reason][0];
}

const char *gt_reason_text(gt_arena *arena, const gt_choice *choice)
{
    const char *text = reasons[choice->reason][1];
    return choice->dropped_incumbent
               ? gt_arena_printf(arena, "%s; the incumbent failed or lost to the default", text)
               : text;
}

bool gt_is_tuned(const gt_decision *decision)
{
    return gt_point_compare(&decision->choice.point, &decision->baseline) != 0;
}

const gt_decision *gt_target_decision(const gt_target *target, const gt_case *measured)
{
    for (size_t i = 0; i < target->decision_count; i++) {
        const gt_case *decided = target->decisions[i].measured;
        if (strcmp(decided->variant, measured->variant) == 0 &&
            strcmp(decided->size_class, measured->size_class) == 0) {
            return &target->decisions[i];
        }
    }
    return NULL;
}

/* The newest record, with the cases that only older ones have added to its own. */
static bool merge_cases(gt_arena *arena, gt_results group, gt_record *merged, gt_error *error)
{
    const gt_record *newest = group.records;
    *merged = (gt_record){0};
    for (gt_record *record = group.records; record < group.records + group.count; record++) {
        if (record->origin != newest->origin || !gt_record_adopt_parameters(record, newest)) {
            return GT_FAIL(error, GT_EXIT_INPUT,
                           "%s: %s has other parameters here than in the newer %s; sweep that "
                           "model again, or remove the file",
                           record->path, record->kernel, newest->path);
        }
        for (size_t i = 0; i < record->case_count; i++) {
            const gt_case *measured = &record->cases[i];
            if (!gt_record_case(merged, measured->variant, measured->size_class)) {
                GT_APPEND(arena, merged->cases, merged->case_count, *measured);
            }
        }
        if (merged->case_count > GT_MAX_CASES) {
            return GT_FAIL(error, GT_EXIT_INPUT, "%s: %s has too many cases on %s: the limit is %d",
                           record->path, record->kernel, record->arch, GT_MAX_CASES);
        }
    }
    if (newest->origin == GT_ORIGIN_LIBRARY) {
        gt_sort_generator_cases(merged->cases, merged->case_count);
    }
    return true;
}

/* Once per target, since an edit to a default touches all its cases. */
static void warn_of_choices(gt_arena *arena, const gt_target *target)
{
    const gt_record *newest = target->group.records;
    for (size_t i = 0; i < target->decision_count; i++) {
        const gt_choice *choice = &target->decisions[i].choice;
        if (choice->reason == GT_REASON_DEFAULT_FAILED ||
            choice->reason == GT_REASON_DEFAULT_UNMEASURED ||
            choice->reason == GT_REASON_NOTHING_WORKS ||
            choice->reason == GT_REASON_BEST_WITHOUT_DEFAULT) {
            gt_notice("warning: %s on %s%s: %s", newest->kernel, newest->arch,
                      newest->origin == GT_ORIGIN_ROCRAND ? "" : ", in one or more cases, uses",
                      gt_reason_text(arena, choice));
            return;
        }
    }
}

static bool decide(const gt_selection *selection, gt_target *target, gt_error *error)
{
    gt_arena *arena = selection->input->arena;
    const gt_record *newest = target->group.records;
    const gt_point *baseline = gt_defaults_find(&selection->defaults, newest->kernel);
    gt_record merged;
    if (!baseline && newest->origin != GT_ORIGIN_MANIFEST) {
        return GT_FAIL(error, GT_EXIT_INPUT, "%s: the generator %s has no entry in %s",
                       newest->path, newest->kernel, selection->defaults.path);
    }
    if (!merge_cases(arena, target->group, &merged, error)) {
        return false;
    }
    const gt_choice overall =
        selection->rocrand ? gt_choose_overall(newest, baseline) : (gt_choice){0};
    target->decision_count = merged.case_count;
    target->decisions = GT_NEW(arena, gt_decision, merged.case_count);
    for (size_t i = 0; i < merged.case_count; i++) {
        const gt_case *measured = &merged.cases[i];
        gt_decision *decision = &target->decisions[i];
        decision->measured = measured;
        decision->baseline = newest->origin == GT_ORIGIN_MANIFEST ? measured->baseline : *baseline;
        decision->choice = selection->rocrand
                               ? overall
                               : gt_choose(target->group, measured->variant, measured->size_class,
                                           &decision->baseline);
        size_t parameter = 0;
        const char *fault =
            newest->origin == GT_ORIGIN_LIBRARY
                ? gt_generator_point_fault(newest->kernel, &decision->choice.point, &parameter)
                : NULL;
        if (fault) {
            return GT_FAIL(error, GT_EXIT_INPUT, "%s: %s %s: the row %s cannot have run: %s",
                           newest->path, measured->variant, measured->size_class,
                           gt_point_text(arena, newest, &decision->choice.point), fault);
        }
    }
    warn_of_choices(arena, target);
    return true;
}

bool gt_select_from(const gt_input_options *input, gt_results results, gt_origin origin,
                    gt_selection *selection, gt_error *error)
{
    *selection = (gt_selection){.input = input,
                                .rocrand = !results.count && origin == GT_ORIGIN_ROCRAND,
                                .library = !results.count && origin == GT_ORIGIN_LIBRARY};
    for (size_t i = 0; i < results.count; i++) {
        selection->rocrand |= results.records[i].origin == GT_ORIGIN_ROCRAND;
        selection->library |= results.records[i].origin == GT_ORIGIN_LIBRARY;
    }
    if ((selection->rocrand || selection->library) &&
        !gt_defaults_read(input->arena, input->defaults_path,
                          selection->rocrand ? GT_ORIGIN_ROCRAND : GT_ORIGIN_LIBRARY,
                          &selection->defaults, error)) {
        return false;
    }
    for (size_t first = 0; first < results.count;) {
        gt_target target = {.group = gt_results_group_at(&results, first)};
        if (!decide(selection, &target, error)) {
            return false;
        }
        GT_APPEND(input->arena, selection->targets, selection->target_count, target);
        first += target.group.count;
    }
    return true;
}

bool gt_check_staleness(const gt_selection *selection, gt_error *error)
{
    size_t stale = 0;
    for (size_t t = 0; t < selection->target_count; t++) {
        const gt_results *group = &selection->targets[t].group;
        for (const gt_record *record = group->records; record < group->records + group->count;
             record++) {
            if (gt_is_stale(selection->input, record)) {
                gt_notice("warning: %s is stale: the source of %s has changed since it was swept",
                          record->path, record->kernel);
                stale++;
            }
        }
    }
    return !stale || !selection->input->strict ||
           GT_FAIL(error, GT_EXIT_CHECK, "--strict: stale results files: %zu; sweep those again",
                   stale);
}

bool gt_select(const gt_input_options *input, gt_selection *selection, gt_error *error)
{
    gt_results results;
    return gt_load_results(input, &results, error) &&
           (results.count ||
            GT_FAIL(error, GT_EXIT_INPUT, "%s: there are no results; `gridtune sweep` makes them",
                    input->results.count ? input->results.items[0] : GT_DEFAULT_RESULTS)) &&
           gt_select_from(input, results, GT_ORIGIN_LIBRARY, selection, error) &&
           gt_check_staleness(selection, error);
}
