/* What other pages show of a chapter. It is needed before any page is written, so it comes from
 * skimming the chapter, or from the memo. */
#ifndef RENDER_HEAD_H
#define RENDER_HEAD_H

#include <pthread.h>

#include "book/targets.h"
#include "render/outline.h"

struct layout;

struct head {
    const char *file;
    struct bytes text; /* read once, so that all of a build sees the same; NULL if unreadable */
    const char *hash;  /* of the text */
    struct outline_chapter entry;
    bool summary_refers; /* so it depends on other chapters */
    bool is_broken;      /* most errors are found only once the chapters are written */

    pthread_mutex_t lock;
    const struct targets *targets; /* see head_targets */
};

typedef VEC(struct head *) head_list;

/* Gives the layout a head and an empty synopsis for each chapter among `files`, the words of their
 * languages, and an outline. */
void heads_load(struct layout *layout, const strings *files);

/* Found when a reference first asks, on any thread. */
const struct targets *head_targets(struct layout *layout, struct head *head);

#endif
