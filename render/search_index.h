/* search-index.js: the text of every chapter by section, for templates/js/search.js. It is a script
 * and not JSON because a page opened from file:// may load only that. */
#ifndef RENDER_SEARCH_INDEX_H
#define RENDER_SEARCH_INDEX_H

#include "render/layout.h"

void search_index_write(struct layout *layout);

#endif
