/* GitHub's ~~strikethrough~~. cmark-gfm's extension for it changes tables that all threads share,
 * so this finds it in the finished tree. */
#ifndef BOOK_STRIKE_H
#define BOOK_STRIKE_H

#include "book/document.h"

/* Turns each pair of ~~ among the children of one node into <del> and </del>. */
void strike_find(struct arena *arena, cmark_node *root);

#endif
