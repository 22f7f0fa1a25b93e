/* A chapter's three files: NAME.html, NAME.md and NAME.numbers.json. */
#ifndef RENDER_CHAPTER_PAGE_H
#define RENDER_CHAPTER_PAGE_H

#include "render/layout.h"
#include "render/plotter.h"

/* `position` is the chapter's among layout->chapters. The plotter runs between these two. */
void chapter_page_queue_charts(struct layout *layout, size_t position, struct plotter *plotter);
void chapter_page_write(struct layout *layout, size_t position);

#endif
