#include "store/history.h"

#include "store/changes.h"

struct survey {
    struct arena *arena;
    struct history *history;
    const struct revision *revision;
};

static void note_added(const struct change_search *search, const git_oid *blob)
{
    const struct survey *survey = search->context;
    const struct revision *revision = survey->revision;
    struct tracked *file = map_get(&survey->history->file_by_path, search->path.data);
    if (!file) {
        file = ARENA_NEW(survey->arena, struct tracked);
        file->path = arena_strdup(survey->arena, search->path.data);
        map_put(survey->arena, &survey->history->file_by_path, file->path, file);
        VEC_PUSH(survey->arena, &survey->history->files, file);
    }
    for (size_t i = 0; i < file->versions.len; i++) {
        struct version *version = &file->versions.items[i];
        if (git_oid_equal(&version->blob, blob)) {
            if (commit_compare(&revision->commit, &version->first->commit) < 0)
                version->first = revision;
            version->last = revision;
            return;
        }
    }
    VEC_PUSH(survey->arena, &file->versions, (struct version){*blob, revision, revision});
}

static void note_at_head(const struct change_search *search, const git_oid *blob)
{
    const struct survey *survey = search->context;
    struct tracked *file = map_get(&survey->history->file_by_path, search->path.data);
    if (file)
        file->head = *blob;
}

static bool walk_history(struct arena *arena, const struct repository *repository,
                         struct history *history, struct errors *errors)
{
    if (!ancestry_load(arena, repository, &history->revisions, errors))
        return false;
    struct survey survey = {.arena = arena, .history = history};
    struct change_search search = {.git = repository->git, .found = note_added, .context = &survey};
    for (size_t i = 0; i < history->revisions.len && !search.failed; i++) {
        const struct revision *revision = survey.revision = history->revisions.items[i];
        changes_find(&search, revision, revision->parents.items, revision->parents.len);
    }
    search.found = note_at_head;
    if (history->revisions.len)
        changes_find(&search, VEC_LAST(&history->revisions), NULL, 0);
    changes_release(&search);
    return !search.failed || repository_failed(errors);
}

const struct version *tracked_version(const struct tracked *file, const char *blob)
{
    for (size_t i = 0; file && i < file->versions.len; i++)
        if (git_oid_streq(&file->versions.items[i].blob, blob) == 0)
            return &file->versions.items[i];
    return NULL;
}

static void identify(const struct history *history, struct source *source)
{
    const struct tracked *file = map_get(&history->file_by_path, source->file);
    const struct version *version = tracked_version(file, source->blob);
    source->commit =
        version && git_oid_equal(&version->blob, &file->head) ? &version->first->commit : NULL;
}

const struct history *history_identify(struct arena *arena, const char *root, const run_list *runs,
                                       struct errors *errors)
{
    struct history *history = ARENA_NEW(arena, struct history);
    struct arena scratch = {0};
    struct repository repository;

    /* A book with no runs shows no number, so it does not need a history that can be read. */
    struct errors ignored = {0};
    size_t failures = errors->failures;
    if (repository_open(&scratch, root, &repository, runs->len ? errors : &ignored) &&
        repository.git) {
        repository.book = arena_strdup(arena, repository.book);
        if (!walk_history(arena, &repository, history, errors))
            *history = (struct history){0};
    }
    history->is_unreadable = errors->failures != failures;
    errors_release(&ignored);
    arena_release(&scratch);

    for (size_t i = 0; i < runs->len; i++) {
        run_source_list sources = run_sources(arena, runs->items[i]);
        for (size_t j = 0; j < sources.len; j++)
            identify(history, sources.items[j]);
    }
    return history;
}
