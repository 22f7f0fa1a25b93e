/* The commit behind each stored file, from one walk of the history. */
#ifndef STORE_HISTORY_H
#define STORE_HISTORY_H

#include "store/run.h"

/* Sets source.commit of each manifest and loaded file that HEAD holds with the same bytes, to the
 * oldest commit that added those bytes there. A merge adds only what none of its parents had. */
bool history_identify(struct arena *arena, const char *root, const run_list *runs,
                      struct errors *errors);

#endif
