/* The order of a key's values when the author gives none. */
#ifndef RENDER_BLOCKS_NATURAL_H
#define RENDER_BLOCKS_NATURAL_H

#include "base/str.h"

/* Sorts values that are all numbers, or all versions, as such. Others keep their order, and so do
 * those that could be either and would sort differently (3.9 and 3.11). */
void natural_sort(struct arena *arena, const char *key, strings *values);

#endif
