/* Where `run` writes as it measures, so that a kill or a full disk loses no finished sample.
 *
 * A spool is a folder in the repository's git folder, which neither `git add` nor `git clean`
 * reaches; in a book without one, it hides under data/. Its process holds a lock on it, which ends
 * when the process does. It is removed once its run is stored and committed. */
#ifndef STORE_SPOOL_H
#define STORE_SPOOL_H

#include "store/run.h"

#define SPOOL_PLAN "plan.yaml"
#define SPOOL_JOURNAL "journal.jsonl"
#define SPOOL_OUTPUT "output.log"

struct spool_file {
    int fd;
    size_t written;
};

struct spool {
    struct arena *arena;
    const char *path;
    const char *run_id; /* as given to spool_promise, or NULL */
    struct spool_file journal, output;
};

typedef VEC(struct spool *) spool_list;

/* `run` has its keys and no files. The caller holds store_lock. It is in use until the arena is
 * released, and this process must not list the spools until then. NULL after an error. */
struct spool *spool_create(struct arena *arena, const char *root, const struct run *run,
                           bool commits, struct bytes plan, struct errors *errors);

/* Takes all that there is so far, and writes what is new. It waits for the disk only with `syncs`.
 * If it fails, errno says why, and it may be tried again. */
bool spool_append(struct spool *spool, struct bytes journal, struct bytes output, bool syncs);

/* Notes the id under which it is about to be stored, so that it is never stored twice. */
void spool_promise(struct spool *spool, const char *run_id);

void spool_remove(const struct spool *spool);

/* Those of the book whose process is gone. Only under store_lock is none of them still being made.
 */
spool_list spool_list_abandoned(struct arena *arena, const char *root);

struct spool_contents {
    struct run *run; /* as given to spool_create */
    bool commits;
    struct bytes plan, journal, output;
};

/* False if it was never finished being made, or is partly removed: it then holds nothing of use. */
bool spool_is_whole(const struct spool *spool);
bool spool_read(const struct spool *spool, struct spool_contents *out, struct errors *errors);

#endif
