/* Checking an archive with nothing but the archive. */
#ifndef ARCHIVE_VERIFY_H
#define ARCHIVE_VERIFY_H

#include "archive/unpacked.h"

struct verified {
    struct unpacked unpacked; /* on disk until the arena is released */
    size_t chains;            /* files that were followed to a commit */
    size_t chapters, numbers;
    bool has_charts;
    const char *builder;
    bool is_rebuilt; /* every file of its site was built again, with the same bytes */
};

/* The part of verify_archive that holds a loaded book to its proof, and its site's numbers to it.
 */
bool verify_book(struct verified *verified, struct errors *errors);

bool verify_archive(struct arena *arena, const char *path, const struct watcher *watcher,
                    struct verified *out, struct errors *errors);

#endif
