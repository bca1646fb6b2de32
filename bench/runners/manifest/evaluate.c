/* The value of an expression, and bounds on it while some variables are known only to be in a
 * range. */
#include "runners/manifest/expression_tree.h"

#include <inttypes.h>

static int64_t divide(operation how, int64_t a, int64_t b, const char **fault)
{
    if (b == 0 || (a == INT64_MIN && b == -1)) {
        *fault = b == 0 ? "division by zero" : "overflow";
        return 0;
    }
    const bool round_up = how == CEIL_DIV && a % b != 0 && (a < 0) == (b < 0);
    return how == REMAINDER ? a % b : a / b + round_up;
}

static int64_t apply(operation how, int64_t a, int64_t b, const char **fault)
{
    int64_t result = 0;
    bool overflow = (how == SHIFT_LEFT || how == SHIFT_RIGHT) && (b < 0 || b > 62);
    /* clang-format off */
    switch (overflow ? CONSTANT : how) {
    case OR: case AND: return b != 0;
    case BIT_OR: return a | b;
    case BIT_XOR: return a ^ b;
    case BIT_AND: return a & b;
    case EQUAL: return a == b;
    case UNEQUAL: return a != b;
    case AT_MOST: return a <= b;
    case AT_LEAST: return a >= b;
    case LESS: return a < b;
    case GREATER: return a > b;
    case MIN: return a < b ? a : b;
    case MAX: return a > b ? a : b;
    case SHIFT_RIGHT: return a >> b;
    case DIVIDE: case REMAINDER: case CEIL_DIV: return divide(how, a, b, fault);
    case SHIFT_LEFT: overflow = __builtin_mul_overflow(a, (int64_t)1 << b, &result); break;
    case ADD: overflow = __builtin_add_overflow(a, b, &result); break;
    case SUBTRACT: overflow = __builtin_sub_overflow(a, b, &result); break;
    case MULTIPLY: overflow = __builtin_mul_overflow(a, b, &result); break;
    default: break;
    }
    /* clang-format on */
    *fault = overflow ? "overflow" : *fault;
    return result;
}

static int64_t evaluate(const node *at, const int64_t *variables, const char **fault)
{
    if (at->operation == CONSTANT || at->operation == VARIABLE) {
        return at->operation == CONSTANT ? at->value : variables[at->value];
    }
    const int64_t first = evaluate(at->operands[0], variables, fault);
    if (at->operation == LOOK_UP) {
        return at->table[first];
    }
    if (*fault || at->operation == (first ? OR : AND)) {
        return first != 0;
    }
    const int64_t second =
        evaluate(at->operands[at->operation == CHOOSE && !first ? 2 : 1], variables, fault);
    return *fault || at->operation == CHOOSE ? second : apply(at->operation, first, second, fault);
}

bool gt_expression_evaluate(const gt_expression *expression, const int64_t *variables,
                            int64_t least, int64_t most, int64_t *value, gt_error *error)
{
    const char *fault = NULL;
    *value = evaluate(expression->root, variables, &fault);
    if (fault) {
        return GT_FAIL(error, GT_EXIT_INPUT, "%s%s", expression->place, fault);
    }
    return (*value >= least && *value <= most) ||
           GT_FAIL(error, GT_EXIT_INPUT,
                   "%sit is %" PRId64 ", but must be from %" PRId64 " to %" PRId64,
                   expression->place, *value, least, most);
}

typedef struct bounds {
    int64_t least;
    int64_t most;
} bounds;

static const bounds anything = {INT64_MIN, INT64_MAX};

static bool may_be_zero(bounds of)
{
    return of.least <= 0 && of.most >= 0;
}

static bounds truth(bounds of)
{
    return (bounds){!may_be_zero(of), of.least != 0 || of.most != 0};
}

static bounds hull(bounds a, bounds b)
{
    return (bounds){a.least < b.least ? a.least : b.least, a.most > b.most ? a.most : b.most};
}

/* For an operation that only rises or only falls along each operand. */
static bounds at_corners(operation how, bounds a, bounds b)
{
    const char *fault = NULL;
    bounds found = {INT64_MAX, INT64_MIN};
    for (int corner = 0; corner < 4; ++corner) {
        const int64_t value =
            apply(how, corner & 1 ? a.most : a.least, corner & 2 ? b.most : b.least, &fault);
        found = hull(found, (bounds){value, value});
    }
    return fault ? anything : found;
}

static bounds apply_to_bounds(operation how, bounds a, bounds b)
{
    if (a.least == a.most && b.least == b.most) {
        const char *fault = NULL;
        const int64_t value = apply(how, a.least, b.least, &fault);
        return fault ? anything : (bounds){value, value};
    }
    const bool apart = a.most < b.least || b.most < a.least;
    bounds sum;
    switch (how) {
    case ADD: /* by far the commonest */
        return __builtin_add_overflow(a.least, b.least, &sum.least) ||
                       __builtin_add_overflow(a.most, b.most, &sum.most)
                   ? anything
                   : sum;
    case EQUAL:
        return (bounds){0, !apart};
    case UNEQUAL:
        return (bounds){apart, 1};
    case DIVIDE:
    case CEIL_DIV:
        return may_be_zero(b) ? anything : at_corners(how, a, b);
    case REMAINDER:
        if (a.least < 0 || b.least <= 0) {
            return anything;
        }
        return a.most < b.least ? a : (bounds){0, b.most - 1};
    case BIT_OR:
    case BIT_XOR:
    case BIT_AND:
        return anything;
    default:
        return at_corners(how, a, b);
    }
}

static bounds bounds_of(const node *at, const int64_t *least, const int64_t *most)
{
    if (at->operation == CONSTANT || at->operation == VARIABLE) {
        return at->operation == CONSTANT ? (bounds){at->value, at->value}
                                         : (bounds){least[at->value], most[at->value]};
    }
    const bounds first = bounds_of(at->operands[0], least, most);
    if (at->operation == LOOK_UP) {
        return first.least == first.most ? (bounds){at->table[first.least], at->table[first.least]}
                                         : anything;
    }
    const bounds second = bounds_of(at->operands[1], least, most);
    if (at->operation == CHOOSE) {
        const bounds third = bounds_of(at->operands[2], least, most);
        const bounds chosen = truth(first);
        return hull(chosen.least ? second : third, chosen.most ? second : third);
    }
    return at->operation == AND || at->operation == OR
               ? at_corners(at->operation == AND ? MIN : MAX, truth(first), truth(second))
               : apply_to_bounds(at->operation, first, second);
}

bool gt_expression_may_hold(const gt_expression *expression, const int64_t *least,
                            const int64_t *most)
{
    return truth(bounds_of(expression->root, least, most)).most;
}
