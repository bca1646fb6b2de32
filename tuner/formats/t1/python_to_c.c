/* Python's expressions as a manifest's, which have only C's integers. A quotient is kept as a
 * fraction until it is compared or rounded, so that 7 / 2 stays three and a half. */
#include "formats/t1/python.h"

#include "core/record.h"
#include "runners/manifest/expression.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Each needs brackets inside those before it. C's own order is not relied on further. */
enum { ATOM, PRODUCT, SUM, COMPARISON, CONJUNCTION, DISJUNCTION, OTHER };

typedef struct code {
    const char *text; /* NULL after a failure */
    int looseness;
    bool may_be_negative;
} code;

typedef struct fraction {
    code top;
    code bottom; /* positive */
} fraction;

typedef struct translator {
    gt_arena *arena;
    gt_python_scope *scope;
} translator;

static const code zero = {"0", ATOM, false};
static const code one = {"1", ATOM, false};

static bool is(const char *text, const char *word)
{
    return text && strcmp(text, word) == 0;
}

static fraction whole(code top)
{
    return (fraction){top, one};
}

static fraction fail(const translator *self, const char *what)
{
    gt_error_set(self->scope->error, GT_EXIT_INPUT, "a manifest has nothing like this %.64s", what);
    return whole((code){0});
}

static code limited(const translator *self, code made)
{
    if (strlen(made.text) <= GT_MAX_EXPRESSION_LENGTH) {
        return made;
    }
    gt_error_set(self->scope->error, GT_EXIT_INPUT, "it is too long for a manifest");
    return (code){0};
}

static const char *within(const translator *self, code part, int loosest)
{
    return part.looseness > loosest ? gt_arena_printf(self->arena, "(%s)", part.text) : part.text;
}

static code join(const translator *self, code a, const char *how, code b)
{
    const bool shift = is(how, "<<") || is(how, ">>");
    const int looseness = strchr("*/%", *how)              ? PRODUCT
                          : strchr("+-", *how)             ? SUM
                          : strchr("<>=!", *how) && !shift ? COMPARISON
                          : is(how, "&&")                  ? CONJUNCTION
                          : is(how, "||")                  ? DISJUNCTION
                                                           : OTHER;
    const int right = looseness == OTHER ? ATOM : looseness - 1;
    const int left = looseness == OTHER || looseness == COMPARISON ? right : looseness;
    const bool truth = looseness >= COMPARISON && looseness < OTHER;
    if (!a.text || !b.text) {
        return (code){0};
    }
    if (*how == '*' && (is(a.text, "1") || is(b.text, "1"))) {
        return is(a.text, "1") ? b : a;
    }
    return limited(self, (code){gt_arena_printf(self->arena, "%s %s %s", within(self, a, left), how,
                                                within(self, b, right)),
                                looseness,
                                !truth && (*how == '-' || a.may_be_negative || b.may_be_negative)});
}

static code call(const translator *self, const char *function, code a, code b)
{
    return a.text && b.text ? limited(self, (code){gt_arena_printf(self->arena, "%s(%s, %s)",
                                                                   function, a.text, b.text),
                                                   ATOM, a.may_be_negative || b.may_be_negative})
                            : (code){0};
}

static code choose(const translator *self, code condition, code a, code b)
{
    return condition.text && a.text && b.text
               ? limited(self, (code){gt_arena_printf(self->arena, "%s ? %s : %s",
                                                      within(self, condition, DISJUNCTION),
                                                      within(self, a, DISJUNCTION), b.text),
                                      OTHER, a.may_be_negative || b.may_be_negative})
               : (code){0};
}

static code integer(const translator *self, int64_t value)
{
    return (code){gt_arena_printf(self->arena, "%" PRId64, value), value < 0 ? OTHER : ATOM,
                  value < 0};
}

/* Python's takes the divisor's sign. */
static code modulo(const translator *self, code a, code b)
{
    const code rest = join(self, a, "%", b);
    return rest.may_be_negative ? join(self, join(self, rest, "+", b), "%", b) : rest;
}

static code floored(const translator *self, code a, code b)
{
    if (is(b.text, "1")) {
        return a;
    }
    const bool signs = a.may_be_negative || b.may_be_negative;
    return join(self, signs ? join(self, a, "-", modulo(self, a, b)) : a, "/", b);
}

