/* Works out Python expressions. Values are JSON's, and integers have 64 bits. */
#include "formats/t1/python.h"

#include <math.h>
#include <string.h>

static json_t *fail(const gt_python_scope *scope, const char *what, const char *cause)
{
    gt_error_set(scope->error, GT_EXIT_INPUT, "'%.64s' %s", what, cause);
    return NULL;
}

static bool is(const char *text, const char *word)
{
    return strcmp(text, word) == 0;
}

static bool is_whole(const json_t *value)
{
    return json_is_integer(value) || json_is_boolean(value);
}

static bool is_number(const json_t *value)
{
    return is_whole(value) || json_is_real(value);
}

static int64_t whole(const json_t *value)
{
    return json_is_true(value) ? 1 : json_integer_value(value);
}

static double real(const json_t *value)
{
    return json_is_true(value) ? 1 : json_number_value(value);
}

/* Of two numbers. */
static int order(const json_t *a, const json_t *b)
{
    return is_whole(a) && is_whole(b) ? (whole(a) > whole(b)) - (whole(a) < whole(b))
                                      : (real(a) > real(b)) - (real(a) < real(b));
}

bool gt_python_truth(const json_t *value)
{
    return real(value) != 0 || json_string_length(value) > 0 || json_array_size(value) > 0;
}

bool gt_python_equal(const json_t *a, const json_t *b)
{
    return is_number(a) && is_number(b) ? order(a, b) == 0 : json_equal(a, b);
}

static bool power(int64_t base, int64_t exponent, int64_t *result)
{
    bool fits = exponent >= 0 && exponent < 64;
    for (*result = 1; fits && exponent > 0; exponent--) {
        fits = !__builtin_mul_overflow(*result, base, result);
    }
    return fits;
}

static bool whole_result(const char *how, int64_t a, int64_t b, int64_t *result)
{
    switch (*how) {
    case '+':
        return !__builtin_add_overflow(a, b, result);
    case '-':
        return !__builtin_sub_overflow(a, b, result);
    case '*':
        return how[1] ? power(a, b, result) : !__builtin_mul_overflow(a, b, result);
    case '<':
        return power(2, b, result) && !__builtin_mul_overflow(a, *result, result);
    case '>':
        return power(2, b, result) && whole_result("//", a, *result, result);
    case '/':
    case '%':
        if (b == 0 || (a == INT64_MIN && b == -1)) {
            return false;
        }
        const bool rounded_up = a % b != 0 && (a < 0) != (b < 0);
        *result = *how == '/' ? a / b - rounded_up : a % b + (rounded_up ? b : 0);
        return true;
    default:
        *result = *how == '&' ? a & b : (*how == '|' ? a | b : a ^ b);
        return true;
    }
}

static double real_result(const char *how, double a, double b)
{
    switch (*how) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return how[1] ? pow(a, b) : a * b;
    case '/':
        return how[1] ? floor(a / b) : a / b;
    case '%':
        return a - b * floor(a / b);
    default:
        return NAN;
    }
}

static json_t *on_numbers(const gt_python_scope *scope, const char *how, const json_t *a,
                          const json_t *b)
{
    int64_t result = 0;
    if (strchr("<>", *how) && how[1] != how[0]) {
        return json_boolean(order(a, b) == 0 ? how[1] == '=' : (order(a, b) < 0) == (*how == '<'));
    }
    json_t *value = NULL;
    if (!is_whole(a) || !is_whole(b) || is(how, "/") || (is(how, "**") && whole(b) < 0)) {
        value = json_real(real_result(how, real(a), real(b)));
    } else if (whole_result(how, whole(a), whole(b), &result)) {
        value = json_integer(result);
    }
    return value ? value : fail(scope, how, "overflows, or has no result");
}

/* Takes the item over. Lists hold no lists, so that no value can grow large. */
static bool append(gt_python_scope *scope, json_t *list, json_t *item)
{
    const bool fits = !json_is_array(item) && json_array_size(list) < GT_PYTHON_MAX_ITEMS;
    scope->steps++;
    return item && json_array_append_new(list, item) == 0 &&
           (fits ||
            GT_FAIL(scope->error, GT_EXIT_INPUT, "a list may have %d items, and none may be a list",
                    GT_PYTHON_MAX_ITEMS));
}

