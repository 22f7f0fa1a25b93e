/* The pages that list a book's runs, its measurement sessions and its environments. */
#ifndef RENDER_REGISTER_PAGES_H
#define RENDER_REGISTER_PAGES_H

#include "render/register.h"

void register_pages_write(struct layout *layout, const struct run_register *all);

#endif
