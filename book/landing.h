/* Reads off a freshly parsed tree where each spot's token has landed. */
#ifndef BOOK_LANDING_H
#define BOOK_LANDING_H

#include "book/document.h"

/* Sets every spot's `landing` and `quote_depth`, and gives each node of raw HTML its pieces. */
void landing_survey(struct arena *arena, struct document *document);

#endif
