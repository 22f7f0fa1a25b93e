/* One chart on its way through gnuplot.
 *
 * gnuplot runs commands that are hidden in text, so it never sees any: it draws a token such as @3@
 * in each text's place, and the SVG gets the text afterwards. Lengths are in pixels, from the top
 * left corner. */
#ifndef RENDER_CHARTS_DRAWING_H
#define RENDER_CHARTS_DRAWING_H

#include "render/page.h"
#include "render/plotter.h"

enum {
    DRAWING_WIDTH = 680,
    DRAWING_LINE = 18, /* the height of a line of text */
};

enum align {
    ALIGN_LEFT,
    ALIGN_CENTER,
    ALIGN_RIGHT,
};

struct label {
    const char *text;
    const struct number *number; /* that it links to, or NULL */
    const char *style;           /* a CSS class, or NULL */
    double x, y;                 /* y is that of its middle */
    enum align align;
};

struct drawing {
    struct arena *arena;
    struct node *data; /* for the script */
    VEC(struct label) labels;

    /* Set by the type of chart: the whole height, and the edges of the area that holds the data. */
    double height, left, right, top, bottom;

    const struct plot *plot;
};

/* What surrounds the drawing in an SVG. */
struct picture {
    const char *id; /* unique on its page */
    const char *title, *description;
    bool stands_alone; /* as a file, with no help from the site's CSS */
};

void drawing_init(struct drawing *drawing, const struct page *page);
void drawing_label(struct drawing *drawing, struct label label);
void drawing_set(const struct drawing *drawing, struct node *map, const char *key, double value);

/* A generous guess at a text's width, since the reader's browser picks the font. */
double drawing_text_width(const char *text);

/* Breaks text into lines of at most `width`, at spaces where it can. */
strings drawing_wrap(struct arena *arena, const char *text, double width);

void drawing_queue(struct drawing *drawing, struct plotter *plotter, const char *script,
                   struct place at, struct errors *errors);

/* Once the plotter has run. "" if it failed. */
const char *drawing_svg(const struct drawing *drawing, const struct page *page,
                        const struct picture *picture);

#endif
