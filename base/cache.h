/* Files in a book's .benchbook/ folder, which hold what can be worked out again.
 *
 * A file is believed only if its checksum holds and this build of benchbook wrote it, for this
 * user, in this very folder. The folder is known by its path and by the stamp of its .gitignore,
 * which no copy, clone or archive can reproduce. No symbolic link is followed, and no failure is
 * reported. Whether the contents are still up to date is for the caller to find out.
 *
 * Threads may use different files at once. Of two processes that write one file, either wins, or
 * the file fails its checksum. */
#ifndef BASE_CACHE_H
#define BASE_CACHE_H

#include "base/str.h"

#define CACHE_FOLDER ".benchbook"

/* `root` is the book's, and `name` has no slash. The bytes are mapped, aligned, read-only and with
 * no NUL after them, until the arena is released. False if there is nothing to believe. */
bool cache_read(struct arena *arena, const char *root, const char *name, struct bytes *out);

void cache_write(const char *root, const char *name, struct bytes contents);

/* Removes every file. If it fails, errno says why. */
bool cache_clear(const char *root);

#endif
