/* All of a site's charts, drawn by one gnuplot process. Blocks queue them; then plotter_run. */
#ifndef RENDER_PLOTTER_H
#define RENDER_PLOTTER_H

#include "base/node.h"

struct plotter;

struct plot {
    struct place at;
    const char *svg; /* as gnuplot wrote it; NULL until plotter_run has drawn it */
};

struct plotter *plotter_new(struct arena *arena);

/* Queues the built-in templates/gnuplot/frame.gp and SCRIPT.gp, filled from `data`. That must hold
 * only numbers, plain words and tokens: never a user's text. */
const struct plot *plotter_add(struct plotter *plotter, const char *script, const struct node *data,
                               struct place at, struct errors *errors);

/* For a chart that an error keeps from being queued: a missing gnuplot is still reported. */
void plotter_expect(struct plotter *plotter, struct place at);

/* `scratch` is an empty folder that the caller removes. With nothing queued, gnuplot is not needed.
 */
bool plotter_run(struct plotter *plotter, const char *scratch, struct errors *errors);

size_t plotter_count(const struct plotter *plotter);

/* What `gnuplot --version` says. */
const char *plotter_version(struct arena *arena);

#endif
