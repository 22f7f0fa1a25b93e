/* What the whole site needs of a chapter, as plain strings that outlive it. The link check, the
 * search index, the feed and the sitemap are made from these alone. */
#ifndef RENDER_SYNOPSIS_H
#define RENDER_SYNOPSIS_H

#include "book/links.h"
#include "render/html_scan.h"

struct draft;

struct synopsis {
    const char *file, *name; /* "site/guests/boot.md", "guests/boot" */
    link_list links;

    /* The rest is empty for a chapter that an error has kept from being written. */
    bool has_page;
    const char *title;
    const char *summary;        /* its description, else its first words */
    const char *author, *image; /* as written, or NULL */
    const char *date;           /* RFC 3339: its own, else its data's last commit's; or NULL */
    strings ids;
    section_list sections;
};

typedef VEC(struct synopsis *) synopsis_list;

/* `chapter` is NULL if the file could not be read. */
struct synopsis *synopsis_new(struct arena *arena, const char *file, const struct chapter *chapter);

/* The first comes when the draft has its prose, and the second when its page is written. */
void synopsis_read_prose(struct synopsis *synopsis, const struct draft *draft,
                         const struct chapter *chapter);
void synopsis_read_page(struct synopsis *synopsis, const struct draft *draft);

#endif
