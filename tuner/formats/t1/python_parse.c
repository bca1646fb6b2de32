#include "formats/t1/python.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef const gt_python *node;

typedef struct parser {
    gt_arena *arena;
    const char *start;
    const char *at;
    size_t depth;
    gt_error *error;
} parser;

enum { OR = 1, AND, NOT, COMPARISON, SIGN = 11, POWER };

/* Longer spellings come first. */
static const struct infix {
    const char *text;
    int precedence;
} infixes[] = {{"or", OR},         {"and", AND},
               {"**", POWER},      {"//", 10},
               {"<<", 8},          {">>", 8},
               {"==", COMPARISON}, {"!=", COMPARISON},
               {"<=", COMPARISON}, {">=", COMPARISON},
               {"<", COMPARISON},  {">", COMPARISON},
               {"in", COMPARISON}, {"not", COMPARISON},
               {"|", 5},           {"^", 6},
               {"&", 7},           {"+", 9},
               {"-", 9},           {"*", 10},
               {"/", 10},          {"%", 10},
               {NULL, 0}};

static node fail(parser *self, const char *cause)
{
    gt_error_set(self->error, GT_EXIT_INPUT, "at character %td: %s", self->at - self->start + 1,
                 cause);
    return NULL;
}

static bool is_letter(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static bool sees(parser *self, const char *text)
{
    const size_t length = strlen(text);
    self->at += strspn(self->at, " \t\r\n");
    return strncmp(self->at, text, length) == 0 &&
           !(is_letter(*text) && is_letter(self->at[length]));
}

static bool accept(parser *self, const char *text)
{
    const bool seen = sees(self, text);
    self->at += seen ? strlen(text) : 0;
    return seen;
}

static bool expect(parser *self, const char *text)
{
    return accept(self, text) || fail(self, gt_arena_printf(self->arena, "expected '%s'", text));
}

/* NULL if an operand is. */
static node make(parser *self, gt_python made, const node *operands, size_t count)
{
    made.operands = GT_NEW(self->arena, node, count);
    made.count = count;
    for (size_t i = 0; i < count; i++) {
        if (!operands[i]) {
            return NULL;
        }
        made.operands[i] = operands[i];
        made.depth = operands[i]->depth > made.depth ? operands[i]->depth : made.depth;
        made.size += operands[i]->size;
    }
    if (++made.depth > GT_PYTHON_MAX_DEPTH || ++made.size > GT_PYTHON_MAX_NODES) {
        return fail(self, "it is too long, or nested too deeply");
    }
    return memcpy(GT_NEW(self->arena, gt_python, 1), &made, sizeof made);
}

static node apply(parser *self, const char *text, node left, node right)
{
    return make(self, (gt_python){.kind = GT_PYTHON_BINARY, .text = text}, (node[]){left, right},
                2);
}

static node prefix(parser *self, const char *text, node operand)
{
    return make(self, (gt_python){.kind = GT_PYTHON_UNARY, .text = text}, &operand, 1);
}

static node expression(parser *self);
static node operation(parser *self, int least);

/* It may have dots, as math.ceil has. */
static const char *name(parser *self)
{
    size_t length = 0;
    (void)sees(self, "");
    while (is_letter(self->at[length]) || (length > 0 && self->at[length] == '.')) {
        length++;
    }
    self->at += length;
    return gt_arena_printf(self->arena, "%.*s", (int)length, self->at - length);
}

static node comprehension(parser *self, node item, const char *closer)
{
    const gt_python made = {.kind = GT_PYTHON_FOR, .text = name(self)};
    node operands[3] = {item, expect(self, "in") ? operation(self, OR) : NULL};
    const bool filtered = operands[1] && accept(self, "if");
    operands[2] = filtered ? operation(self, OR) : NULL;
    node whole = make(self, made, operands, 2 + filtered);
    return whole && expect(self, closer) ? whole : NULL;
}

/* What follows an opening bracket. One item in round brackets is only itself. */
static node items(parser *self, gt_python made, const char *closer)
{
    node *list = NULL;
    size_t count = 0;
    bool comma = true;
    while (comma && !sees(self, closer) && count <= GT_PYTHON_MAX_NODES) {
        node item = expression(self);
        if (item && count == 0 && accept(self, "for")) {
            item = comprehension(self, item, closer);
            return made.kind == GT_PYTHON_CALL ? make(self, made, &item, 1) : item;
        }
        if (!item) {
            return NULL;
        }
        GT_APPEND(self->arena, list, count, item);
        comma = accept(self, ",");
    }
    const bool grouped = made.kind == GT_PYTHON_LIST && *closer == ')' && count == 1 && !comma;
    node whole = grouped ? list[0] : make(self, made, list, count);
    return whole && expect(self, closer) ? whole : NULL;
}

static node number(parser *self)
{
    char *integer_end = NULL;
    char *real_end = NULL;
    gt_python made = {.real = strtod(self->at, &real_end)};
    errno = 0;
    made.integer = strtoll(self->at, &integer_end, strncasecmp(self->at, "0x", 2) ? 10 : 16);
    made.kind = real_end > integer_end ? GT_PYTHON_REAL : GT_PYTHON_INTEGER;
    if (made.kind == GT_PYTHON_REAL ? !isfinite(made.real) : errno != 0) {
        return fail(self, "the number is too large");
    }
    self->at = real_end;
    return make(self, made, NULL, 0);
}

static node string(parser *self)
{
    const char quote = *self->at++;
    const size_t length = strcspn(self->at, (char[]){quote, '\\', 0});
    const char *text = gt_arena_printf(self->arena, "%.*s", (int)length, self->at);
    self->at += length;
    if (*self->at != quote) {
        return fail(self, "a string must end, and have no backslash");
    }
    self->at++;
    return make(self, (gt_python){.kind = GT_PYTHON_STRING, .text = text}, NULL, 0);
}

static node atom(parser *self)
{
    if (accept(self, "(") || accept(self, "[")) {
        return items(self, (gt_python){.kind = GT_PYTHON_LIST}, self->at[-1] == '(' ? ")" : "]");
    }
    if (isdigit((unsigned char)self->at[*self->at == '.'])) {
        return number(self);
    }
    if (*self->at == '"' || *self->at == '\'') {
        return string(self);
    }
    const char *text = name(self);
    if (!*text) {
        return fail(self, "expected a value");
    }
    return accept(self, "(")
               ? items(self, (gt_python){.kind = GT_PYTHON_CALL, .text = text}, ")")
               : make(self, (gt_python){.kind = GT_PYTHON_NAME, .text = text}, NULL, 0);
}

static node operand(parser *self)
{
    if (accept(self, "not")) {
        return prefix(self, "not", operation(self, NOT));
    }
    if (accept(self, "-") || accept(self, "+")) {
        const char *sign = self->at[-1] == '-' ? "-" : "+";
        node zero = make(self, (gt_python){.kind = GT_PYTHON_INTEGER}, NULL, 0);
        return apply(self, sign, zero, operation(self, SIGN));
    }
    node value = atom(self);
    while (value && accept(self, "[")) {
        value = apply(self, "[", value, expression(self));
        value = value && expect(self, "]") ? value : NULL;
    }
    return value;
}

static const struct infix *next_infix(parser *self, int least)
{
    const struct infix *found = infixes;
    while (found->text && !sees(self, found->text)) {
        found++;
    }
    return found->text && found->precedence >= least && accept(self, found->text) ? found : NULL;
}

static node operation(parser *self, int least)
{
    if (++self->depth > GT_PYTHON_MAX_DEPTH) {
        return fail(self, "it is nested too deeply");
    }
    node left = operand(self);
    node compared = NULL; /* the right side of the comparison just before */
    for (const struct infix *infix = NULL; left && (infix = next_infix(self, least));) {
        const bool negated = strcmp(infix->text, "not") == 0;
        const bool chained = compared && infix->precedence == COMPARISON;
        if (negated && !expect(self, "in")) {
            return NULL;
        }
        node right = operation(self, infix->precedence == POWER ? SIGN : infix->precedence + 1);
        node made = apply(self, negated ? "in" : infix->text, chained ? compared : left, right);
        made = negated ? prefix(self, "not", made) : made;
        left = chained ? apply(self, "and", left, made) : made;
        compared = infix->precedence == COMPARISON ? right : NULL;
    }
    self->depth--;
    return left;
}

static node expression(parser *self)
{
    node value = operation(self, OR);
    if (!value || !accept(self, "if")) {
        return value;
    }
    node condition = operation(self, OR);
    self->depth++;
    node otherwise = condition && expect(self, "else") ? expression(self) : NULL;
    self->depth--;
    return make(self, (gt_python){.kind = GT_PYTHON_CHOICE}, (node[]){condition, value, otherwise},
                3);
}

const gt_python *gt_python_parse(gt_arena *arena, const char *text, gt_error *error)
{
    parser self = {.arena = arena, .start = text, .at = text, .error = error};
    if (strlen(text) > GT_PYTHON_MAX_BYTES) {
        return fail(&self, "it is too long");
    }
    node whole = expression(&self);
    (void)sees(&self, "");
    return !whole || !*self.at ? whole : fail(&self, "expected an operator, or the end");
}
