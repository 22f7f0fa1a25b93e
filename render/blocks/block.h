/* Blocks are fences with a YAML body. To add one, write one file and add one row to the table in
 * block.c. A build evaluates every block, then queues every chart, then writes every page. */
#ifndef RENDER_BLOCKS_BLOCK_H
#define RENDER_BLOCKS_BLOCK_H

#include "render/page.h"
#include "render/plotter.h"

struct block_renderer {
    struct block_type type; /* first, so that a block's type leads back here */

    /* NULL for a block that draws no chart. */
    void (*queue_charts)(const struct page *page, struct block *block, struct plotter *plotter);

    /* Each writes whole lines, the caption included. */
    void (*html)(const struct page *page, const struct block *block, struct buf *out);
    void (*markdown)(const struct page *page, const struct block *block, struct buf *out);
};

/* NULL-terminated. */
extern const struct block_type *const block_types[];

static inline const struct block_renderer *block_renderer_of(const struct block *block)
{
    return (const struct block_renderer *)block->type;
}

#endif
