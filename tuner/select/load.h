/* Reads results in any format, and finds the description of each kernel. */
#ifndef GT_SELECT_LOAD_H
#define GT_SELECT_LOAD_H

#include "core/description.h"

#define GT_DEFAULT_RESULTS "bench/results"

typedef struct gt_input_options {
    gt_arena *arena;
    gt_paths results;          /* none means GT_DEFAULT_RESULTS, which need not exist */
    const char *defaults_path; /* for gt_defaults_read */
    const char *arch;
    gt_descriptions manifests; /* if there are any, other kernels are left out */
    const char *entries;       /* of rocRAND's headers: JSON, by generator and architecture */
    bool strict;               /* stale results fail a check */
    bool every_row; /* a selection keeps them all, not only its choices' and the defaults' */
} gt_input_options;

/* Every record is of one of the kernels, and has been brought into line with it. */
typedef struct gt_loaded {
    gt_descriptions kernels; /* measured or not */
    gt_results results;      /* sorted, with one for each kernel and device; may be packed */
    bool rocrand;            /* all are rocRAND's; otherwise none is */
} gt_loaded;

/* There may be no results. Their rows may be packed; see packing.h. */
bool gt_read_results(const gt_input_options *input, gt_results *results, gt_error *error);

/* Says what it drops from the results. With none, `rocrand` says whose kernels to describe. */
bool gt_describe_results(const gt_input_options *input, gt_results results, bool rocrand,
                         gt_loaded *loaded, gt_error *error);

/* Both steps. */
bool gt_load(const gt_input_options *input, gt_loaded *loaded, gt_error *error);

#endif
