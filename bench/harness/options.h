/* What the user asks of a sweep. Zero means the default throughout, except for the device. */
#ifndef GT_HARNESS_OPTIONS_H
#define GT_HARNESS_OPTIONS_H

#include "harness/search.h"

#define GT_DEVICE_ALL (-3)

typedef struct gt_names {
    const char **items;
    size_t count;
} gt_names;

typedef struct gt_sweep_options {
    const char *results;
    int device; /* a GPU's number, GT_DEVICE_HOST, GT_DEVICE_BEST or GT_DEVICE_ALL */
    gt_names variants;
    gt_names size_classes;
    gt_names values; /* each "NAME=VALUE,VALUE", in place of the values that a parameter has */
    bool exhaustive;
    double budget_s;
    size_t max_candidates; /* per case */
    double timeout_s;
    uint32_t seed;
    bool sanitize;     /* each winner */
    bool accept_speed; /* of a device that is slower than at its last sweep */
    bool accept_noise; /* use every measurement, however busy the device is */
    bool plain_progress;
} gt_sweep_options;

/* Applies `values` to a plan. The kernel has every parameter that they name. */
bool gt_plan_override(gt_arena *arena, gt_plan *plan, gt_names values, gt_error *error);

/* A parameter's value, from the text of an option. */
bool gt_option_value(gt_arena *arena, const char *option, const gt_parameter *parameter,
                     const char *text, int64_t *value, gt_error *error);

/* How many of a listed space's candidates to try, time permitting, and whether to search. */
bool gt_candidate_limit(const gt_sweep_options *options, const gt_space *space,
                        gt_search_options *search, gt_error *error);

/* Whether the filters on variants and size classes let a problem through. */
bool gt_problem_is_wanted(const gt_problem *problem, const gt_sweep_options *options);

/* Leaves the kernels that the filters and `values` apply to. Fails, and lists what there is, if a
 * name matches nothing in any of them. */
bool gt_filter_kernels(gt_arena *arena, gt_descriptions *kernels, const gt_sweep_options *options,
                       gt_error *error);

/* Fails, and lists `known`, unless it holds all of `asked`. `kind` is as in "kernel". */
bool gt_check_names(gt_arena *arena, const char *kind, gt_names asked, gt_names known,
                    gt_error *error);

/* The position of `name`, or `names.count`. */
size_t gt_names_find(gt_names names, const char *name);

/* Appends the comma-separated items of `text`. */
void gt_names_split(gt_arena *arena, gt_names *names, const char *text);

#endif
