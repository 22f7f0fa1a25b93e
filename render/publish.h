/* Brings a folder up to date with a site in memory, and harms nothing else that is there.
 *
 * Every check comes before the first change. Then the ledger is widened to cover both sites, files
 * are renamed into place, and the ledger is narrowed again: so whenever a build is killed, the next
 * one knows each file for its own. */
#ifndef RENDER_PUBLISH_H
#define RENDER_PUBLISH_H

#include "render/output.h"

/* Whether the book at `root` may be built into `folder`. */
bool publish_check_folder(const char *root, const char *folder, struct errors *errors);

bool publish(const struct output *output, const char *folder, struct errors *errors);

#endif
