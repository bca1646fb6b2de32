/* The Python expressions of T1 files. They are parsed and worked out here, and no Python runs:
 * there are numbers, strings, lists, comprehensions, operators and a few pure functions, and
 * nothing else. Each function fails with NULL, and an error that says only why. */
#ifndef GT_FORMATS_T1_PYTHON_H
#define GT_FORMATS_T1_PYTHON_H

#include "core/json.h"

#define GT_PYTHON_MAX_BYTES 65536
#define GT_PYTHON_MAX_NODES 16384
#define GT_PYTHON_MAX_DEPTH 64
#define GT_PYTHON_MAX_ITEMS 4096
#define GT_PYTHON_MAX_STEPS 1000000

typedef enum gt_python_kind {
    GT_PYTHON_INTEGER,
    GT_PYTHON_REAL,
    GT_PYTHON_STRING,
    GT_PYTHON_NAME,
    GT_PYTHON_LIST,
    GT_PYTHON_FOR, /* the item, what `text` runs over, and perhaps a condition */
    GT_PYTHON_CALL,
    GT_PYTHON_CHOICE, /* the condition, and the two outcomes */
    GT_PYTHON_UNARY,
    GT_PYTHON_BINARY /* "[" is a subscript. A chain of comparisons becomes several, with "and" */
} gt_python_kind;

typedef struct gt_python {
    gt_python_kind kind;
    const char *text; /* a string, a name or an operator */
    int64_t integer;
    double real;
    const struct gt_python **operands;
    size_t count;
    size_t depth;
    size_t size; /* in nodes, counting a shared one each time */
} gt_python;

const gt_python *gt_python_parse(gt_arena *arena, const char *text, gt_error *error);

/* The name that a call calls, without "math.". */
const char *gt_python_function(const gt_python *call);

typedef struct gt_python_scope {
    json_t *names;      /* an object of values */
    json_t *parameters; /* an object of lists, which max(name) and min(name) range over */
    size_t steps;       /* taken so far */
    gt_error *error;
} gt_python_scope;

/* A new reference. */
json_t *gt_python_value(gt_python_scope *scope, const gt_python *node);
bool gt_python_truth(const json_t *value);
bool gt_python_equal(const json_t *a, const json_t *b);

/* The parameters whose values it depends on, as bits in their order. */
uint64_t gt_python_uses(const gt_python_scope *scope, const gt_python *node);

/* The same as an expression of a manifest: a whole number or, for a condition, any truth value.
 * The scope's names do not include the parameters. */
const char *gt_python_to_c(gt_arena *arena, gt_python_scope *scope, const gt_python *node,
                           bool condition);

#endif
