/* Aligned columns for a terminal. Start from zeros with `arena` set. */
#ifndef CLI_COLUMNS_H
#define CLI_COLUMNS_H

#include "base/buf.h"
#include "base/str.h"

struct columns {
    struct arena *arena;
    size_t indent;
    const char *alignment; /* a letter a column, 'r' for right; the rest go left. May be NULL */
    VEC(strings) rows;
};

/* Control characters in a cell are shown harmlessly. `cells` is NULL-terminated. */
void columns_add_row(struct columns *columns, const char *const *cells);
void columns_add_cell(struct columns *columns, const char *text);

void columns_print(const struct columns *columns, struct buf *out);

#endif
