/* Which of the files being imported are stored already, whole or in part.
 *
 * Within a family (book/lineage.h), each stored lineage can stand for at most one of the files
 * given, since files given together are distinct. A file that is related to a lineage and yet
 * distinct from it gets a copy number of its own, which keeps the two apart when the book is
 * loaded. */
#include "base/hash.h"
#include "book/import/import.h"
#include "book/lineage.h"
#include "store/store.h"

struct relative {
    struct run *run;       /* NULL for a file of this import */
    struct run_file *file; /* likewise */
    struct bytes text;     /* no data until it is needed, or if it cannot be read */
    int copy;
    bool claimed;
};

typedef VEC(struct relative) family;

static family *family_of(struct import *import, struct map *families, const char *name,
                         const key_set *keys)
{
    const char *signature = lineage_family(import->arena, name, keys);
    family *found = map_get(families, signature);
    if (!found) {
        found = ARENA_NEW(import->arena, family);
        map_put(import->arena, families, signature, found);
    }
    return found;
}

/* A damaged run is no reason to refuse new samples, so its errors are not this command's. */
static struct map list_families(struct import *import)
{
    struct map families = {0};
    struct errors ignored = {0};
    run_list runs;
    store_list(import->arena, import->book->root, &runs, &ignored);
    errors_release(&ignored);
    for (size_t i = 0; i < runs.len; i++) {
        for (size_t j = 0;
             j < runs.items[i]->files.len && runs.items[i]->evidence == EVIDENCE_IMPORTED; j++) {
            struct run_file *file = &runs.items[i]->files.items[j];
            key_set keys = run_file_keys(import->arena, runs.items[i], file);
            family *members = family_of(import, &families, file->name, &keys);
            if (file->reader || file->transcript)
                VEC_PUSH(import->arena, members,
                         (struct relative){.run = runs.items[i], .file = file, .copy = file->copy});
        }
    }
    return families;
}

static bool is_related(struct import *import, struct relative *relative, struct bytes text)
{
    if (!relative->text.data) {
        struct errors ignored = {0};
        struct input input;
        if (store_load_file(import->arena, import->book->root, relative->run, relative->file,
                            &ignored) &&
            input_open(import->arena, relative->file->name, relative->file->contents, &input,
                       &ignored))
            relative->text = input.text;
        errors_release(&ignored);
    }
    return relative->text.data &&
           (lineage_extends(text, relative->text) || lineage_extends(relative->text, text));
}

/* The same bytes under a session or date that the user states anew are a measurement of their own.
 */
static bool is_restated(struct import *import, const struct import_file *file,
                        const struct relative *relative)
{
    key_set stored = run_file_keys(import->arena, relative->run, relative->file);
    const char *name = keys_get(&file->keys, "session") ? "session" : "date";
    return file->has_stated_session &&
           !str_eq(keys_get(&file->keys, name), keys_get(&stored, name));
}

static void claim(struct import *import, family *members, struct import_file *file,
                  struct relative *chosen)
{
    for (size_t i = 0; i < members->len; i++)
        if (members->items[i].copy == chosen->copy &&
            is_related(import, &members->items[i], chosen->text))
            members->items[i].claimed = true;
    file->earlier = chosen->run;
    file->copy = chosen->copy;
    file->outcome = chosen->text.len < file->input.text.len ? IMPORT_GROWN : IMPORT_PRESENT;
}

/* Claims the stored lineage that a file continues or repeats: the one with the longest member. */
static void match(struct import *import, family *members, struct import_file *file, bool equal_only)
{
    struct relative *best = NULL;
    for (size_t i = 0; i < members->len; i++) {
        struct relative *relative = &members->items[i];
        if (relative->claimed || !is_related(import, relative, file->input.text))
            continue;
        bool equal = relative->text.len == file->input.text.len;
        if ((equal_only && !equal) ||
            (relative->text.len >= file->input.text.len && is_restated(import, file, relative)))
            continue;
        if (!best || relative->text.len > best->text.len)
            best = relative;
    }
    if (best)
        claim(import, members, file, best);
}

static void start_lineage(struct import *import, family *members, struct import_file *file)
{
    file->copy = 1;
    for (size_t i = 0; i < members->len; i++) {
        struct relative *relative = &members->items[i];
        if (!is_related(import, relative, file->input.text))
            continue;
        if (file->copy == 1 && relative->run && !relative->claimed)
            warn_at(import->errors, IN_FILE(file->input.name),
                    "run %s holds the same bytes for another session" HINT
                    "both are kept, and session=all counts both",
                    hash_short(import->arena, relative->run->id));
        if (file->copy <= relative->copy)
            file->copy = relative->copy + 1;
    }
    VEC_PUSH(import->arena, members,
             (struct relative){.text = file->input.text, .copy = file->copy, .claimed = true});
}

/* A grown log that says nothing of its time must not rank as older than its shorter self. */
static void inherit_session(struct import *import, struct import_file *file)
{
    if (file->reading.date || keys_get(&file->keys, "date") || keys_get(&file->keys, "session"))
        return;
    for (size_t i = 0; i < file->earlier->files.len; i++) {
        if (!str_eq(file->earlier->files.items[i].name, file->name))
            continue;
        key_set stored =
            run_file_keys(import->arena, file->earlier, &file->earlier->files.items[i]);
        keys_set(import->arena, &file->keys, "date", keys_get(&stored, "date"), ORIGIN_DECLARED);
        keys_set(import->arena, &file->keys, "session", keys_get(&stored, "session"),
                 ORIGIN_DECLARED);
    }
}

void import_compare(struct import *import)
{
    struct map families = list_families(import);
    for (int pass = 0; pass < 3; pass++) {
        for (size_t i = 0; i < import->files.len; i++) {
            struct import_file *file = import->files.items[i];
            if (file->earlier)
                continue;
            family *members = family_of(import, &families, file->name, &file->keys);
            if (pass == 2)
                start_lineage(import, members, file);
            else
                match(import, members, file, pass == 0);
            if (file->outcome == IMPORT_GROWN)
                inherit_session(import, file);
        }
    }
}
