#include "base/gzip.h"

#include <limits.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/buf.h"

enum {
    CHUNK = 1 << 16,
    GZIP_WRAPPER = 16,
    MIB = 1 << 20,
};

bool gzip_is(struct bytes raw)
{
    return raw.len >= 2 && str_starts(raw.data, "\x1F\x8B");
}

/* Returns zlib's last status, which is Z_OK only if the output passed `most` bytes. */
static int inflate_members(z_stream *stream, size_t most, struct buf *out)
{
    for (;;) {
        stream->next_out = (Bytef *)buf_reserve(out, CHUNK);
        stream->avail_out = CHUNK;
        int status = inflate(stream, Z_NO_FLUSH);
        buf_set_len(out, out->len + CHUNK - stream->avail_out);
        if (out->len > most)
            return Z_OK;
        if (status == Z_STREAM_END) {
            /* A block device or a tape pads with zeros. */
            for (; stream->avail_in && !*stream->next_in; stream->avail_in--)
                stream->next_in++;
            if (stream->avail_in)
                status = inflateReset(stream);
        }
        if (status != Z_OK)
            return status;
    }
}

bool gzip_inflate(struct arena *arena, const char *file, struct bytes raw, size_t most_mib,
                  struct bytes *out, struct errors *errors)
{
    z_stream stream = {.next_in = (const Bytef *)raw.data,
                       .avail_in = raw.len < UINT_MAX ? (uInt)raw.len : UINT_MAX};
    if (inflateInit2(&stream, GZIP_WRAPPER + MAX_WBITS) != Z_OK)
        mem_exhausted();
    struct buf inflated = BUF_INIT;
    int status = inflate_members(&stream, most_mib * MIB, &inflated);
    inflateEnd(&stream);
    if (status == Z_STREAM_END) {
        out->len = inflated.len;
        out->data = buf_finish(&inflated, arena);
        return true;
    }
    buf_release(&inflated);
    if (status == Z_OK)
        return fail_at(errors, IN_FILE(file), "it inflates to more than %zu MiB" HINT "split it",
                       most_mib);
    return fail_at(errors, IN_FILE(file), "the gzip stream is %s" HINT "copy or compress it again",
                   status == Z_BUF_ERROR ? "cut short" : "damaged");
}
