/* The code in a parsed document: ```{name} fences, which become blocks, and ordinary listings. */
#ifndef BOOK_FENCES_H
#define BOOK_FENCES_H

#include "book/masked_lines.h"

/* Fills the document's `fences` and `listings`. */
void fences_find(struct arena *arena, struct document *document, const line_list *lines);

#endif
