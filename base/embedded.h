/* The files of templates/, compiled into the program. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include <stddef.h>

struct embedded_file {
    const char *name; /* relative to templates/ */
    const char *data; /* NUL-terminated */
    size_t len;
};

/* Sorted by name, and ended by an entry with no name. */
extern const struct embedded_file embedded_files[];

/* NULL if there is no such file. */
const struct embedded_file *embedded_find(const char *name);

/* A hash of all the source that this program was built from. */
extern const char source_digest[];

#endif
