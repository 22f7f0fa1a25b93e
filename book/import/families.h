/* The stored files that an imported one may repeat or continue: those of its name and keys. */
#ifndef BOOK_IMPORT_FAMILIES_H
#define BOOK_IMPORT_FAMILIES_H

#include "book/import/import.h"

struct relative {
    struct run *run;       /* NULL for a file of this import */
    struct run_file *file; /* likewise */
    struct bytes text;     /* no data until it is needed, or if it cannot be read */
    int copy;
    bool claimed;
    bool was_ranked, outgrown; /* is_outgrown's memory */
};

typedef VEC(struct relative) family;

/* Retracted runs are left out, and put in import->retracted. */
struct map families_list(struct import *import);

/* An empty one is made if there is none. */
family *family_of(struct import *import, struct map *families, const char *name,
                  const key_set *keys);

#endif
