/* What the fuzz targets share. A target takes any bytes, and aborts if a promise is broken.
 *
 * An input is a first part, and then any number of parts that each follow a line `@@@ NAME`. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "base/error.h"
#include "base/str.h"

struct input_part {
    const char *name; /* "" for the first */
    struct bytes bytes;
};

/* One input. All of it is released afterwards. */
struct trial {
    struct arena *arena;
    struct errors *errors;
    VEC(struct input_part) parts;
    struct bytes first;
};

struct fuzz_target {
    const char *name;
    void (*run)(struct trial *trial);
};

extern const struct fuzz_target readers_target, expressions_target, chapters_target,
    templates_target, manifests_target, archives_target;

/* Ended by NULL. */
extern const struct fuzz_target *const fuzz_targets[];

void fuzz_run(const struct fuzz_target *target, struct bytes input);

/* No data if there is no such part. */
struct bytes trial_part(const struct trial *trial, const char *name);

/* `text` with each `mark` replaced. */
struct bytes trial_replace(const struct trial *trial, struct bytes text, const char *mark,
                           struct bytes with);

/* Holds the call that gave `ok` to having added a failure exactly if it failed, and empties the
 * list. Returns `ok`. */
#define SETTLED(trial, ok) trial_settle(trial, ok, #ok, __FILE__, __LINE__)
bool trial_settle(struct trial *trial, bool ok, const char *call, const char *file, int line);

/* `detail` is shown if the condition fails. */
#define PROMISE(condition, detail)                                                                 \
    ((condition) ? (void)0 : fuzz_broken(#condition, detail, __FILE__, __LINE__))
_Noreturn void fuzz_broken(const char *promise, const char *detail, const char *file, int line);

/* Whether it is UTF-8 with no NUL. */
bool is_text(struct bytes bytes);

/* A folder of this process, outside which no target reads or writes. `name` is within it. */
const char *scratch_path(struct arena *arena, const char *name);
void scratch_write(const char *name, struct bytes contents);
void scratch_remove(const char *name);

/* Reads a file that the harness names, wherever it is. */
struct bytes harness_read(struct arena *arena, const char *path);

#endif
