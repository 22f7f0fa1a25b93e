/* From the SVG file that gnuplot writes to a fragment that can stand in a page. */
#ifndef RENDER_CHARTS_SVG_H
#define RENDER_CHARTS_SVG_H

#include "base/str.h"

/* What gnuplot draws in the place of the text at `index`. */
const char *svg_token(struct arena *arena, size_t index);

/* The elements within <svg>, with `texts` (which are markup) for the tokens, `prefix` on every id,
 * and the page's own text colour for black. Nothing in it tells gnuplot's version. NULL if the file
 * is not whole, or lacks a token. */
const char *svg_adopt(struct arena *arena, const char *svg, const char *prefix,
                      const strings *texts);

#endif
