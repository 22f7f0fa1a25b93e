/* A site in memory. Nothing here touches a disk: render/publish.h does that. */
#ifndef RENDER_OUTPUT_H
#define RENDER_OUTPUT_H

#include "base/error.h"
#include "base/map.h"
#include "base/str.h"

struct output_file {
    const char *name; /* relative to the top of the site */
    struct bytes contents;
    const char *origin; /* the book's file that it comes from; NULL if benchbook makes it up */
};

/* Start from {.arena = ...}. */
struct output {
    struct arena *arena;
    VEC(struct output_file *) files;
    struct map by_name; /* each file, and each folder to the first file in it */
};

/* A name that is taken is an error. The first copies the contents; the second borrows them. */
void output_add(struct output *output, struct output_file file, struct errors *errors);
void output_borrow(struct output *output, struct output_file file, struct errors *errors);

/* NULL if there is no such file, or it is a folder. */
const struct output_file *output_find(const struct output *output, const char *name);

/* Whether a site may hold this name: it stays inside, hides nowhere, and fits on one line. */
bool output_name_is_valid(const char *name);

#endif
