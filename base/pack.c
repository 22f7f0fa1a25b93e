#include "base/pack.h"

#include "base/hash.h"

/* How a text starts. Any greater number names an earlier text. */
enum {
    TEXT_NULL,
    TEXT_NEW,
    TEXT_FIRST_NUMBER,
};

void packer_release(struct packer *out)
{
    buf_release(&out->buf);
    arena_release(&out->arena);
    *out = PACKER_INIT;
}

struct bytes packer_bytes(const struct packer *out)
{
    return (struct bytes){out->buf.data, out->buf.len};
}

const char *packer_finish_digest(struct packer *out, struct arena *arena)
{
    const char *digest = hash_sha256(arena, packer_bytes(out));
    packer_release(out);
    return digest;
}

/* Seven bits a byte, lowest first; the eighth says that more follow. */
void pack_int(struct packer *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        buf_putc(&out->buf, (char)(value | 0x80));
    buf_putc(&out->buf, (char)value);
}

void pack_raw(struct packer *out, const void *data, size_t size)
{
    buf_add(&out->buf, data, size);
}

void pack_aligned(struct packer *out, const void *data, size_t size)
{
    buf_repeat(&out->buf, '\0', -out->buf.len % PACK_ALIGNMENT);
    buf_add(&out->buf, data, size);
}

void pack_bytes(struct packer *out, struct bytes bytes)
{
    pack_int(out, bytes.data ? bytes.len + 1 : 0);
    if (bytes.data) {
        buf_add(&out->buf, bytes.data, bytes.len);
        buf_putc(&out->buf, '\0');
    }
}

void pack_text(struct packer *out, const char *text)
{
    const size_t *known = text ? map_get(&out->texts, text) : NULL;
    pack_int(out, known ? *known : text ? TEXT_NEW : TEXT_NULL);
    if (text && !known) {
        size_t number = TEXT_FIRST_NUMBER + out->texts.len;
        map_put(&out->arena, &out->texts, arena_strdup(&out->arena, text),
                arena_copy(&out->arena, &number, 1, sizeof number));
        pack_bytes(out, bytes_of(text));
    }
}

struct unpacker unpacker_of(struct arena *arena, struct bytes packed)
{
    return (struct unpacker){.arena = arena, .next = packed.data, .end = packed.data + packed.len};
}

bool unpack_is_whole(const struct unpacker *in)
{
    return !in->failed && in->next == in->end;
}

void unpack_fail(struct unpacker *in)
{
    in->failed = true;
    in->next = in->end;
}

uint64_t unpack_long_int(struct unpacker *in)
{
    uint64_t value = 0;
    for (int shift = 0; shift < 64 && in->next < in->end; shift += 7) {
        unsigned char byte = (unsigned char)*in->next++;
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
    unpack_fail(in);
    return 0;
}

size_t unpack_count(struct unpacker *in)
{
    uint64_t count = unpack_int(in);
    if (count > (size_t)(in->end - in->next))
        unpack_fail(in);
    return in->failed ? 0 : (size_t)count;
}

const void *unpack_aligned(struct unpacker *in, size_t size)
{
    size_t gap = -(uintptr_t)in->next % PACK_ALIGNMENT, left = (size_t)(in->end - in->next);
    if (gap > left || size > left - gap) {
        unpack_fail(in);
        return NULL;
    }
    in->next += gap + size;
    return in->next - size;
}

struct bytes unpack_bytes(struct unpacker *in)
{
    size_t size = unpack_count(in);
    if (size && in->next[size - 1])
        unpack_fail(in);
    if (in->failed)
        return bytes_of("");
    in->next += size;
    return size ? (struct bytes){in->next - size, size - 1} : (struct bytes){0};
}

const char *unpack_text(struct unpacker *in)
{
    uint64_t number = unpack_int(in);
    if (number >= TEXT_FIRST_NUMBER && number - TEXT_FIRST_NUMBER < in->texts.len)
        return in->texts.items[number - TEXT_FIRST_NUMBER];
    if (number == TEXT_NULL)
        return in->failed ? "" : NULL;
    const char *text = number == TEXT_NEW ? unpack_bytes(in).data : NULL;
    if (!text) {
        unpack_fail(in);
        return "";
    }
    VEC_PUSH(in->arena, &in->texts, text);
    return text;
}

void pack_strings(struct packer *out, const strings *list)
{
    pack_int(out, list->len);
    for (size_t i = 0; i < list->len; i++)
        pack_text(out, list->items[i]);
}

strings unpack_strings(struct unpacker *in)
{
    strings list;
    UNPACK_VEC(in, &list);
    for (size_t i = 0; i < list.len; i++)
        list.items[i] = unpack_text(in);
    return list;
}

void pack_errors(struct packer *out, const error_list *list)
{
    pack_int(out, list->len);
    for (size_t i = 0; i < list->len; i++) {
        const struct error *error = &list->items[i];
        pack_int(out, error->severity);
        pack_int(out, error->kind);
        pack_text(out, error->at.file);
        pack_int(out, (uint64_t)error->at.line);
        pack_text(out, error->cause);
        pack_text(out, error->hint);
    }
}

error_list unpack_errors(struct unpacker *in)
{
    error_list list;
    UNPACK_VEC(in, &list);
    for (size_t i = 0; i < list.len; i++) {
        struct error *error = &list.items[i];
        error->severity = (enum severity)unpack_int(in);
        error->kind = (enum error_kind)unpack_int(in);
        error->at.file = unpack_text(in);
        error->at.line = (int)unpack_int(in);
        error->cause = unpack_text(in);
        error->hint = unpack_text(in);
    }
    return list;
}
