/* The axis along which a chart shows its values. */
#ifndef RENDER_CHARTS_SCALE_H
#define RENDER_CHARTS_SCALE_H

#include "render/blocks/grid.h"
#include "render/charts/drawing.h"

struct scale {
    struct unit unit;
    double low, high, step; /* in `unit`; the ends are whole steps */
};

/* One, two or five times a power of ten. */
double scale_round_step(double least);
const char *scale_tick_text(const struct page *page, double value);

/* A scale that holds `low` and `high`, which are in `base` and lie either side of zero. */
struct scale scale_between(struct arena *arena, const struct unit *base, double low, double high,
                           double most_steps);

/* A scale that holds zero and every ok sample of the grid, in at most about `most_steps` steps. */
struct scale scale_from_zero(const struct grid *grid, double most_steps);

/* Writes the scale and its title below the drawing's data area, and sets the drawing's height.
 * Gives the script `low`, `high` and `step`. */
void scale_draw_below(const struct scale *scale, const struct grid *grid, const struct page *page,
                      struct drawing *drawing);

#endif
