/* Whether an archive has the files that `create` gives it: no others, and all of them. */
#ifndef ARCHIVE_VERIFY_FILES_H
#define ARCHIVE_VERIFY_FILES_H

#include "archive/unpacked.h"

/* Before its book is loaded. What passes is safe to restore: it has nothing that git, a CI service
 * or benchbook's cache would act on. */
bool verify_nothing_foreign(const struct bag *bag, struct errors *errors);

/* Leaving a run, a retraction or a chapter out misleads as surely as editing one.
 * An archive of one chapter is not held to this. */
void verify_nothing_missing(const struct unpacked *unpacked, struct errors *errors);

#endif
