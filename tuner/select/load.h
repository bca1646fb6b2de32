/* Reads results in any format, and checks what their own format cannot. */
#ifndef GT_SELECT_LOAD_H
#define GT_SELECT_LOAD_H

#include "runners/manifest/manifest.h"

#define GT_DEFAULT_RESULTS "bench/results"

typedef struct gt_input_options {
    gt_arena *arena;
    gt_paths results;          /* none means GT_DEFAULT_RESULTS, which need not exist */
    const char *defaults_path; /* for gt_defaults_read */
    const char *arch;
    gt_manifest **manifests; /* if there are any, other kernels are left out */
    size_t manifest_count;
    bool strict; /* stale results fail a check */
} gt_input_options;

/* The records are sorted, and either all rocRAND's or all ours. There may be none. */
bool gt_load_results(const gt_input_options *input, gt_results *results, gt_error *error);

/* Into the order of the library's outputs and size classes. */
void gt_sort_generator_cases(gt_case *cases, size_t count);

/* NULL if none of the input's has this name. */
const gt_manifest *gt_input_manifest(const gt_input_options *input, const char *kernel);

/* The hash of the kernel's source as it is now, or NULL if that is not at hand. */
const char *gt_current_hash(const gt_input_options *input, const gt_record *record);

/* Whether the kernel's source has changed since. False if its source is not at hand. */
bool gt_is_stale(const gt_input_options *input, const gt_record *record);

#endif
