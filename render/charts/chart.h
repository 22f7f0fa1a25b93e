/* A type of chart is one file here, one script in templates/gnuplot/, and one row of the table in
 * render/blocks/chart.c. */
#ifndef RENDER_CHARTS_CHART_H
#define RENDER_CHARTS_CHART_H

#include "render/blocks/sheet.h"
#include "render/charts/drawing.h"

struct chart_type {
    const char *name; /* as `type:` gives it; its script is templates/gnuplot/NAME.gp */
    const char *word; /* its name's key in templates/lang/ */

    /* Fills the sheet's `shown`. The rows of its grid are `x` and the columns are `group`; all of
     * its series are of one kind of unit, and at least one has a usable sample. */
    void (*choose_figures)(struct sheet *sheet);

    /* Lays out the computed sheet, and adds what the script needs to the drawing's data. */
    void (*draw)(const struct page *page, const struct sheet *sheet, struct drawing *drawing);
};

struct chart {
    const struct chart_type *type;
    struct sheet sheet;
    struct drawing drawing;
};

#endif
