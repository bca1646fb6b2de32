#include "select/selection.h"
#include "core/bans.h"
#include "core/packing.h"

#include "formats/rocrand/import.h"

#include <stdlib.h>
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
    [GT_REASON_NO_DEFAULT] = {"no_default", "the fastest, as there is no default"},
    [GT_REASON_ENTRY_HOLDS] = {"entry_holds", "the header's entry: nothing beats it by 2%"},
    [GT_REASON_UNEVEN_ENTRY_HOLDS] = {"uneven_entry_holds",
                                      "the header's entry, which nothing beats by 2% overall, "
                                      "though it loses over 2% to the default on some case"},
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
    const char *fate = choice->reason >= GT_REASON_BEST_OVERALL
                           ? "the header's entry failed or was not measured"
                           : "the incumbent failed or lost to the default";
    return choice->dropped_incumbent ? gt_arena_printf(arena, "%s; %s", text, fate) : text;
}

bool gt_is_tuned(const gt_decision *decision)
{
    return gt_point_compare(&decision->choice.point, &decision->baseline) != 0;
}

const gt_decision *gt_decision_for(gt_decisions decisions, const gt_case *like)
{
    for (size_t i = 0; i < decisions.count; i++) {
        const gt_case *decided = decisions.items[i].measured;
        if (strcmp(decided->rung, like->rung) == 0 &&
            strcmp(decided->variant, like->variant) == 0) {
            return &decisions.items[i];
        }
    }
    return NULL;
}

typedef struct case_list {
    const gt_case **items;
    size_t count;
} case_list;

/* The cases of a group. Where two overlap, that of the earlier record is taken. */
static void add_cases(gt_results group, case_list *all)
{
    for (const gt_record *record = group.records; record < group.records + group.count; record++) {
        const size_t known = all->count;
        for (const gt_case *measured = record->cases; measured < record->cases + record->case_count;
             measured++) {
            size_t i = 0;
            while (i < known && !gt_cases_overlap(all->items[i], measured)) {
                i++;
            }
            if (i == known) {
                all->items[all->count++] = measured;
            }
        }
    }
}

static int in_declared_order(const void *left, const void *right, void *kernel)
{
    return gt_case_compare(kernel, *(const gt_case *const *)left, *(const gt_case *const *)right);
}

static case_list cases_of(gt_arena *arena, const gt_description *kernel, gt_results group,
                          gt_results current)
{
    size_t most = 0;
    for (size_t i = 0; i < group.count; i++) {
        most += group.records[i].case_count;
    }
    case_list all = {GT_NEW(arena, const gt_case *, most), 0};
    add_cases(current, &all);
    add_cases(group, &all);
    qsort_r((void *)all.items, all.count, sizeof(const gt_case *), in_declared_order,
            (void *)kernel);
    return all;
}

/* Older sources have a say only in the cases that the current one has not been measured in. */
static gt_results voters_of(gt_arena *arena, gt_results group, gt_results current,
                            const gt_case *measured)
{
    gt_results having = {0};
    if (gt_results_with_case(current, measured->variant, measured->rung) > 0) {
        return current;
    }
    for (size_t i = 0; i < group.count; i++) {
        if (gt_record_case(&group.records[i], measured->variant, measured->rung)) {
            GT_APPEND(arena, having.records, having.count, group.records[i]);
        }
    }
    return gt_results_current(arena, having);
}

/* Where the default is wrong, it must not serve the sizes that were not measured either. They take
 * the choice of one that was. */
static void cover_wrong_default(gt_arena *arena, gt_arena *scratch, const gt_description *kernel,
                                const gt_variant_default *variant, gt_decisions *decisions)
{
    gt_decision known = {0};
    for (size_t c = 0; c < 2 * kernel->class_count; c++) {
        const gt_declared_class *size = &kernel->classes[c % kernel->class_count];
        gt_case *unmeasured = GT_NEW(arena, gt_case, 1);
        *unmeasured = (gt_case){
            .variant = variant->name,
            .size_class = size->name,
            .rung = size->name,
            .range = {size->range.from, size->range.below ? size->range.below : GT_NO_END}};
        const gt_decision *decided = gt_decision_for(*decisions, unmeasured);
        if (decided) {
            known = *decided;
        } else if (known.measured) {
            known.measured = unmeasured;
            GT_APPEND(scratch, decisions->items, decisions->count, known);
        }
    }
}

