/* What commands say on standard error. */
#ifndef CLI_MESSAGES_H
#define CLI_MESSAGES_H

#include "base/error.h"

struct site_summary;

/* One mistake in a block can be met once for each of its cells; it is said once. */
void messages_print(const struct errors *errors);

/* Adds how a build ended. `page` is the one to open, or NULL. */
void messages_note_build(struct errors *errors, const struct site_summary *summary, size_t failures,
                         const char *page);

#endif
