#include "core/file.h"
#include "runners/manifest/expression_tree.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A chain of comparisons evaluates its inner operands twice. */
#define MAX_STEPS (8 * (size_t)GT_MAX_EXPRESSION_LENGTH)

/* clang-format off */
/* Longer spellings come first. A precedence of 0 marks a function. */
static const struct spelling {
    const char *text;
    operation operation;
    int precedence;
} spellings[] = {
    {"||", OR, 1}, {"&&", AND, 2}, {"==", EQUAL, 6}, {"!=", UNEQUAL, 6}, {"<=", AT_MOST, 7},
    {">=", AT_LEAST, 7}, {"<<", SHIFT_LEFT, 8}, {">>", SHIFT_RIGHT, 8}, {"|", BIT_OR, 3},
    {"^", BIT_XOR, 4}, {"&", BIT_AND, 5}, {"<", LESS, 7}, {">", GREATER, 7}, {"+", ADD, 9},
    {"-", SUBTRACT, 9}, {"*", MULTIPLY, 10}, {"/", DIVIDE, 10}, {"%", REMAINDER, 10},
    {"min", MIN, 0}, {"max", MAX, 0}, {"ceil_div", CEIL_DIV, 0}, {NULL, CONSTANT, 0}};
/* clang-format on */

/* Its functions return NULL once they have set the error. */
typedef struct parser {
    gt_arena *arena;
    const char *text;
    const char *at;
    const char *place;
    gt_symbols symbols;
    int depth;
    uint64_t uses;
    gt_error *error;
} parser;

const gt_symbol *gt_symbol_find(gt_symbols symbols, const char *name, size_t length)
{
    for (size_t i = 0; i < symbols.count; ++i) {
        if (strncmp(symbols.items[i].name, name, length) == 0 && !symbols.items[i].name[length]) {
            return &symbols.items[i];
        }
    }
    return NULL;
}

static const node *fail(parser *self, const char *cause)
{
    gt_error_set(self->error, GT_EXIT_INPUT, "%sat character %td of \"%.200s\": %s", self->place,
                 self->at - self->text + 1, self->text, cause);
    return NULL;
}

static const node *make(parser *self, node made)
{
    made.size = 1;
    for (size_t i = 0; i < 3 && made.operands[i]; ++i) {
        made.size += made.operands[i]->size;
    }
    return made.size <= MAX_STEPS ? memcpy(GT_NEW(self->arena, node, 1), &made, sizeof made)
                                  : fail(self, "it is nested too deeply");
}

static const node *constant(parser *self, int64_t value)
{
    return make(self, (node){.operation = CONSTANT, .value = value});
}

static const node *combine(parser *self, operation how, const node *left, const node *right)
{
    return left && right ? make(self, (node){how, .operands = {left, right}}) : NULL;
}

static bool accept(parser *self, const char *text)
{
    self->at += strspn(self->at, " \t\r\n");
    const bool found = strncmp(self->at, text, strlen(text)) == 0;
    self->at += found ? strlen(text) : 0;
    return found;
}

static bool expect(parser *self, const char *text)
{
    return accept(self, text) || fail(self, gt_arena_printf(self->arena, "expected '%s'", text));
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '.') {
        ++length;
    }
    return length;
}

static const node *parse_choice(parser *self);

static const node *parse_number(parser *self)
{
    char *end = NULL;
    errno = 0;
    const int64_t value = strtoll(self->at, &end, 0);
    if (errno || end != self->at + name_length(self->at)) {
        return fail(self, "expected an integer that fits in 64 bits");
    }
    self->at = end;
    return constant(self, value);
}

static const node *look_up(parser *self, const char *start, const char *name)
{
    const gt_symbol *symbol = gt_symbol_find(self->symbols, name, strlen(name));
    if (symbol && symbol->unusable) {
        self->at = start;
        return fail(self, symbol->unusable);
    }
    if (symbol && symbol->constant) {
        return constant(self, symbol->value);
    }
    if (symbol) {
        self->uses |= (uint64_t)1 << (symbol->value < 63 ? symbol->value : 63);
        const node *variable = make(self, (node){VARIABLE, .value = symbol->value});
        return symbol->table
                   ? make(self, (node){LOOK_UP, .table = symbol->table, .operands = {variable}})
                   : variable;
    }
    if (strcmp(name, "true") == 0 || strcmp(name, "false") == 0) {
        return constant(self, *name == 't');
    }
    const char *known = "";
    for (size_t i = 0; i < self->symbols.count && strlen(known) < 1000; ++i) {
        known = gt_arena_printf(self->arena, "%s%s, ", known, self->symbols.items[i].name);
    }
    self->at = start;
    return fail(self, gt_arena_printf(self->arena,
                                      "unknown name '%s'; known here are %smin, max and ceil_div",
                                      name, known));
}

