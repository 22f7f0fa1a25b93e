/* The parts of a run's page. Each is capped, so that a huge run still makes a page that loads. */
#ifndef RENDER_RUN_PARTS_H
#define RENDER_RUN_PARTS_H

#include "render/layout.h"

/* A raw file as the page shows it. */
struct listing {
    const struct run_file *file;
    const char *anchor; /* its lines are ANCHOR.1 and so on */
    const char *url;    /* of the whole file */
    int lines;          /* how many are on the page */
};

/* Adds `files` to the draft and publishes them. Returns a listing for each of the run's files. */
const struct listing *run_files_add(const struct draft *draft, const struct run *run);

/* Adds `series`. `varying` names the facts that are not the same for all of them. */
void run_series_add(const struct draft *draft, const struct run *run,
                    const struct listing *listings, const strings *varying);

/* Adds a row to a list of facts; with no `key`, the fact is unknown. */
struct node *run_fact_add(const struct draft *draft, struct node *list, const char *name,
                          const struct key *key);

#endif
