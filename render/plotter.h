/* All of a site's charts, drawn by one gnuplot process. Blocks queue them; then plotter_run. */
#ifndef RENDER_PLOTTER_H
#define RENDER_PLOTTER_H

#include "base/error.h"

struct plotter;

struct plotter *plotter_new(struct arena *arena);

/* `scratch` is an empty folder that the caller removes. With nothing queued, gnuplot is not needed.
 */
bool plotter_run(struct plotter *plotter, const char *scratch, struct errors *errors);

#endif