static const node *parse_name(parser *self)
{
    const char *start = self->at;
    const char *name = gt_arena_printf(self->arena, "%.*s", (int)name_length(start), start);
    self->at += strlen(name);
    if (strcmp(name, "sizeof") == 0 && accept(self, "(") && accept(self, "")) {
        const size_t length = name_length(self->at);
        name = gt_arena_printf(self->arena, "sizeof(%.*s)", (int)length, self->at);
        self->at += length;
        return expect(self, ")") ? look_up(self, start, name) : NULL;
    }
    for (const struct spelling *function = spellings; function->text; ++function) {
        if (strcmp(function->text, name) == 0 && accept(self, "(")) {
            const node *left = parse_choice(self);
            const node *right = left && expect(self, ",") ? parse_choice(self) : NULL;
            return right && expect(self, ")") ? combine(self, function->operation, left, right)
                                              : NULL;
        }
    }
    return look_up(self, start, name);
}

static const node *parse_operand(parser *self)
{
    if (accept(self, "(")) {
        const node *inner = parse_choice(self);
        return inner && expect(self, ")") ? inner : NULL;
    }
    if (accept(self, "-")) {
        return combine(self, SUBTRACT, constant(self, 0), parse_operand(self));
    }
    if (accept(self, "!")) {
        return combine(self, EQUAL, constant(self, 0), parse_operand(self));
    }
    if (isdigit((unsigned char)*self->at)) {
        return parse_number(self);
    }
    return name_length(self->at) > 0 ? parse_name(self) : fail(self, "expected a number or a name");
}

static bool is_comparison(operation how)
{
    return how >= EQUAL && how <= GREATER;
}

/* `a < b < c` is `a < b && b < c`. */
static const node *parse_operations(parser *self, int least_precedence)
{
    const node *left = parse_operand(self);
    const node *right = NULL;
    for (int precedence = 0; left;) {
        const char *before = self->at;
        const struct spelling *next = spellings;
        while (next->precedence > 0 && !accept(self, next->text)) {
            ++next;
        }
        if (next->precedence < least_precedence) {
            self->at = before;
            break;
        }
        const bool chained = next->precedence == precedence && is_comparison(next->operation);
        const node *middle = right;
        precedence = next->precedence;
        right = parse_operations(self, precedence + 1);
        left = chained ? combine(self, AND, left, combine(self, next->operation, middle, right))
                       : combine(self, next->operation, left, right);
    }
    return left;
}

static const node *parse_choice(parser *self)
{
    if (++self->depth > GT_MAX_EXPRESSION_DEPTH) {
        return fail(self, "it is nested too deeply");
    }
    const node *result = parse_operations(self, 1);
    if (result && accept(self, "?")) {
        const node *yes = parse_choice(self);
        const node *no = yes && expect(self, ":") ? parse_choice(self) : NULL;
        result = no ? make(self, (node){CHOOSE, .operands = {result, yes, no}}) : NULL;
    }
    --self->depth;
    return result;
}

bool gt_expression_parse(gt_arena *arena, const char *text, const char *place, gt_symbols symbols,
                         gt_expression *expression, gt_error *error)
{
    if (strlen(text) > GT_MAX_EXPRESSION_LENGTH) {
        return GT_FAIL(error, GT_EXIT_INPUT, "%san expression may have at most %d characters",
                       place, GT_MAX_EXPRESSION_LENGTH);
    }
    parser self = {arena, text, text, place, symbols, .error = error};
    const node *root = parse_choice(&self);
    *expression = (gt_expression){place, root, self.uses};
    if (expression->root && accept(&self, "") && *self.at) {
        expression->root = fail(&self, "expected one of C's operators, or the end");
    }
    return expression->root != NULL;
}

static const char *word_for(gt_arena *arena, const node *at, const char *const *names,
                            const size_t *table_sizes)
{
    if (at->table && at->operands[0]) {
        gt_paths values = {0};
        for (size_t i = 0; i < table_sizes[at->operands[0]->value]; ++i) {
            GT_APPEND(arena, values.items, values.count,
                      gt_arena_printf(arena, "%" PRId64, at->table[i]));
        }
        return gt_arena_printf(arena, "[%s]", gt_join(arena, values, ","));
    }
    for (const struct spelling *each = spellings; each->text; ++each) {
        if (each->operation == at->operation) {
            return each->precedence ? each->text : gt_arena_printf(arena, "%s()", each->text);
        }
    }
    return at->operation == CHOOSE     ? "?:"
           : at->operation == VARIABLE ? names[at->value]
                                       : gt_arena_printf(arena, "%" PRId64, at->value);
}

static void list_words(gt_arena *arena, const node *at, const char *const *names,
                       const size_t *table_sizes, gt_paths *words)
{
    for (size_t i = 0; i < 3 && at->operands[i]; ++i) {
        list_words(arena, at->operands[i], names, table_sizes, words);
    }
    GT_APPEND(arena, words->items, words->count, word_for(arena, at, names, table_sizes));
}

const char *gt_expression_postfix(gt_arena *arena, const gt_expression *expression,
                                  const char *const *names, const size_t *table_sizes)
{
    gt_paths words = {0};
    list_words(arena, expression->root, names, table_sizes, &words);
    return gt_join(arena, words, " ");
}
