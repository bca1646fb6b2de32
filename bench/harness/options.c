#include "harness/options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A larger space is searched, unless the user says otherwise. */
#define MAX_TRIED_WHOLE 4096

size_t gt_names_find(gt_names names, const char *name)
{
    size_t position = 0;
    while (position < names.count && strcmp(names.items[position], name) != 0) {
        ++position;
    }
    return position;
}

static bool contains(gt_names names, const char *name)
{
    return gt_names_find(names, name) < names.count;
}

static void add_once(gt_arena *arena, gt_names *names, const char *name)
{
    if (!contains(*names, name)) {
        GT_APPEND(arena, names->items, names->count, name);
    }
}

void gt_names_split(gt_arena *arena, gt_names *names, const char *text)
{
    for (char *rest = gt_arena_copy(arena, text); rest;) {
        add_once(arena, names, strsep(&rest, ","));
    }
}

bool gt_check_names(gt_arena *arena, const char *kind, gt_names asked, gt_names known,
                    gt_error *error)
{
    for (size_t i = 0; i < asked.count; ++i) {
        if (!contains(known, asked.items[i])) {
            const char *list = "";
            for (size_t k = 0; k < known.count; ++k) {
                list = gt_arena_printf(arena, "%s%s%s", list, k > 0 ? ", " : "", known.items[k]);
            }
            return GT_FAIL(error, GT_EXIT_INPUT, "there is no %s '%s'; choose from %s", kind,
                           asked.items[i], list);
        }
    }
    return true;
}

bool gt_option_value(gt_arena *arena, const char *option, const gt_parameter *parameter,
                     const char *text, int64_t *value, gt_error *error)
{
    if (parameter->word_count > 0) {
        *value = gt_word_index(parameter, text);
        return gt_check_names(arena, gt_arena_printf(arena, "%s called", parameter->name),
                              (gt_names){&text, 1},
                              (gt_names){parameter->words, parameter->word_count}, error);
    }
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return (!errno && !*end && end != text) ||
           GT_FAIL(error, GT_EXIT_INPUT, "%s %s: '%s' is not an integer", option, parameter->name,
                   text);
}

static bool read_axis(gt_arena *arena, const gt_parameter *parameter, const char *text,
                      gt_axis *axis, gt_error *error)
{
    gt_names items = {0};
    gt_names_split(arena, &items, text);
    int64_t *values = GT_NEW(arena, int64_t, items.count);
    for (size_t i = 0; i < items.count; ++i) {
        if (!gt_option_value(arena, "--values", parameter, items.items[i], &values[i], error)) {
            return false;
        }
    }
    *axis = (gt_axis){values, items.count, true};
    return true;
}

static gt_names parameters_of(gt_arena *arena, const gt_record *head)
{
    gt_names names = {0};
    for (size_t i = 0; i < head->parameter_count; ++i) {
        GT_APPEND(arena, names.items, names.count, head->parameters[i].name);
    }
    return names;
}

bool gt_plan_override(gt_arena *arena, gt_plan *plan, gt_names values, gt_error *error)
{
    for (size_t i = 0; i < values.count; ++i) {
        plan->extra_count = 0;
        char *list = gt_arena_copy(arena, values.items[i]);
        const size_t index = gt_names_find(parameters_of(arena, &plan->record), strsep(&list, "="));
        if (!read_axis(arena, &plan->record.parameters[index], list, &plan->axes[index], error)) {
            return false;
        }
    }
    return true;
}

bool gt_candidate_limit(const gt_sweep_options *options, const gt_space *space,
                        gt_search_options *search, gt_error *error)
{
    const size_t size = space->complete ? space->candidates.count : SIZE_MAX;
    const bool limited = options->max_candidates > 0 || options->budget_s > 0;
    const bool may_settle = size > MAX_TRIED_WHOLE && !limited && !options->exhaustive;
    const size_t most = may_settle ? MAX_TRIED_WHOLE : GT_MAX_TRIED;
    const size_t asked = options->max_candidates > 0 && options->max_candidates < most
                             ? options->max_candidates
                             : most;
    *search = (gt_search_options){.limit = asked < size ? asked : size,
                                  .guided = asked < size || options->budget_s > 0,
                                  .may_settle = may_settle};
    return size <= GT_MAX_TRIED || !options->exhaustive ||
           GT_FAIL(error, GT_EXIT_INPUT,
                   "there are too many candidates for --exhaustive; narrow them with --values");
}

bool gt_problem_is_wanted(const gt_problem *problem, const gt_sweep_options *options)
{
    bool wanted = options->variants.count == 0;
    for (size_t i = 0; i < problem->variant_count; ++i) {
        wanted |= contains(options->variants, problem->variants[i]);
    }
    return wanted && (options->size_classes.count == 0 ||
                      contains(options->size_classes, problem->size_class));
}

/* Adds what a kernel has to what all have, and returns how many of the names asked for it has. */
static size_t offer(gt_arena *arena, gt_names own, gt_names asked, gt_names *all)
{
    size_t matches = 0;
    for (size_t i = 0; i < own.count; ++i) {
        add_once(arena, all, own.items[i]);
        matches += contains(asked, own.items[i]);
    }
    return matches;
}

bool gt_filter_kernels(gt_arena *arena, gt_descriptions *kernels, const gt_sweep_options *options,
                       gt_error *error)
{
    gt_names named = {0};
    for (size_t i = 0; i < options->values.count; ++i) {
        char *list = gt_arena_copy(arena, options->values.items[i]);
        add_once(arena, &named, strsep(&list, "="));
        if (!list) {
            return GT_FAIL(error, GT_EXIT_INPUT,
                           "--values takes NAME=LIST, as in block_size=128,256, not '%s'",
                           options->values.items[i]);
        }
    }
    gt_names variants = {0};
    gt_names classes = {0};
    gt_names parameters = {0};
    size_t kept = 0;
    for (size_t i = 0; i < kernels->count; ++i) {
        gt_description *kernel = kernels->items[i];
        gt_names own_variants = {0};
        gt_names own_classes = {0};
        for (size_t v = 0; v < kernel->variant_count; ++v) {
            GT_APPEND(arena, own_variants.items, own_variants.count, kernel->variants[v].name);
        }
        for (size_t c = 0; c < kernel->class_count; ++c) {
            GT_APPEND(arena, own_classes.items, own_classes.count, kernel->classes[c].name);
        }
        bool applies =
            offer(arena, parameters_of(arena, &kernel->head), named, &parameters) == named.count;
        applies &= offer(arena, own_variants, options->variants, &variants) > 0 ||
                   options->variants.count == 0;
        applies &= offer(arena, own_classes, options->size_classes, &classes) > 0 ||
                   options->size_classes.count == 0;
        if (applies) {
            kernels->items[kept++] = kernel;
        }
    }
    kernels->count = kept;
    return gt_check_names(arena, "variant", options->variants, variants, error) &&
           gt_check_names(arena, "size class", options->size_classes, classes, error) &&
           gt_check_names(arena, "parameter", named, parameters, error) &&
           (kept > 0 || GT_FAIL(error, GT_EXIT_INPUT,
                                "no kernel has that variant, size class and parameters together"));
}
