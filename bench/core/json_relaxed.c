#include "core/json_relaxed.h"

#include <ctype.h>
#include <string.h>

typedef struct cursor {
    const char *in;
    const char *end;
    char *out;
} cursor;

static void copy_string(cursor *c)
{
    const char quote = *c->in++;
    *c->out++ = '"';
    while (c->in < c->end && *c->in != quote && *c->in != '\n') {
        if (*c->in == '\\' && c->in + 1 < c->end) {
            c->in++;
            if (*c->in != '\'') {
                *c->out++ = '\\';
            }
        } else if (*c->in == '"') {
            *c->out++ = '\\';
        }
        *c->out++ = *c->in++;
    }
    if (c->in < c->end && *c->in == quote) {
        c->in++;
        *c->out++ = '"';
    }
}

/* Returns false if a block comment never ends. */
static bool blank_comment(cursor *c)
{
    const bool block = c->in[1] == '*';
    const char *stop = c->in + 2;
    while (stop < c->end && (block ? stop[0] != '*' || stop[1] != '/' : !strchr("\r\n", *stop))) {
        stop++;
    }
    if (block && stop == c->end) {
        return false;
    }
    for (stop += block ? 2 : 0; c->in < stop; c->in++) {
        const bool continues_character = (*c->in & 0xC0) == 0x80;
        if (!continues_character) {
            *c->out++ = *c->in == '\n' ? '\n' : ' ';
        }
    }
    return true;
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && memcmp(text, word, length) == 0;
}

static void copy_word(cursor *c)
{
    const char *word = c->in++;
    while (isalnum((unsigned char)*c->in) || *c->in == '_') {
        c->in++;
    }
    const size_t length = (size_t)(c->in - word);
    if (c->in[strspn(c->in, " \t\r\n")] == ':') {
        *c->out++ = '"';
        c->out = mempcpy(c->out, word, length);
        *c->out++ = '"';
    } else if (is_word(word, length, "NaN") || is_word(word, length, "Infinity") ||
               is_word(word, length, "-Infinity")) {
        c->out = stpcpy(c->out, "null");
    } else {
        c->out = mempcpy(c->out, word, length);
    }
}

gt_strict_json gt_json_make_strict(gt_arena *arena, gt_text relaxed)
{
    /* Nothing more than doubles in length. */
    gt_strict_json strict = {.text.bytes = gt_arena_alloc(arena, relaxed.size + 1, 2)};
    cursor c = {relaxed.bytes, relaxed.bytes + relaxed.size, strict.text.bytes};
    size_t depth = 0;
    char *comma = NULL; /* the last token, if it is a comma that follows a value */
    bool after_value = false;
    if (strncmp(c.in, "\xEF\xBB\xBF", 3) == 0) {
        c.in += 3;
    }
    while (c.in < c.end) {
        const char first = *c.in;
        if (first == ' ' || first == '\n' || first == '\r' || first == '\t') {
            *c.out++ = *c.in++;
            continue;
        }
        if (first == '/' && (c.in[1] == '/' || c.in[1] == '*')) {
            if (blank_comment(&c)) {
                continue;
            }
            strict.unclosed = true;
            *c.out++ = '/';
            break;
        }
        if (first == '{' || first == '[') {
            depth++;
            strict.deepest = depth > strict.deepest ? depth : strict.deepest;
        } else if ((first == '}' || first == ']') && depth > 0) {
            depth--;
            if (comma) {
                *comma = ' ';
            }
        }
        comma = first == ',' && after_value ? c.out : NULL;
        after_value = first != ',' && first != '{' && first != '[' && first != ':';
        if (first == '"' || first == '\'') {
            copy_string(&c);
        } else if (isalpha((unsigned char)first) || first == '_' ||
                   (first == '-' && c.in[1] == 'I')) {
            copy_word(&c);
        } else {
            *c.out++ = *c.in++;
        }
    }
    strict.unclosed |= depth > 0;
    strict.text.size = (size_t)(c.out - strict.text.bytes);
    return strict;
}
