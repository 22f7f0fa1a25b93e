/* What all pages of a site share: templates, words, navigation and the frame around them. */
#ifndef RENDER_LAYOUT_H
#define RENDER_LAYOUT_H

#include "book/chapter.h"
#include "render/output.h"
#include "render/template.h"

struct layout {
    struct arena *arena;
    const struct book *book;
    struct templates *templates;
    struct output *output;
    struct errors *errors;
    VEC(struct chapter *) chapters; /* in reading order */
    struct map words_by_lang;
};

/* One page in the making, in memory that lasts only as long as the page. */
struct sheet {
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
struct sheet sheet_of_chapter(struct layout *layout, struct arena *arena, size_t position);
struct sheet sheet_named(struct layout *layout, struct arena *arena, const char *name);

/* Adds text to a map of the sheet's data. NULL is added as "", since a template would look for an
 * absent name in the maps further out. */
void sheet_put(const struct sheet *sheet, struct node *map, const char *key, const char *text);
void sheet_flag(const struct sheet *sheet, struct node *map, const char *key, bool value);

/* The URL from this sheet to a name within the site. */
const char *sheet_url(const struct sheet *sheet, const char *name);

/* NAME.html is TEMPLATE.html inside page.html; NAME.md is TEMPLATE.md. */
void sheet_write_html(const struct sheet *sheet, const char *template, const char *title);
void sheet_write_markdown(const struct sheet *sheet, const char *template);
void sheet_write_file(const struct sheet *sheet, const char *suffix, struct bytes contents);

/* Writes the list of all chapters, if the site has no index or the sidebar cannot hold them. */
void layout_write_contents(struct layout *layout);

#endif
