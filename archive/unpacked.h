/* The book inside a bag, loaded from the bag's files and its proof alone. An archive's site is
 * built from this and checked against this, so that neither can rest on anything outside it. */
#ifndef ARCHIVE_UNPACKED_H
#define ARCHIVE_UNPACKED_H

#include "archive/layout.h"
#include "book/book.h"

struct unpacked {
    struct bag bag;
    const struct watcher *watcher; /* may be NULL */
    const struct proof *proof;
    struct book *book;
};

/* The bag must have its book and proof. Checks each run against its hashes and its commit. */
bool unpacked_load(struct unpacked *unpacked, struct errors *errors);

/* Works out samples.csv, and writes it to `fd` unless that is negative. If a write fails, the
 * result has no hash, and errno says why. */
struct bag_file unpacked_samples(const struct unpacked *unpacked, int fd);

/* Text that is equal where the same book gives the same site, byte for byte. */
const char *unpacked_builder(struct arena *arena, bool has_charts);

/* A file's name within the book, or NULL if it lies elsewhere in the bag. */
const char *unpacked_book_file(const struct bag_file *file);

bool unpacked_read(struct arena *arena, const struct unpacked *unpacked, const char *name,
                   struct bytes *out, struct errors *errors);

/* What a book records of the archive at `path`; not yet sealed. */
struct archive_origin unpacked_origin(const struct unpacked *unpacked, const char *path);

#endif
