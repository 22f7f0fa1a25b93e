/* HTTP for a preview, on the loopback address. It has no thread of its own: requests are answered
 * inside server_answer, so never while the preview is being built. */
#ifndef RENDER_PREVIEW_SERVER_H
#define RENDER_PREVIEW_SERVER_H

#include "render/preview/preview.h"

struct server;

/* Port 0 takes any that is free. It stops when the arena is released. NULL after an error. */
struct server *server_start(struct arena *arena, const struct preview *preview, int port,
                            struct errors *errors);

int server_port(const struct server *server);

/* Readable when there is work for server_answer, which never waits. */
int server_descriptor(const struct server *server);
void server_answer(struct server *server);

#endif
