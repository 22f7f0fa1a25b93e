/* Making a book of its own from an archive. */
#ifndef ARCHIVE_RESTORE_H
#define ARCHIVE_RESTORE_H

#include "archive/unpacked.h"

/* Where the history of an archive that has one is put. */
#define RESTORED_HISTORY_BRANCH "archived-history"

/* Whether `folder` is missing or empty. */
bool restore_check_folder(struct arena *arena, const char *folder, struct errors *errors);

/* The archive has been verified. The folder appears whole, as a new repository, or not at all. */
bool restore_archive(const struct unpacked *unpacked, const char *path, const char *folder,
                     struct errors *errors);

#endif
