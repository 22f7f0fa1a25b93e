/* Bare addresses in running text, which become links as they do on GitHub. */
#ifndef RENDER_PROSE_ADDRESS_H
#define RENDER_PROSE_ADDRESS_H

#include "render/escape.h"

/* escape_html, with a link around each http://, https:// or www. address. */
escape_function prose_link_addresses;

#endif
