/* What all pages of a site share: templates, words and the frame around them. */
#ifndef RENDER_LAYOUT_H
#define RENDER_LAYOUT_H

#include "audit/audit.h"
#include "book/chapter.h"
#include "render/outline.h"
#include "render/output.h"
#include "render/synopsis.h"
#include "render/template.h"

struct layout {
    struct arena *arena;
    const struct book *book;
    struct templates *templates;
    struct output *output;
    struct errors *errors;
    VEC(struct chapter *) chapters; /* in reading order */
    struct audit *audit;            /* of those chapters, in the same order */
    const struct outline *outline;

    struct map syntaxes; /* see render/syntax.h */
    struct map words_by_lang;
    synopsis_list synopses; /* of every chapter, with errors or not, by file name */
    struct map synopsis_by_name;
};

/* One page in the making, in memory that lasts only as long as the page. */
struct draft {
    struct layout *layout;
    struct arena *arena;
    const char *name;    /* "guests/boot", with no extension */
    const char *to_root; /* "", "../" and so on */
    const char *origin;  /* the chapter's file, or NULL */
    const char *lang;
    const struct node *words;
    struct node *data; /* what its templates are filled from */
};

/* `position` is the chapter's among layout->chapters. */
struct draft draft_of_chapter(struct layout *layout, struct arena *arena, size_t position);
struct draft draft_named(struct layout *layout, struct arena *arena, const char *name);

/* For a page that lists no chapters, and so never changes with them. */
struct draft draft_apart(struct layout *layout, struct arena *arena, const char *name);

/* The theme's words in a language. */
struct node *layout_words(struct layout *layout, const char *lang);

/* Adds text to a map of the draft's data. NULL is added as "", since a template would look for an
 * absent name in the maps further out. */
void draft_put(const struct draft *draft, struct node *map, const char *key, const char *text);
void draft_flag(const struct draft *draft, struct node *map, const char *key, bool value);

/* The URL from this draft to a name within the site. */
const char *draft_url(const struct draft *draft, const char *name);

/* NAME.html is TEMPLATE.html inside page.html; NAME.md is TEMPLATE.md. */
void draft_write_html(const struct draft *draft, const char *template, const char *title);
void draft_write_markdown(const struct draft *draft, const char *template);
void draft_write_file(const struct draft *draft, const char *suffix, struct bytes contents);

#endif