static json_t *on_values(gt_python_scope *scope, const char *how, json_t *a, json_t *b)
{
    const int64_t length = (int64_t)json_array_size(a);
    if (is(how, "==") || is(how, "!=")) {
        scope->steps += json_array_size(a);
        return json_boolean(gt_python_equal(a, b) == (*how == '='));
    }
    if (is(how, "in") && json_is_array(b)) {
        size_t i = 0;
        while (i < json_array_size(b) && !gt_python_equal(a, json_array_get(b, i))) {
            i++;
        }
        scope->steps += i;
        return json_boolean(i < json_array_size(b));
    }
    if (is(how, "[")) {
        return is_whole(b) && whole(b) >= -length && whole(b) < length
                   ? json_incref(json_array_get(a, (size_t)((whole(b) + length) % length)))
                   : fail(scope, "[]", "finds no such item");
    }
    if (is(how, "+") && json_is_array(a) && json_is_array(b)) {
        json_auto_t *joined = json_copy(a);
        bool ok = true;
        scope->steps += json_array_size(a);
        for (size_t i = 0; ok && i < json_array_size(b); i++) {
            ok = append(scope, joined, json_incref(json_array_get(b, i)));
        }
        return ok ? json_incref(joined) : NULL;
    }
    return is_number(a) && is_number(b) && !is(how, "in")
               ? on_numbers(scope, how, a, b)
               : fail(scope, how, "cannot take these values");
}

static json_t *binary(gt_python_scope *scope, const gt_python *node)
{
    json_auto_t *a = gt_python_value(scope, node->operands[0]);
    const bool logical = is(node->text, "and") || is(node->text, "or");
    if (!a || (logical && gt_python_truth(a) == is(node->text, "or"))) {
        return json_incref(a);
    }
    json_auto_t *b = gt_python_value(scope, node->operands[1]);
    return !b || logical ? json_incref(b) : on_values(scope, node->text, a, b);
}

static json_t *list_of(gt_python_scope *scope, const gt_python *node)
{
    json_auto_t *list = json_array();
    for (size_t i = 0; i < node->count; i++) {
        if (!append(scope, list, gt_python_value(scope, node->operands[i]))) {
            return NULL;
        }
    }
    return json_incref(list);
}

static json_t *comprehension(gt_python_scope *scope, const gt_python *node)
{
    json_auto_t *source = gt_python_value(scope, node->operands[1]);
    json_auto_t *list = json_array();
    json_t *outer = scope->names;
    json_auto_t *inner = json_copy(outer);
    bool ok = source && (json_is_array(source) || fail(scope, "for", "needs a list"));
    scope->names = inner;
    for (size_t i = 0; ok && i < json_array_size(source); i++) {
        json_object_set(inner, node->text, json_array_get(source, i));
        json_auto_t *kept =
            node->count > 2 ? gt_python_value(scope, node->operands[2]) : json_true();
        ok = kept && (!gt_python_truth(kept) ||
                      append(scope, list, gt_python_value(scope, node->operands[0])));
    }
    scope->names = outer;
    return ok ? json_incref(list) : NULL;
}

static json_t *range(gt_python_scope *scope, const json_t *bounds)
{
    const size_t count = json_array_size(bounds);
    const int64_t stop = whole(json_array_get(bounds, count > 1));
    const int64_t step = count > 2 ? whole(json_array_get(bounds, 2)) : 1;
    int64_t at = count > 1 ? whole(json_array_get(bounds, 0)) : 0;
    json_auto_t *list = json_array();
    bool ok = count <= 3 && step != 0;
    for (size_t i = 0; i < count; i++) {
        ok &= is_whole(json_array_get(bounds, i));
    }
    if (!ok) {
        return fail(scope, "range", "takes up to three integers, and a step other than 0");
    }
    for (bool more = true; ok && more && (step > 0 ? at < stop : at > stop);) {
        ok = append(scope, list, json_integer(at));
        more = !__builtin_add_overflow(at, step, &at);
    }
    return ok ? json_incref(list) : NULL;
}

/* `numbers` are the arguments, or the items of the only one. */
static json_t *on_list(gt_python_scope *scope, const char *function, json_t *numbers)
{
    json_t *first = json_array_get(numbers, 0);
    const size_t count = json_array_size(numbers);
    if (is(function, "min") || is(function, "max")) {
        for (size_t i = 1; i < count; i++) {
            json_t *other = json_array_get(numbers, i);
            first = order(other, first) == (is(function, "min") ? -1 : 1) ? other : first;
        }
        return json_incref(first);
    }
    if (is(function, "range")) {
        return range(scope, numbers);
    }
    if (is(function, "pow") && count == 2) {
        return on_numbers(scope, "**", first, json_array_get(numbers, 1));
    }
    if (is(function, "abs") && count == 1) {
        return real(first) < 0 ? on_numbers(scope, "-", json_false(), first) : json_incref(first);
    }
    const double rounded = is(function, "ceil")    ? ceil(real(first))
                           : is(function, "floor") ? floor(real(first))
                           : is(function, "int")   ? trunc(real(first))
                                                   : NAN;
    return count == 1 && fabs(rounded) < 0x1p63
               ? json_integer(is_whole(first) ? whole(first) : (int64_t)rounded)
               : fail(scope, function, "is no function that can be translated");
}

