/* Tables on stdout, aligned for a terminal or as Markdown. Whatever a cell holds stays text. */
#ifndef GT_COMMANDS_PRINT_H
#define GT_COMMANDS_PRINT_H

#include "core/json.h"
#include "core/json_stream.h"

#define GT_TABLE_MAX_COLUMNS 16

/* Start with one that is zeroed but for `markdown`. The first row is the heading. */
typedef struct gt_table {
    bool markdown;
    gt_arena arena;
    const char **cells; /* NULL ends a row */
    size_t cell_count;
    size_t column;
    size_t widths[GT_TABLE_MAX_COLUMNS];
} gt_table;

void gt_table_cell(gt_table *table, const char *text);
void gt_table_end_row(gt_table *table);

/* Adds the cells and ends the row. */
void gt_table_row(gt_table *table, const char *const *cells);
#define GT_TABLE_ROW(table, ...) gt_table_row(table, (const char *const[]){__VA_ARGS__, NULL})

/* Prints the table and frees it. */
void gt_table_print(gt_table *table);

/* Text that can neither move a terminal's cursor nor, in Markdown, be read as markup. */
const char *gt_printable(gt_arena *arena, const char *text, bool markdown);

/* "256 x 8/CU, 2 substreams" for a generator's configuration, and "name=value" for others. */
const char *gt_config_text(gt_arena *arena, json_t *config);

/* Prints and releases the document. */
void gt_print_json(json_t *document);

/* Prints in the same form. */
gt_json_stream gt_printing_stream(void);

#endif
