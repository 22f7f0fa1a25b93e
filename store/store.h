/* The runs under a book's data/ folder. `root` is the book's. */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "store/git.h"
#include "store/run.h"

/* Reads every manifest, in the order of the ids. A run that cannot be read is reported and left
 * out; the others are still returned. */
bool store_list(struct arena *arena, const char *root, run_list *out, struct errors *errors);

/* Reads a file of a run into its `contents`, if it matches its hash, and fills in its `source`. */
bool store_load_file(struct arena *arena, const char *root, const struct run *run,
                     struct run_file *file, struct errors *errors);

/* Adds a file with these contents to a run that is being made. `wanted` is the relative path that
 * it should have; the one it gets is safe on any file system and unique in the run. `taken` starts
 * empty and is the same for all of a run's files. The result lasts until the next addition. */
struct run_file *store_add_file(struct arena *arena, struct run *run, struct map *taken,
                                const char *wanted, struct bytes contents);

/* Seals the run and puts its folder in place, whole or not at all. The caller holds store_lock. */
bool store_write(struct arena *arena, const char *root, struct run *run, struct errors *errors);

/* Commits these runs, whose files are loaded, and nothing else. `commit` is set to the new commit's
 * id, or to NULL if they were committed already. If it fails, they stay on disk, uncommitted. */
bool store_commit(struct arena *arena, const char *root, const run_list *runs, const char *message,
                  const char **commit, struct errors *errors);

/* Keeps other writers of this repository out until the arena is released. */
bool store_lock(struct arena *arena, const char *root, struct errors *errors);

#endif