static fraction constant(const translator *self, const json_t *value)
{
    if (json_is_integer(value) || json_is_boolean(value)) {
        return whole(integer(self, json_integer_value(value) + json_is_true(value)));
    }
    for (int64_t scale = 1; json_is_real(value) && scale <= 1000000; scale *= 10) {
        const double scaled = round(json_real_value(value) * (double)scale);
        if (fabs(scaled) < 0x1p53 && scaled / (double)scale == json_real_value(value)) {
            return (fraction){integer(self, (int64_t)scaled), integer(self, scale)};
        }
    }
    return value ? fail(self, "value") : whole((code){0});
}

static fraction translate(const translator *self, const gt_python *node, bool condition);

static code truth_of(const translator *self, const gt_python *node)
{
    return translate(self, node, true).top;
}

/* Lists the cases of something that depends on one parameter alone, whose values are words. */
static fraction by_cases(const translator *self, const gt_python *node, const char *name,
                         bool condition)
{
    const json_t *values = json_object_get(self->scope->parameters, name);
    fraction all = json_is_real(json_array_get(values, 0)) ? fail(self, "use of a real parameter")
                                                           : whole(zero);
    for (size_t i = json_array_size(values); all.top.text && i-- > 0;) {
        const char *word = json_string_value(json_array_get(values, i));
        const code number =
            word && gt_is_name(word)
                ? (code){gt_arena_printf(self->arena, "%s.%s", name, word), ATOM, false}
                : integer(self, (int64_t)i);
        const code here = join(self, (code){name, ATOM, false}, "==", number);
        json_object_set(self->scope->names, name, json_array_get(values, i));
        json_auto_t *value = gt_python_value(self->scope, node);
        json_object_del(self->scope->names, name);
        if (value && (condition || json_is_boolean(value))) {
            all.top = !gt_python_truth(value) ? all.top
                      : is(all.top.text, "0") ? here
                                              : join(self, here, "||", all.top);
            continue;
        }
        const fraction own = constant(self, value);
        const bool wholes = is(own.bottom.text, "1") && is(all.bottom.text, "1");
        all = (fraction){choose(self, here, own.top, all.top),
                         wholes ? one : choose(self, here, own.bottom, all.bottom)};
    }
    return all;
}

static fraction arithmetic(const translator *self, const char *how, fraction a, fraction b)
{
    const code left = join(self, a.top, "*", b.bottom);
    const code right = join(self, b.top, "*", a.bottom);
    const code common = join(self, a.bottom, "*", b.bottom);
    if (is(how, "*")) {
        return (fraction){join(self, a.top, "*", b.top), common};
    }
    if (is(how, "/")) {
        code square = join(self, right, "*", right);
        square.may_be_negative = false;
        return right.may_be_negative ? (fraction){join(self, left, "*", right), square}
                                     : (fraction){left, right};
    }
    if (is(how, "//")) {
        return whole(floored(self, left, right));
    }
    if (is(how, "%")) {
        return (fraction){modulo(self, left, right), common};
    }
    if (is(how, "min") || is(how, "max")) {
        return (fraction){call(self, how, left, right), common};
    }
    return (fraction){join(self, left, how, right), strchr("+-", *how) ? common : one};
}

static fraction power(const translator *self, const gt_python *base, const gt_python *exponent)
{
    const fraction a = translate(self, base, false);
    const fraction b = translate(self, exponent, false);
    if (!a.top.text || !b.top.text) {
        return whole((code){0});
    }
    if (is(a.top.text, "2") && is(a.bottom.text, "1") && is(b.bottom.text, "1") &&
        !b.top.may_be_negative) {
        return whole(join(self, one, "<<", b.top));
    }
    fraction product = whole(one);
    for (int64_t i = 0; i < exponent->integer && i < 64; i++) {
        product = arithmetic(self, "*", product, a);
    }
    return exponent->kind == GT_PYTHON_INTEGER && exponent->integer < 64 ? product
                                                                         : fail(self, "**");
}

static fraction membership(const translator *self, const gt_python *node)
{
    const gt_python *list = node->operands[1];
    const bool written_out = list->kind == GT_PYTHON_LIST;
    json_auto_t *values = written_out ? NULL : gt_python_value(self->scope, list);
    if (!written_out && !json_is_array(values)) {
        return fail(self, "in");
    }
    const fraction wanted = translate(self, node->operands[0], false);
    code any = zero;
    for (size_t i = 0; any.text && i < (written_out ? list->count : json_array_size(values)); i++) {
        const fraction item = written_out ? translate(self, list->operands[i], false)
                                          : constant(self, json_array_get(values, i));
        const code same = arithmetic(self, "==", wanted, item).top;
        any = i == 0 ? same : join(self, any, "||", same);
    }
    return whole(any);
}

