/* All that is known of a kernel before it is measured. The sweep, the selector and the renderer see
 * nothing else of it, whether it is built in, has a manifest, or came from another tuner's files.
 */
#ifndef GT_CORE_DESCRIPTION_H
#define GT_CORE_DESCRIPTION_H

#include "core/results.h"
#include "core/sources.h"

typedef struct gt_variant_default {
    const char *name;
    gt_point baseline;
    bool stand_in; /* none was given, so this is what suits the measured devices best */
} gt_variant_default;

typedef struct gt_declared_class {
    const char *name;
    gt_size_range range; /* zeroed if it follows from the sizes of the classes around it */
} gt_declared_class;

/* The header that its choices go into. */
typedef enum gt_layout {
    GT_LAYOUT_SELECTOR, /* a table of gt_selector_row */
    GT_LAYOUT_MACROS,   /* a macro for each parameter, and a list of configurations */
    GT_LAYOUT_ROCRAND   /* rocRAND's, with one configuration for all of an architecture's cases */
} gt_layout;

typedef struct gt_description gt_description;

/* Why a point may not serve a case on the record's device, or NULL. */
typedef const char *gt_objection(const gt_description *description, const gt_record *record,
                                 const gt_case *measured, const gt_point *point);

struct gt_description {
    /* What its results start with: the kernel's name, origin, parameters, unit of work and the hash
     * of the description. The origin is "library", "manifest" or "rocrand". */
    gt_record head;
    const char *path; /* the full path of its manifest, or NULL if it has none of the user's */
    gt_layout layout;
    gt_variant_default *variants;
    size_t variant_count;
    /* Optional, by variant: a hash of all in the description that can make a result right or wrong.
     */
    const char **bases;
    gt_declared_class *classes;
    size_t class_count;
    gt_source_tree *tree;     /* NULL if its source is not at hand */
    gt_objection *objection;  /* optional */
    struct gt_runner *runner; /* NULL if it cannot be measured here */
    void *context;            /* of whoever made the description */
};

typedef struct gt_descriptions {
    gt_description **items;
    size_t count;
} gt_descriptions;

void gt_descriptions_add(gt_arena *arena, gt_descriptions *all, gt_description *description);

/* NULL if there is none. */
gt_description *gt_description_named(gt_descriptions all, const char *name);
const gt_variant_default *gt_variant_named(const gt_description *description, const char *name);

/* For a kernel of which only results are at hand, all for that kernel. The newest have the say,
 * and a sweep's before an import. */
gt_description *gt_describe_from_results(gt_arena *arena, gt_results results);

/* Shares all sizes out among rungs, in any order: each gets those that are nearer to it, by ratio,
 * than to another. Of equal rungs the first gets them, and the others an empty range. */
void gt_share_out_sizes(const uint64_t *rungs, size_t count, gt_size_range *ranges);

/* By variant and size class, as they are declared, and then by size. */
int gt_case_compare(const gt_description *description, const gt_case *a, const gt_case *b);
void gt_sort_cases(const gt_description *description, gt_record *record);

/* What gt_conform found. */
typedef struct gt_conformity {
    gt_source_check sources;
    gt_paths dropped; /* sentences, each of which says what was dropped and why */
} gt_conformity;

/* Restates a record in the description's terms, so that no choice made from it can go against the
 * description. It drops the cases and rows that are no longer allowed, gives a new parameter its
 * default, spreads a wrong result to every size, orders the cases, lifts the bans whose basis or
 * sources have changed, and decides whether the record is stale. */
gt_conformity gt_conform(gt_arena *arena, const gt_description *description, gt_record *record);

#endif
