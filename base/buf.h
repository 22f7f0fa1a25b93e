/* A growable byte buffer. `data` is never NULL and is always NUL-terminated.
 *
 * Start from BUF_INIT. End with buf_release, or with buf_finish to keep the text. */
#ifndef BASE_BUF_H
#define BASE_BUF_H

#include "base/str.h"

struct buf {
    char *data;
    size_t len, cap;
};

extern char buf_empty[1];
#define BUF_INIT ((struct buf){.data = buf_empty})

void buf_release(struct buf *buf);

/* Moves the contents into the arena and leaves the buffer empty. */
NEVER_NULL char *buf_finish(struct buf *buf, struct arena *arena);
struct bytes buf_finish_bytes(struct buf *buf, struct arena *arena);

/* Makes room for `extra` more bytes; write them at the pointer returned, then call buf_set_len. */
NEVER_NULL char *buf_reserve(struct buf *buf, size_t extra);
void buf_set_len(struct buf *buf, size_t len);

static inline void buf_add(struct buf *buf, const void *data, size_t len)
{
    if (!len)
        return;
    char *at = len < buf->cap - buf->len ? buf->data + buf->len : buf_reserve(buf, len);
    buf->len += len;
    at[len] = '\0';
    memcpy(at, data, len);
}

static inline void buf_puts(struct buf *buf, const char *text)
{
    buf_add(buf, text, strlen(text));
}

static inline void buf_putc(struct buf *buf, char byte)
{
    char *at = buf->len + 1 < buf->cap ? buf->data + buf->len : buf_reserve(buf, 1);
    buf->len++;
    at[0] = byte;
    at[1] = '\0';
}
void buf_repeat(struct buf *buf, char byte, size_t count);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends `separator` unless the buffer is empty: for building lists. */
void buf_separate(struct buf *buf, const char *separator);

#endif
