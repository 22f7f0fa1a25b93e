/* References: links with no text, such as [](#id) and [](other.md#id), which read "Figure 2" or
 * the title of the heading or chapter that they lead to. */
#ifndef RENDER_REFERENCES_H
#define RENDER_REFERENCES_H

#include "render/layout.h"

/* Gives each reference its text, once all chapters are loaded and before any is drawn. */
void references_fill(struct layout *layout);

/* "Figure 2", for a target that has a number. */
const char *references_label(struct arena *arena, const struct node *words,
                             const struct target *target);

#endif
