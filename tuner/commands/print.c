#include "commands/print.h"

#include <gridtune/gridtune.h>

#include <ctype.h>
#include <string.h>

enum { INDENT = 2, REAL_DIGITS = 10 };

/* An underscore between two letters or digits is no markup, and is in nearly every name. */
static bool is_markup(const char *text, size_t i)
{
    return text[i] == '_' ? i == 0 || !isalnum((unsigned char)text[i - 1]) ||
                                !isalnum((unsigned char)text[i + 1])
                          : strchr("\\`*[]<>|&~#@$!:", text[i]) != NULL;
}

const char *gt_printable(gt_arena *arena, const char *text, bool markdown)
{
    char *printable = gt_arena_alloc(arena, strlen(text) + 1, 2);
    char *out = printable;
    for (size_t i = 0; text[i]; i++) {
        if (markdown && is_markup(text, i)) {
            *out++ = '\\';
        }
        *out++ = (char)(iscntrl((unsigned char)text[i]) ? ' ' : text[i]);
    }
    return printable;
}

static size_t width_of(const char *text)
{
    size_t width = 0;
    for (; *text; text++) {
        width += (*text & 0xC0) != 0x80;
    }
    return width;
}

void gt_table_cell(gt_table *table, const char *text)
{
    const size_t widest_padded = 120;
    if (table->column < GT_TABLE_MAX_COLUMNS) {
        const char *cell = gt_printable(&table->arena, text, table->markdown);
        const size_t width = width_of(cell);
        if (width > table->widths[table->column] && width <= widest_padded) {
            table->widths[table->column] = width;
        }
        table->column++;
        GT_APPEND(&table->arena, table->cells, table->cell_count, cell);
    }
}

void gt_table_end_row(gt_table *table)
{
    GT_APPEND(&table->arena, table->cells, table->cell_count, NULL);
    table->column = 0;
}

void gt_table_row(gt_table *table, const char *const *cells)
{
    for (; *cells; cells++) {
        gt_table_cell(table, *cells);
    }
    gt_table_end_row(table);
}

void gt_table_print(gt_table *table)
{
    size_t column = 0;
    size_t padding = 0; /* held back, so that no line ends in blanks */
    for (size_t i = 0; i < table->cell_count; i++) {
        const char *cell = table->cells[i];
        if (!cell) {
            fputs(table->markdown ? "|\n" : "\n", stdout);
            for (size_t rule = 0; table->markdown && i == column && rule < column; rule++) {
                fputs(rule + 1 < column ? "| --- " : "| --- |\n", stdout);
            }
            column = padding = 0;
            continue;
        }
        if (table->markdown) {
            printf("| %s ", cell);
        } else if (*cell) {
            printf("%*s%s", (int)padding, "", cell);
            padding = 0;
        }
        const size_t width = width_of(cell);
        padding += 2 + (width < table->widths[column] ? table->widths[column] - width : 0);
        column++;
    }
    gt_arena_free(&table->arena);
}

const char *gt_config_text(gt_arena *arena, json_t *config)
{
    const json_t *block = json_object_get(config, "block_size");
    const json_t *grid = json_object_get(config, "grid_size");
    const json_t *per_cu = json_object_get(config, "per_cu");
    const json_t *substreams = json_object_get(config, "substreams");
    const char *text = "";
    if (json_is_integer(block) && json_is_integer(grid) &&
        json_object_size(config) == (per_cu && substreams ? 4 : 2)) {
        const json_int_t blocks = json_integer_value(grid);
        const json_int_t count = json_integer_value(substreams);
        return gt_arena_printf(
            arena, "%lld x %s%s%s", json_integer_value(block),
            blocks == GT_MAX_GRID_SIZE ? "max" : gt_arena_printf(arena, "%lld", blocks),
            json_integer_value(per_cu) ? "/CU" : "",
            count ? gt_arena_printf(arena, ", %lld substream%s", count, count == 1 ? "" : "s")
                  : "");
    }
    for (void *i = json_object_iter(config); i; i = json_object_iter_next(config, i)) {
        const json_t *value = json_object_iter_value(i);
        text = gt_arena_printf(arena, "%s%s%s=%s", text, *text ? " " : "", json_object_iter_key(i),
                               json_is_string(value)
                                   ? json_string_value(value)
                                   : gt_arena_printf(arena, "%lld", json_integer_value(value)));
    }
    return text;
}

void gt_print_json(json_t *document)
{
    json_dumpf(document, stdout, JSON_INDENT(INDENT) | JSON_REAL_PRECISION(REAL_DIGITS));
    putchar('\n');
    json_decref(document);
}

gt_json_stream gt_printing_stream(void)
{
    return (gt_json_stream){stdout, .indent = INDENT, .real_digits = REAL_DIGITS};
}
