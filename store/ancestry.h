/* The commits that lead to HEAD, as far back as the book goes, each with its data/ tree.
 *
 * The book is followed when its folder is moved, or merged in from another repository. */
#ifndef STORE_ANCESTRY_H
#define STORE_ANCESTRY_H

#include "base/series.h"
#include "store/repository.h"

struct revision {
    struct commit commit;
    git_oid id, root;
    git_oid data; /* all zeros if it has no data/ */
    VEC(struct revision *) parents;
};

typedef VEC(struct revision *) revision_list;

/* Parents before children, so HEAD is last. Empty before the first commit. */
bool ancestry_load(struct arena *arena, const struct repository *repository, revision_list *out,
                   struct errors *errors);

#endif
