#include "core/source_text.h"

#include <ctype.h>
#include <string.h>

#define RENDERED_MARK "Rendered by `gridtune render`"
#define RENDERED_MARK_WITHIN 400
#define MAX_RAW_DELIMITER 16

bool gt_source_read(gt_arena *arena, const char *path, gt_text *text, gt_error *error)
{
    gt_text raw;
    if (!gt_file_read(arena, path, GT_MAX_SOURCE_BYTES, &raw, error)) {
        return false;
    }
    *text = (gt_text){raw.bytes, 0};
    for (size_t i = strncmp(raw.bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; i < raw.size; ++i) {
        if (raw.bytes[i] != '\r' || raw.bytes[i + 1] != '\n') {
            text->bytes[text->size++] = (char)(raw.bytes[i] == '\r' ? '\n' : raw.bytes[i]);
        }
    }
    text->bytes[text->size] = '\0';
    return strlen(text->bytes) == text->size ||
           GT_FAIL(error, GT_EXIT_INPUT, "%s: it has NUL bytes; save it as UTF-8", path);
}

bool gt_source_is_rendered(gt_text text)
{
    const size_t start = text.size < RENDERED_MARK_WITHIN ? text.size : RENDERED_MARK_WITHIN;
    return memmem(text.bytes, start, RENDERED_MARK, strlen(RENDERED_MARK)) != NULL;
}

static const char *join_continued_lines(gt_arena *arena, gt_text text)
{
    char *joined = GT_NEW(arena, char, text.size + 1);
    char *out = joined;
    for (const char *at = text.bytes; *at; ++at) {
        if (at[0] == '\\' && at[1] == '\n') {
            ++at;
        } else {
            *out++ = *at;
        }
    }
    return joined;
}

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

/* Each of these returns the end of what starts at `at`. One that is not closed ends with its line.
 */
static const char *skip_quoted(const char *at, char closer)
{
    for (++at; *at && *at != closer && *at != '\n'; ++at) {
        at += *at == '\\' && closer != '>' && at[1];
    }
    return at + (*at == closer);
}

static const char *skip_raw_string(const char *at)
{
    char closer[MAX_RAW_DELIMITER + 3] = ")";
    const size_t length = strcspn(at + 1, "( \"\n");
    if (length > MAX_RAW_DELIMITER || at[1 + length] != '(') {
        return skip_quoted(at, '"');
    }
    memcpy(closer + 1, at + 1, length);
    closer[1 + length] = '"';
    const char *end = strstr(at, closer);
    return end ? end + strlen(closer) : strchr(at, '\0');
}

static const char *skip_number(const char *at)
{
    do {
        at += strchr("eEpP", *at) && (at[1] == '+' || at[1] == '-') ? 2 : 1;
    } while (is_word_byte(*at) || *at == '.' || (*at == '\'' && is_word_byte(at[1])));
    return at;
}

/* With the literal that it may be the prefix of. */
static const char *skip_word(const char *at)
{
    const char *start = at;
    while (is_word_byte(*at)) {
        ++at;
    }
    if (at - start > 3 || strspn(start, "LuU8R") != (size_t)(at - start)) {
        return at;
    }
    if (*at == '"' && at[-1] == 'R') {
        return skip_raw_string(at);
    }
    return *at == '"' || *at == '\'' ? skip_quoted(at, *at) : at;
}

static const char *skip_token(const char *at)
{
    static const char *const operators[] = {"<<<", ">>>", "<<=", ">>=", "<=>", "->*",
                                            "...", "->",  "++",  "--",  "<<",  ">>",
                                            "&&",  "||",  "::",  "##",  ".*"};
    if (*at == '"' || *at == '\'') {
        return skip_quoted(at, *at);
    }
    if (isdigit((unsigned char)at[*at == '.'])) {
        return skip_number(at);
    }
    if (is_word_byte(*at)) {
        return skip_word(at);
    }
    for (size_t i = 0; i < sizeof operators / sizeof *operators; ++i) {
        if (*at == *operators[i] && strncmp(at, operators[i], strlen(operators[i])) == 0) {
            return at + strlen(operators[i]);
        }
    }
    return at + 1 + (at[1] == '=' && strchr("+-*/%&|^<>=!", *at));
}

static const char *skip_blank(const char *at)
{
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : strchr(at, '\0');
    }
    return at[0] == '/' && at[1] == '/' ? strchrnul(at, '\n') : at + strspn(at, " \t\f\v");
}

const char *gt_source_next_line(const char *at)
{
    for (const char *start = at; *at && (*at != '\n' || (at > start && at[-1] == '\\'));) {
        at = skip_blank(at) != at ? skip_blank(at) : skip_token(at);
    }
    return at + (*at == '\n');
}

static bool is_so_far(const char *directive, const char *out, const char *text)
{
    return directive && (size_t)(out - directive) == strlen(text) &&
           memcmp(directive, text, strlen(text)) == 0;
}

gt_text gt_source_tokens(gt_arena *arena, gt_text text)
{
    char *const tokens = GT_NEW(arena, char, 3 * text.size + 1);
    char *out = tokens;
    const char *directive = NULL; /* where the one in hand began in `tokens` */
    bool starts_line = true;
    for (const char *at = join_continued_lines(arena, text), *end = NULL; *at; at = end) {
        if ((end = skip_blank(at)) != at) {
            continue;
        }
        if (*at == '\n') {
            out = directive ? stpcpy(out, "\n") : out;
            directive = NULL;
            starts_line = true;
            ++end;
            continue;
        }
        if (*at == '#' && starts_line) {
            out = out > tokens && out[-1] != '\n' ? stpcpy(out, "\n") : out;
            directive = out;
        }
        const bool names_file = *at == '<' && (is_so_far(directive, out, "# include ") ||
                                               is_so_far(directive, out, "# include_next "));
        end = names_file ? skip_quoted(at, '>') : skip_token(at);
        /* With a space before its bracket, a macro has no parameters. */
        end += *end == '(' && is_so_far(directive, out, "# define ");
        out = stpcpy(mempcpy(out, at, (size_t)(end - at)), " ");
        starts_line = false;
    }
    out = directive ? stpcpy(out, "\n") : out;
    return (gt_text){tokens, (size_t)(out - tokens)};
}
