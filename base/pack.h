/* Numbers and texts as compact bytes, for base/cache.h. Only the same build reads them back, in the
 * order in which they were packed.
 *
 * Unpacking never reads out of bounds: past the end, or at nonsense, it sets `failed` and gives
 * zeros and empty texts from then on. So unpack everything, then ask unpack_is_whole. */
#ifndef BASE_PACK_H
#define BASE_PACK_H

#include "base/buf.h"
#include "base/error.h"
#include "base/map.h"

/* Start from PACKER_INIT, and end with packer_release. */
struct packer {
    struct buf buf;
    struct arena arena;
    struct map texts; /* each that was packed, to its number */
};

#define PACKER_INIT ((struct packer){.buf = BUF_INIT})

void packer_release(struct packer *out);

/* What has been packed so far. */
struct bytes packer_bytes(const struct packer *out);

/* The SHA-256 of that. It releases the packer. */
const char *packer_finish_digest(struct packer *out, struct arena *arena);

void pack_int(struct packer *out, uint64_t value);
void pack_raw(struct packer *out, const void *data, size_t size);

/* Bytes that are used where they lie, with no copy: at a multiple of PACK_ALIGNMENT from the start.
 */
enum {
    PACK_ALIGNMENT = 8
};
void pack_aligned(struct packer *out, const void *data, size_t size);

/* `data` may be NULL. */
void pack_bytes(struct packer *out, struct bytes bytes);

/* A text that is repeated is stored once. It may be NULL. */
void pack_text(struct packer *out, const char *text);

/* Start from unpacker_of. Texts and bytes point into the packed bytes, with a NUL after them. */
struct unpacker {
    struct arena *arena;
    const char *next, *end;
    strings texts;
    bool failed;
};

struct unpacker unpacker_of(struct arena *arena, struct bytes packed);

/* Whether all of it was read, and nothing failed. */
bool unpack_is_whole(const struct unpacker *in);

/* For a caller that finds nonsense. */
void unpack_fail(struct unpacker *in);

uint64_t unpack_long_int(struct unpacker *in);

static inline uint64_t unpack_int(struct unpacker *in)
{
    return in->next < in->end && !is_non_ascii(*in->next) ? (uint64_t)*in->next++
                                                          : unpack_long_int(in);
}

static inline void unpack_raw(struct unpacker *in, void *data, size_t size)
{
    if (size <= (size_t)(in->end - in->next)) {
        memcpy(data, in->next, size);
        in->next += size;
    } else {
        memset(data, 0, size);
        unpack_fail(in);
    }
}

/* An integer that says how many things follow, so it cannot exceed the bytes that are left. */
size_t unpack_count(struct unpacker *in);

/* NULL if it fails. The packed bytes must start at an aligned address, as a cache's do. */
const void *unpack_aligned(struct unpacker *in, size_t size);

struct bytes unpack_bytes(struct unpacker *in);
const char *unpack_text(struct unpacker *in);

/* Unpacks a count, and gives the vector that many items, all zeros. */
#define UNPACK_VEC(in, vec)                                                                        \
    ((vec)->len = (vec)->cap = unpack_count(in),                                                   \
     (vec)->items =                                                                                \
         (vec)->len ? arena_alloc((in)->arena, (vec)->len, sizeof *(vec)->items) : NULL)

void pack_strings(struct packer *out, const strings *list);
strings unpack_strings(struct unpacker *in);

void pack_errors(struct packer *out, const error_list *list);
error_list unpack_errors(struct unpacker *in);

#endif
