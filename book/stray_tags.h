/* Where the tags stand that book/tags.h takes for text, such as the one in sort<int>. GitHub would
 * drop or obey them, so the Markdown output escapes them.
 *
 * cmark's inline positions cannot be trusted. So each candidate is marked with its offset, and the
 * marks are read off a second parse. */
#ifndef BOOK_STRAY_TAGS_H
#define BOOK_STRAY_TAGS_H

#include "book/document.h"

typedef VEC(size_t) offset_list;

/* The offset in the source of the < of each. */
offset_list stray_tags_find(struct arena *arena, const struct document *document);

#endif
