/* The whole site: every chapter, run page and asset of a book. */
#ifndef RENDER_SITE_H
#define RENDER_SITE_H

#include "book/book.h"
#include "render/output.h"

struct site_summary {
    size_t chapters, numbers, charts, runs;
};

/* Renders into memory, and is true if `errors` then holds no failure. The output borrows from the
 * book. */
bool site_render(const struct book *book, struct output *output, struct site_summary *summary,
                 struct errors *errors);

/* The book's data must be loaded. If `errors` already holds a failure, or this finds one, it goes
 * on to report the rest and leaves `folder` as it was. */
bool site_build(const struct book *book, const char *folder, struct site_summary *summary,
                struct errors *errors);

#endif
