/* The keys of an imported file: what the user, the machine and the file say, reconciled. */
#ifndef BOOK_IMPORT_KEYS_H
#define BOOK_IMPORT_KEYS_H

#include "book/import/import.h"

/* Sets the file's `keys`, and puts them on its batches. What is declared wins over the file, with a
 * warning, unless that would pool samples that the file tells apart. A machine's fact that the file
 * contradicts is an error. */
bool import_settle_keys(struct import *import, struct import_file *file);

#endif
