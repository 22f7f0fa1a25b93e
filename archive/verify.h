/* Checking an archive with nothing but the archive. */
#ifndef ARCHIVE_VERIFY_H
#define ARCHIVE_VERIFY_H

#include "archive/unpacked.h"

struct verified {
    struct unpacked unpacked; /* on disk until the arena is released */
    size_t chains;            /* files that were followed to a commit */
    size_t chapters, numbers;
    const char *builder;
    bool is_rebuilt; /* every file of its site was built again, with the same bytes */
};

bool verify_archive(struct arena *arena, const char *path, struct verified *out,
                    struct errors *errors);

#endif
