/* Finding the runs under data/, each with its records. */
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "store/record.h"
#include "store/store.h"

struct survey {
    struct arena *arena;
    const char *root;
    strings folders;    /* of the runs, sorted; some may be there twice */
    struct map records; /* a run's id to its correction_list */
    struct errors *errors;
};

static void load_record(struct survey *survey, const char *folder)
{
    struct arena *arena = survey->arena;
    struct bytes text;
    if (!file_read_inside(arena, survey->root, path_join(arena, folder, RECORD_FILE), &text,
                          survey->errors))
        return;
    struct correction *record = record_parse(arena, folder, text, survey->errors);
    if (!record)
        return;
    correction_list *list = map_get(&survey->records, record->run);
    if (!list) {
        list = ARENA_NEW(arena, correction_list);
        map_put(arena, &survey->records, record->run, list);
    }
    VEC_PUSH(arena, list, record);
    /* Such a run is remembered even if its whole folder is lost. */
    if (record->purges || record->was_damaged)
        VEC_PUSH(arena, &survey->folders, run_folder_of(arena, record->run));
}

static struct survey survey_store(struct arena *arena, const char *root, struct errors *errors)
{
    struct survey survey = {.arena = arena, .root = root, .errors = errors};
    const char *store = path_join(arena, root, RUN_STORE);
    strings shards = {0}, ids;
    if (file_kind(store) != FILE_MISSING)
        folder_list(arena, store, &shards, errors);
    for (size_t i = 0; i < shards.len; i++) {
        if (!hash_is_hex(shards.items[i], 2, 2) ||
            !folder_list(arena, path_join(arena, store, shards.items[i]), &ids, errors))
            continue;
        for (size_t j = 0; j < ids.len; j++) {
            if (ids.items[j][0] == '.')
                continue;
            const char *folder =
                arena_printf(arena, RUN_STORE "/%s/%s", shards.items[i], ids.items[j]);
            const char *path = path_join(arena, root, folder);
            /* A run may hold a raw file of a record's name. */
            if (file_kind(path_join(arena, path, RUN_MANIFEST)) == FILE_MISSING &&
                file_kind(path_join(arena, path, RECORD_FILE)) != FILE_MISSING)
                load_record(&survey, folder);
            else
                VEC_PUSH(arena, &survey.folders, folder);
        }
    }
    strings_sort(&survey.folders);
    return survey;
}

/* `damage` takes what is wrong with its manifest. */
static struct run *load_run(const struct survey *survey, const char *folder, struct errors *damage)
{
    struct arena *arena = survey->arena;
    const char *file = path_join(arena, folder, RUN_MANIFEST);
    struct bytes text;
    struct run *run = NULL;
    if (file_read_inside(arena, survey->root, file, &text, damage))
        run = run_parse(arena, folder, text, damage);
    else
        text = bytes_of("");
    if (!run)
        run = run_salvage(arena, folder, text);
    run->manifest = (struct source){.run = run->id,
                                    .file = file,
                                    .blob = hash_git_blob(arena, text),
                                    .evidence = run->evidence,
                                    .size = text.len};
    const correction_list *records = map_get(&survey->records, run->id);
    if (records)
        records_attach(arena, run, records, survey->errors);
    return run;
}

static bool list_runs(struct arena *arena, const char *root, bool with_damaged, run_list *out,
                      struct errors *errors)
{
    *out = (run_list){0};
    size_t failures = errors->failures;
    struct survey survey = survey_store(arena, root, errors);
    for (size_t i = 0; i < survey.folders.len; i++) {
        if (i && str_eq(survey.folders.items[i], survey.folders.items[i - 1]))
            continue;
        struct errors damage = {0};
        struct run *run = load_run(&survey, survey.folders.items[i], &damage);
        if (run->manifest_text.data || run_is_gone(run) || with_damaged)
            VEC_PUSH(arena, out, run);
        else
            errors_move(errors, &damage);
        errors_release(&damage);
    }
    return errors->failures == failures;
}

bool store_list(struct arena *arena, const char *root, run_list *out, struct errors *errors)
{
    return list_runs(arena, root, false, out, errors);
}

run_list store_list_all(struct arena *arena, const char *root)
{
    run_list runs;
    struct errors ignored = {0};
    list_runs(arena, root, true, &runs, &ignored);
    errors_release(&ignored);
    return runs;
}
