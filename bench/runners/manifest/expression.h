/* C's integer expressions, in 64 bits, with overflow and division by zero as errors.
 *
 * The expression libraries that Debian ships compute in doubles, where 7 / 2 is 3.5 and 1 / 0 is
 * no error. A grid must come out as it does in the user's own launch code. */
#ifndef GT_MANIFEST_EXPRESSION_H
#define GT_MANIFEST_EXPRESSION_H

#include "core/arena.h"

#include <stdint.h>

#define GT_MAX_EXPRESSION_LENGTH 2048
#define GT_MAX_EXPRESSION_DEPTH 64

/* A name may have dots, as in "load.direct", or be "sizeof(T)". */
typedef struct gt_symbol {
    const char *name;
    bool constant;
    int64_t value;        /* or else its index among the variables */
    const int64_t *table; /* optional: it stands for this at the variable's value */
    const char *unusable; /* optional: why no expression may have it */
} gt_symbol;

typedef struct gt_symbols {
    gt_symbol *items;
    size_t count;
} gt_symbols;

typedef struct gt_expression {
    const char *place; /* begins every message about it */
    const struct gt_node *root;
    uint64_t uses; /* a bit for each of the first 63 variables that it has, and one for the rest */
} gt_expression;

/* NULL if there is none. */
const gt_symbol *gt_symbol_find(gt_symbols symbols, const char *name, size_t length);

bool gt_expression_parse(gt_arena *arena, const char *text, const char *place, gt_symbols symbols,
                         gt_expression *expression, gt_error *error);

/* Fails unless the value is from `least` to `most`. */
bool gt_expression_evaluate(const gt_expression *expression, const int64_t *variables,
                            int64_t least, int64_t most, int64_t *value, gt_error *error);

/* Its words in postfix order. `names` gives the word for each variable, and `table_sizes` the
 * number of values of each that has a table. */
const char *gt_expression_postfix(gt_arena *arena, const gt_expression *expression,
                                  const char *const *names, const size_t *table_sizes);

/* False only if it is never true while each variable is from its `least` to its `most`. */
bool gt_expression_may_hold(const gt_expression *expression, const int64_t *least,
                            const int64_t *most);

#endif