static fraction either(const translator *self, const gt_python *condition, const gt_python *a,
                       const gt_python *b)
{
    const code test = truth_of(self, condition);
    const fraction first = test.text ? translate(self, a, false) : whole(test);
    const fraction second = first.top.text ? translate(self, b, false) : first;
    const bool wholes = is(first.bottom.text, "1") && is(second.bottom.text, "1");
    return (fraction){choose(self, test, first.top, second.top),
                      wholes ? one : choose(self, test, first.bottom, second.bottom)};
}

static fraction binary(const translator *self, const gt_python *node, bool condition)
{
    const char *how = node->text;
    const gt_python *a = node->operands[0];
    const gt_python *b = node->operands[1];
    if (is(how, "and") || is(how, "or")) {
        return condition ? whole(join(self, truth_of(self, a), is(how, "or") ? "||" : "&&",
                                      truth_of(self, b)))
                         : either(self, a, is(how, "or") ? a : b, is(how, "or") ? b : a);
    }
    if (is(how, "in")) {
        return membership(self, node);
    }
    if (is(how, "**")) {
        return power(self, a, b);
    }
    return is(how, "[")
               ? fail(self, "[]")
               : arithmetic(self, how, translate(self, a, false), translate(self, b, false));
}

static fraction function(const translator *self, const gt_python *node)
{
    const char *name = gt_python_function(node);
    if (is(name, "pow") && node->count == 2) {
        return power(self, node->operands[0], node->operands[1]);
    }
    const bool extreme = is(name, "min") || is(name, "max");
    node = extreme && node->count == 1 && node->operands[0]->kind == GT_PYTHON_LIST
               ? node->operands[0]
               : node;
    if (node->count == 0 || (node->count > 1 && !extreme)) {
        return fail(self, name);
    }
    fraction x = translate(self, node->operands[0], false);
    for (size_t i = 1; i < node->count; i++) {
        x = arithmetic(self, name, x, translate(self, node->operands[i], false));
    }
    const code opposite = join(self, zero, "-", x.top);
    if (is(name, "abs")) {
        x.top = call(self, "max", x.top, opposite);
        x.top.may_be_negative = false;
    }
    if (extreme || is(name, "abs")) {
        return x;
    }
    if (is(name, "ceil")) {
        return whole(is(x.bottom.text, "1") ? x.top
                     : x.top.may_be_negative
                         ? join(self, zero, "-", floored(self, opposite, x.bottom))
                         : call(self, "ceil_div", x.top, x.bottom));
    }
    if (is(name, "floor")) {
        return whole(floored(self, x.top, x.bottom));
    }
    return is(name, "int") ? whole(join(self, x.top, "/", x.bottom)) : fail(self, name);
}

static fraction translate(const translator *self, const gt_python *node, bool condition)
{
    gt_python_scope *scope = self->scope;
    const uint64_t used = gt_python_uses(scope, node);
    scope->steps += node->size;
    if (used == 0 || scope->steps > GT_PYTHON_MAX_STEPS) {
        json_auto_t *value = gt_python_value(scope, node);
        return constant(self, value && condition ? json_boolean(gt_python_truth(value)) : value);
    }
    void *first = json_object_iter(scope->parameters);
    for (uint64_t rest = used; rest % 2 == 0; rest /= 2) {
        first = json_object_iter_next(scope->parameters, first);
    }
    const json_t *values = json_object_iter_value(first);
    if ((used & (used - 1)) == 0 && !json_is_integer(json_array_get(values, 0))) {
        return by_cases(self, node, json_object_iter_key(first), condition);
    }
    switch (node->kind) {
    case GT_PYTHON_NAME: {
        code name = {node->text, ATOM, false};
        for (size_t i = 0; i < json_array_size(values); i++) {
            name.may_be_negative |= json_integer_value(json_array_get(values, i)) < 0;
        }
        return whole(name);
    }
    case GT_PYTHON_UNARY:
        return whole(join(self, truth_of(self, node->operands[0]), "==", zero));
    case GT_PYTHON_BINARY:
        return binary(self, node, condition);
    case GT_PYTHON_CHOICE:
        return either(self, node->operands[0], node->operands[1], node->operands[2]);
    case GT_PYTHON_CALL:
        return function(self, node);
    default:
        return fail(self, "list");
    }
}

const char *gt_python_to_c(gt_arena *arena, gt_python_scope *scope, const gt_python *node,
                           bool condition)
{
    const translator self = {arena, scope};
    const fraction made = translate(&self, node, condition);
    return (condition ? made.top : floored(&self, made.top, made.bottom)).text;
}
