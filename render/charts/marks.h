/* Lines and points placed in pixels, for the script templates/gnuplot/marks.gp, which has a style
 * for each of these names in this order. */
#ifndef RENDER_CHARTS_MARKS_H
#define RENDER_CHARTS_MARKS_H

#include "render/charts/drawing.h"

enum stroke {
    STROKE_GRID = 1,
    STROKE_RULE,
    STROKE_WHISKER,
    STROKE_DASHED,
    STROKE_STEP,
    STROKE_TRACE,
};

enum shape {
    SHAPE_DOT = 1,
    SHAPE_RING,
    SHAPE_CROSS,
    SHAPE_SQUARE,
    SHAPE_TRIANGLE,
    SHAPE_DIAMOND,
};

void marks_init(struct drawing *drawing, const struct page *page);
void marks_line(struct drawing *drawing, enum stroke stroke, double x1, double y1, double x2,
                double y2);
void marks_point(struct drawing *drawing, enum shape shape, double x, double y);

#endif
