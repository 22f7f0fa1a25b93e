/* A GitHub Actions workflow that audits and publishes a book. */
#ifndef BOOK_WORKFLOW_H
#define BOOK_WORKFLOW_H

#include "base/error.h"

/* From the top of the repository, where GitHub looks for it. */
#define WORKFLOW_FILE ".github/workflows/benchbook.yml"

/* Writes and commits it for the book in `folder`. Another file of that name is never replaced. */
bool workflow_add(struct arena *arena, const char *folder, struct errors *errors);

#endif