const char *gt_python_function(const gt_python *call)
{
    return call->text + (strncmp(call->text, "math.", 5) == 0 ? 5 : 0);
}

/* As in max(filter_width), which ranges over the parameter's values. */
static json_t *ranged_over(const gt_python_scope *scope, const gt_python *node)
{
    return node->kind == GT_PYTHON_CALL && (is(node->text, "min") || is(node->text, "max")) &&
                   node->count == 1 && node->operands[0]->kind == GT_PYTHON_NAME
               ? json_object_get(scope->parameters, node->operands[0]->text)
               : NULL;
}

static json_t *call(gt_python_scope *scope, const gt_python *node)
{
    const char *function = gt_python_function(node);
    json_auto_t *given = ranged_over(scope, node) ? json_incref(ranged_over(scope, node))
                         : node->count == 1       ? gt_python_value(scope, node->operands[0])
                                                  : list_of(scope, node);
    if (!given) {
        return NULL;
    }
    if (json_is_array(given) && node->count == 1 &&
        (is(function, "list") || is(function, "tuple") || is(function, "len"))) {
        return is(function, "len") ? json_integer((json_int_t)json_array_size(given))
                                   : json_incref(given);
    }
    json_auto_t *numbers = json_is_array(given) ? json_incref(given) : json_pack("[O]", given);
    bool numeric = json_array_size(numbers) > 0;
    for (size_t i = 0; i < json_array_size(numbers); i++, scope->steps++) {
        numeric &= is_number(json_array_get(numbers, i));
    }
    return numeric ? on_list(scope, function, numbers)
                   : fail(scope, function, "is no function of these values that can be translated");
}

static json_t *named(const gt_python_scope *scope, const char *name)
{
    json_t *value = json_object_get(scope->names, name);
    if (!value && (strcasecmp(name, "true") == 0 || strcasecmp(name, "false") == 0)) {
        return json_boolean(strcasecmp(name, "true") == 0);
    }
    return value ? json_incref(value) : fail(scope, name, "is not a known name");
}

json_t *gt_python_value(gt_python_scope *scope, const gt_python *node)
{
    if (++scope->steps > GT_PYTHON_MAX_STEPS) {
        gt_error_set(scope->error, GT_EXIT_INPUT, "it takes over %d steps", GT_PYTHON_MAX_STEPS);
        return NULL;
    }
    switch (node->kind) {
    case GT_PYTHON_INTEGER:
        return json_integer(node->integer);
    case GT_PYTHON_REAL:
        return json_real(node->real);
    case GT_PYTHON_STRING:
        return gt_json_text(node->text);
    case GT_PYTHON_NAME:
        return named(scope, node->text);
    case GT_PYTHON_LIST:
        return list_of(scope, node);
    case GT_PYTHON_FOR:
        return comprehension(scope, node);
    case GT_PYTHON_CALL:
        return call(scope, node);
    case GT_PYTHON_BINARY:
        return binary(scope, node);
    default:
        break;
    }
    json_auto_t *condition = gt_python_value(scope, node->operands[0]);
    if (!condition) {
        return NULL;
    }
    return node->kind == GT_PYTHON_UNARY
               ? json_boolean(!gt_python_truth(condition))
               : gt_python_value(scope, node->operands[gt_python_truth(condition) ? 1 : 2]);
}

uint64_t gt_python_uses(const gt_python_scope *scope, const gt_python *node)
{
    uint64_t used = 0;
    uint64_t bit = 1;
    for (void *i = json_object_iter(scope->parameters); i && node->kind == GT_PYTHON_NAME;
         i = json_object_iter_next(scope->parameters, i), bit <<= 1) {
        used |= is(json_object_iter_key(i), node->text) ? bit : 0;
    }
    for (size_t i = 0; i < node->count && !ranged_over(scope, node); i++) {
        used |= gt_python_uses(scope, node->operands[i]);
    }
    return used;
}
