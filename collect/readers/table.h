/* Tables, whatever their syntax. A reader only cuts its file into headers and rows of text;
 * table_read decides what each column is, and makes the samples.
 *
 *     table_header.c   the name and unit in a header
 *     table_cell.c     the number, range and unit in a cell
 *     table_survey.c   what each column holds, and which rows failed
 *     table_roles.c    what each column is for
 *     table_names.c    the key or metric that it gives
 *     table_samples.c  rows to samples
 *     table_notes.c    what the user is told */
#ifndef COLLECT_READERS_TABLE_H
#define COLLECT_READERS_TABLE_H

#include "collect/readers/builder.h"

struct table_cell {
    size_t column;
    const char *text;    /* trimmed */
    const char *pointer; /* in JSON, or NULL */
    int line;
};

/* A row need not have a cell in every column, so records of differing shapes cost nothing. */
struct table_row {
    size_t first_cell, cell_count;
    int line;
    enum row_shape {
        ROW_WHOLE,
        ROW_SHORT,    /* it ends before the header does: an error if a column of samples is cut */
        ROW_DAMAGED,  /* it starts as a row and ends as something else: an error if it has a sample
                       */
        ROW_EMBEDDED, /* it stands inside other text: noted if it has a sample, and never taken */
    } shape;
};

/* Texts are borrowed, and everything lives in the builder's scratch arena. */
struct table {
    struct builder *builder;
    int header_line; /* 0 if the names come with each row */
    strings headers;
    VEC(struct table_row) rows;
    VEC(struct table_cell) cells;
};

/* Returns the new column's index. Columns may be added between rows. */
size_t table_add_column(struct table *table, const char *header);

/* Cells go to the newest row, at most one for each column. A cell's line defaults to its row's. */
void table_add_row(struct table *table, int line, enum row_shape shape);
void table_add_cell(struct table *table, struct table_cell cell);

/* Adds the samples and notes to the builder, which the caller still has to finish. */
bool table_read(const struct table *table);

/* For readers that have to find the table: whether a text is a number or range, perhaps with a
 * known unit; and whether it is a header that could be no cell, such as `time (s)` or `value`. */
bool table_text_is_number(struct arena *arena, const char *text);
bool table_text_is_header(struct arena *arena, const char *text);

#endif
