#include "store/census.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"

struct census {
    struct arena *arena;
    const char *root;
    struct map by_folder;
    holding_list list;
};

/* NULL for a path that is in no such folder. */
static struct holding *holding_of(struct census *census, const char *path)
{
    size_t len = strlen(RUN_STORE "/XX/") + ID_DIGITS;
    if (strlen(path) <= len || path[len] != '/')
        return NULL;
    struct holding *holding = map_get_n(&census->by_folder, path, len);
    if (holding)
        return holding;
    const char *folder = arena_strndup(census->arena, path, len);
    if (!hash_is_hex(path_name(folder), ID_DIGITS, ID_DIGITS) ||
        !str_eq(folder, run_folder_of(census->arena, path_name(folder))))
        return NULL;
    holding = ARENA_NEW(census->arena, struct holding);
    holding->folder = folder;
    map_put(census->arena, &census->by_folder, folder, holding);
    VEC_PUSH(census->arena, &census->list, holding);
    return holding;
}

/* Unlike folder_walk, this passes over no name that starts with a dot. */
static void list_disk(struct census *census, const char *path)
{
    const char *absolute = path_join(census->arena, census->root, path);
    strings names = {0};
    if (file_kind(absolute) == FILE_FOLDER) {
        folder_list(census->arena, absolute, &names, NULL);
        for (size_t i = 0; i < names.len; i++)
            list_disk(census, path_join(census->arena, path, names.items[i]));
        return;
    }
    struct holding *holding = holding_of(census, path);
    if (holding)
        VEC_PUSH(census->arena, &holding->on_disk, path);
}

static int by_folder(const void *a, const void *b)
{
    return strcmp((*(struct holding *const *)a)->folder, (*(struct holding *const *)b)->folder);
}

holding_list census_take(struct arena *arena, const char *root, const struct history *history,
                         const run_list *runs)
{
    struct census census = {.arena = arena, .root = root};
    for (size_t i = 0; i < history->files.len; i++) {
        const struct tracked *file = history->files.items[i];
        struct holding *holding = holding_of(&census, file->path);
        if (holding && !git_oid_is_zero(&file->head))
            VEC_PUSH(arena, &holding->at_head, file->path);
    }
    list_disk(&census, RUN_STORE);
    for (size_t i = 0; i < runs->len; i++) {
        const struct run *run = runs->items[i];
        struct holding *holding = holding_of(&census, path_join(arena, run->folder, RUN_MANIFEST));
        if (holding && run->manifest_text.data)
            holding->run = run;
    }
    VEC_SORT(&census.list, by_folder);
    return census.list;
}