static gt_decisions decide(gt_arena *arena, const gt_description *kernel, gt_results group)
{
    gt_arena scratch = {0};
    const gt_results current = gt_results_current(&scratch, group);
    const case_list all = cases_of(&scratch, kernel, group, current);
    gt_decisions decisions = {0};
    for (size_t i = 0; i < all.count; i++) {
        const gt_case *measured = all.items[i];
        const gt_variant_default *variant = gt_variant_named(kernel, measured->variant);
        const gt_point *baseline = &variant->baseline;
        const gt_choice choice = (variant->stand_in ? gt_choose_fastest : gt_choose)(
            voters_of(&scratch, group, current, measured), measured->variant, measured->rung,
            baseline);
        GT_APPEND(&scratch, decisions.items, decisions.count,
                  (gt_decision){measured, *baseline, choice, false});
    }
    for (size_t v = 0; v < kernel->variant_count; v++) {
        const gt_variant_default *variant = &kernel->variants[v];
        bool wrong = false;
        for (size_t i = 0; i < current.count; i++) {
            wrong |= gt_was_wrong(&current.records[i], variant->name, &variant->baseline);
        }
        if (wrong) {
            cover_wrong_default(arena, &scratch, kernel, variant, &decisions);
        }
    }
    gt_decision *kept = GT_NEW(arena, gt_decision, decisions.count);
    for (size_t i = 0; i < decisions.count; i++) {
        kept[i] = decisions.items[i];
    }
    gt_arena_free(&scratch);
    return (gt_decisions){kept, decisions.count};
}

static gt_incumbent entry_of(const char *text, const gt_description *kernel, const char *arch)
{
    json_auto_t *entries = text ? json_loads(text, 0, NULL) : NULL;
    const json_t *config = json_object_get(json_object_get(entries, kernel->head.kernel), arch);
    gt_incumbent entry = {config != NULL, kernel->variants->baseline};
    for (size_t i = 0; i < kernel->head.parameter_count; i++) {
        const json_t *value = json_object_get(config, kernel->head.parameters[i].name);
        entry.point.values[i] = value ? json_integer_value(value) : entry.point.values[i];
    }
    return entry;
}

/* rocRAND's headers have no rows for models, so each model's are its architecture's choice. */
static void decide_overall(const gt_input_options *input, gt_target *target)
{
    gt_arena *arena = input->arena;
    const gt_description *kernel = target->kernel;
    const gt_results group = target->group;
    const gt_incumbent entry = entry_of(input->entries, kernel, group.records->arch);
    gt_decision decision = {.baseline = kernel->variants->baseline};
    decision.choice = gt_choose_overall(group, &decision.baseline, entry);
    for (size_t m = 0; m < group.count; m++) {
        for (size_t i = 0; i < group.records[m].case_count; i++) {
            decision.measured = &group.records[m].cases[i];
            GT_APPEND(arena, target->by_model[m].items, target->by_model[m].count, decision);
            if (!gt_decision_for(target->shared, decision.measured)) {
                GT_APPEND(arena, target->shared.items, target->shared.count, decision);
            }
        }
    }
    if (decision.choice.dropped_incumbent) {
        gt_notice("warning: %s on %s: the header's entry, %s, failed or was not measured on every "
                  "case, and %s replaces it with no gain shown",
                  kernel->head.kernel, group.records->arch,
                  gt_point_text(arena, &kernel->head, &entry.point),
                  gt_point_text(arena, &kernel->head, &decision.choice.point));
    }
}

static void mark_differences(gt_decisions own, gt_decisions shared)
{
    for (gt_decision *decision = own.items; decision < own.items + own.count; decision++) {
        const gt_decision *common = gt_decision_for(shared, decision->measured);
        const gt_size_range range = decision->measured->range;
        decision->differs = !common || common->measured->range.from != range.from ||
                            common->measured->range.below != range.below ||
                            gt_point_compare(&common->choice.point, &decision->choice.point) != 0;
    }
}

/* Once per target, since an edit to a default touches all its cases. */
static void warn_of_choices(gt_arena *arena, const gt_target *target)
{
    const gt_record *newest = target->group.records;
    for (size_t i = 0; i < target->shared.count; i++) {
        const gt_choice *choice = &target->shared.items[i].choice;
        if (choice->reason == GT_REASON_DEFAULT_FAILED ||
            choice->reason == GT_REASON_DEFAULT_UNMEASURED ||
            choice->reason == GT_REASON_NOTHING_WORKS ||
            choice->reason == GT_REASON_UNEVEN_ENTRY_HOLDS ||
            choice->reason == GT_REASON_BEST_WITHOUT_DEFAULT) {
            gt_notice("warning: %s on %s%s: %s", newest->kernel, newest->arch,
                      target->kernel->layout == GT_LAYOUT_ROCRAND ? ""
                                                                  : ", in one or more cases, uses",
                      gt_reason_text(arena, choice));
            return;
        }
    }
}

static gt_target target_of(const gt_input_options *input, const gt_description *kernel,
                           gt_results group)
{
    gt_arena *arena = input->arena;
    gt_target target = {kernel, group, {0}, GT_NEW(arena, gt_decisions, group.count)};
    if (kernel->layout == GT_LAYOUT_ROCRAND) {
        decide_overall(input, &target);
        warn_of_choices(arena, &target);
        return target;
    }
    target.shared = decide(arena, kernel, group);
    target.by_model[0] = target.shared;
    for (size_t i = 0; group.count > 1 && i < group.count; i++) {
        target.by_model[i] = decide(arena, kernel, (gt_results){&group.records[i], 1});
        mark_differences(target.by_model[i], target.shared);
    }
    warn_of_choices(arena, &target);
    return target;
}

