/* A parsed expression, between expression.c and evaluate.c. */
#ifndef GT_MANIFEST_EXPRESSION_TREE_H
#define GT_MANIFEST_EXPRESSION_TREE_H

#include "runners/manifest/expression.h"

/* clang-format off */
typedef enum operation {
    CONSTANT, VARIABLE, CHOOSE, OR, AND, BIT_OR, BIT_XOR, BIT_AND, EQUAL, UNEQUAL, AT_MOST, AT_LEAST,
    LESS, GREATER, SHIFT_LEFT, SHIFT_RIGHT, ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, MIN, MAX,
    CEIL_DIV, LOOK_UP
} operation;
/* clang-format on */

typedef struct gt_node {
    operation operation;
    int64_t value;
    const int64_t *table;
    const struct gt_node *operands[3];
    size_t size; /* the steps that evaluating it can take */
} node;

#endif
