/* The inline half of the HTML writer: text, links, images and raw HTML. */
#ifndef RENDER_PROSE_INLINE_H
#define RENDER_PROSE_INLINE_H

#include "render/prose.h"

struct html_writer {
    const struct page *page;
    const struct document *document;
    bool in_link; /* so it must write no link of its own */
    struct buf out;
    struct map ids; /* those given out; that of a heading leads to how often it was wanted */
    size_t column, footnotes;
};

/* Any inline node, and a block of raw HTML. */
void prose_inline_write(struct html_writer *writer, struct walk *walk);

#endif