static bool is_about(const gt_decision *decision, const gt_row *row)
{
    return decision && (gt_point_compare(&row->point, &decision->baseline) == 0 ||
                        gt_point_compare(&row->point, &decision->choice.point) == 0);
}

static void drop_unchosen_rows(gt_record *record, gt_decisions own, gt_decisions shared)
{
    for (gt_case *measured = record->cases; measured < record->cases + record->case_count;
         measured++) {
        const gt_decision *for_model = gt_decision_for(own, measured);
        const gt_decision *for_arch = gt_decision_for(shared, measured);
        size_t kept = 0;
        for (size_t i = 0; i < measured->row_count; i++) {
            if (is_about(for_model, &measured->rows[i]) || is_about(for_arch, &measured->rows[i])) {
                measured->rows[kept++] = measured->rows[i];
            }
        }
        measured->row_count = kept;
    }
    /* This gives back the room of the others. */
    gt_pack_rows(record);
    gt_unpack_rows(record);
}

gt_selection gt_select_from(const gt_input_options *input, gt_loaded loaded)
{
    gt_selection selection = {.input = input, .loaded = loaded};
    for (size_t first = 0; first < loaded.results.count;) {
        const gt_results group = gt_results_group_at(&loaded.results, first);
        const gt_description *kernel = gt_description_named(loaded.kernels, group.records->kernel);
        for (size_t i = 0; i < group.count; i++) {
            gt_unpack_rows(&group.records[i]);
        }
        const gt_target target = target_of(input, kernel, group);
        for (size_t i = 0; !input->every_row && i < group.count; i++) {
            drop_unchosen_rows(&group.records[i], target.by_model[i], target.shared);
        }
        GT_APPEND(input->arena, selection.targets, selection.target_count, target);
        first += group.count;
    }
    return selection;
}

bool gt_check_staleness(const gt_selection *selection, gt_error *error)
{
    const gt_results results = selection->loaded.results;
    size_t stale = 0;
    for (const gt_record *record = results.records; record < results.records + results.count;
         record++) {
        if (record->stale) {
            gt_notice("warning: %s is stale: %s%s has changed since it was swept", record->path,
                      record->changed ? "" : "the source or description of ",
                      record->changed ? record->changed : record->kernel);
            stale++;
        }
    }
    return !stale || !selection->input->strict ||
           GT_FAIL(error, GT_EXIT_CHECK, "--strict: stale results files: %zu; sweep those again",
                   stale);
}

static const gt_case *case_where_nothing_works(gt_decisions decisions)
{
    for (size_t i = 0; i < decisions.count; i++) {
        if (decisions.items[i].choice.reason == GT_REASON_NOTHING_WORKS) {
            return decisions.items[i].measured;
        }
    }
    return NULL;
}

static bool defaults_are_right(const gt_target *target, gt_error *error)
{
    for (size_t i = 0; i < target->group.count; i++) {
        const gt_decisions decisions = target->by_model[i];
        for (const gt_decision *each = decisions.items; each < decisions.items + decisions.count;
             each++) {
            const gt_row *row = gt_case_row(each->measured, &each->baseline);
            if (gt_was_caught(row)) {
                return GT_FAIL(error, GT_EXIT_CHECK,
                               "--strict: %s: the default is wrong for %s %s: %s",
                               target->group.records[i].path, each->measured->variant,
                               each->measured->rung, row->detail ? row->detail : "");
            }
        }
    }
    return true;
}

bool gt_check_choices(const gt_selection *selection, gt_error *error)
{
    for (size_t t = 0; t < selection->target_count; t++) {
        const gt_target *target = &selection->targets[t];
        const gt_case *hopeless = case_where_nothing_works(target->shared);
        for (size_t i = 0; !hopeless && i < target->group.count; i++) {
            hopeless = case_where_nothing_works(target->by_model[i]);
        }
        if (hopeless && target->kernel->layout != GT_LAYOUT_ROCRAND) {
            return GT_FAIL(error, GT_EXIT_CHECK,
                           "%s %s %s: neither the default nor any other configuration works on "
                           "every measured model of %s, so no header is written; mend the kernel "
                           "and sweep those again, or remove their results",
                           target->kernel->head.kernel, hopeless->variant, hopeless->rung,
                           target->group.records->arch);
        }
        if (selection->input->strict && !defaults_are_right(target, error)) {
            return false;
        }
    }
    return true;
}

bool gt_select(const gt_input_options *input, gt_selection *selection, gt_error *error)
{
    gt_loaded loaded;
    return gt_load(input, &loaded, error) && gt_select_loaded(input, loaded, selection, error);
}

bool gt_select_loaded(const gt_input_options *input, gt_loaded loaded, gt_selection *selection,
                      gt_error *error)
{
    *selection = gt_select_from(input, loaded);
    return (loaded.results.count ||
            GT_FAIL(error, GT_EXIT_INPUT, "%s: there are no results; `gridtune sweep` makes them",
                    input->results.count ? input->results.items[0] : GT_DEFAULT_RESULTS)) &&
           gt_check_staleness(selection, error);
}
