/* Turns JSON as people and benchmarks write it into the strict JSON that jansson reads. */
#ifndef GT_CORE_JSON_RELAXED_H
#define GT_CORE_JSON_RELAXED_H

#include "core/file.h"

typedef struct gt_strict_json {
    gt_text text;
    size_t deepest; /* nesting */
    bool unclosed;  /* it ends inside a container or a comment */
} gt_strict_json;

/* Comments and trailing commas become blanks, so that lines and columns stay where they were. A
 * BOM goes, bare keys and single-quoted strings get double quotes, and NaN and Infinity become
 * null. Anything else is left for jansson to judge. */
gt_strict_json gt_json_make_strict(gt_arena *arena, gt_text relaxed);

#endif
