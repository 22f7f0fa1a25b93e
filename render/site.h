/* The whole site: every chapter, run page and asset of a book. */
#ifndef RENDER_SITE_H
#define RENDER_SITE_H

#include "book/book.h"

struct site_summary {
    size_t chapters, numbers, runs;
};

/* The book's data must be loaded. If `errors` already holds a failure, or this finds one, it goes
 * on to report the rest and leaves `folder` as it was. */
bool site_build(const struct book *book, const char *folder, struct site_summary *summary,
                struct errors *errors);

#endif
