/* Code as HTML, with its tokens in spans. It takes linear time, and never changes the text. */
#ifndef RENDER_HIGHLIGHT_H
#define RENDER_HIGHLIGHT_H

#include "base/map.h"
#include "book/document.h"

/* `syntaxes` is from syntaxes_load. Code in another language is only escaped. In a terminal's
 * block, each line of a command is a <kbd>, as in a transcript. */
void highlight(struct arena *arena, const struct map *syntaxes, const struct listing *listing,
               struct buf *out);

#endif
