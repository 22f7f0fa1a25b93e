#include "base/map.h"

struct map_slot {
    const char *key;
    void *value;
    uint64_t hash;
};

/* FNV-1a, with the high bits folded in because the table uses the low ones. */
static uint64_t hash_of(const char *key, size_t len)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < len; i++)
        hash = (hash ^ (unsigned char)key[i]) * 0x100000001b3U;
    return hash ^ (hash >> 32);
}

static struct map_slot *find_slot(const struct map *map, const char *key, size_t len, uint64_t hash)
{
    for (size_t i = hash;; i++) {
        struct map_slot *slot = &map->slots[i & (map->cap - 1)];
        if (!slot->key || (slot->hash == hash && strnlen(slot->key, len + 1) == len &&
                           memcmp(slot->key, key, len) == 0))
            return slot;
    }
}

static void grow(struct arena *arena, struct map *map)
{
    struct map grown = {.len = map->len, .cap = map->cap ? map->cap * 2 : 8};
    grown.slots = ARENA_ARRAY(arena, struct map_slot, grown.cap);
    for (size_t i = 0; i < map->cap; i++) {
        const struct map_slot *slot = &map->slots[i];
        if (slot->key)
            *find_slot(&grown, slot->key, strlen(slot->key), slot->hash) = *slot;
    }
    *map = grown;
}

void *map_get_n(const struct map *map, const char *key, size_t len)
{
    return map->len ? find_slot(map, key, len, hash_of(key, len))->value : NULL;
}

void *map_get(const struct map *map, const char *key)
{
    return map_get_n(map, key, strlen(key));
}

void map_put(struct arena *arena, struct map *map, const char *key, void *value)
{
    if (map->len * 3 >= map->cap * 2)
        grow(arena, map);
    size_t len = strlen(key);
    uint64_t hash = hash_of(key, len);
    struct map_slot *slot = find_slot(map, key, len, hash);
    map->len += !slot->key;
    *slot = (struct map_slot){key, value, hash};
}

const char *map_key_of(struct arena *arena, const void *object, size_t number)
{
    return arena_printf(arena, "%zu %zu;", (size_t)(uintptr_t)object, number);
}

bool map_mark(struct arena *arena, struct map *map, const char *key)
{
    static char present;
    if (map_get(map, key))
        return false;
    map_put(arena, map, key, &present);
    return true;
}
