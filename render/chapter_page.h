/* A chapter's three files: NAME.html, NAME.md and NAME.numbers.json. */
#ifndef RENDER_CHAPTER_PAGE_H
#define RENDER_CHAPTER_PAGE_H

#include "audit/audit.h"
#include "render/layout.h"
#include "render/plotter.h"

/* The plots are drawn between these two. */
void chapter_page_queue_charts(struct layout *layout, const struct chapter *chapter,
                               struct plotter *plotter);
void chapter_page_write(struct layout *layout, const struct chapter *chapter,
                        const struct chapter_audit *audit);

#endif
