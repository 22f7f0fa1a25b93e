#include "audit/uncommitted.h"

#include "audit/each_use.h"
#include "audit/tampered.h"
#include "base/hash.h"
#include "base/path.h"

#define REMEDY "commit it: git add --force %s && git commit"

/* The first of the files that make the run what it is, and that HEAD lacks; or NULL. */
static const struct source *loose_file(const struct run *run)
{
    for (size_t i = 0; i < run->files.len; i++)
        if (run->files.items[i].source.blob && !run->files.items[i].source.commit)
            return &run->files.items[i].source;
    if (!run->manifest.commit)
        return &run->manifest;
    for (size_t i = 0; i < run->corrections.len; i++)
        if (!run->corrections.items[i]->source.commit)
            return &run->corrections.items[i]->source;
    return NULL;
}

static const char *folder_of(struct arena *arena, const struct run *run, const struct source *file)
{
    return path_within(run->folder, file->file) ? run->folder : path_parent(arena, file->file);
}

static const char *reported_key(struct arena *arena, const struct run *run)
{
    return arena_printf(arena, "uncommitted %s", run->id);
}

static const char *loose_run(const struct auditor *auditor, const struct chapter *chapter,
                             const struct batch *batch)
{
    (void)chapter;
    const struct source *file = loose_file(run_of_batch(auditor, batch));
    return file && !tampered_covers(auditor, file->file) ? batch->source->run : NULL;
}

static void report(struct auditor *auditor, const struct chapter *chapter,
                   const struct batch *batch, const char *subject, struct place at)
{
    (void)chapter;
    const struct run *run = run_of_batch(auditor, batch);
    const struct source *file = loose_file(run);
    map_mark(auditor->arena, &auditor->kept, reported_key(auditor->arena, run));
    fail_as(auditor->findings, KIND_UNCOMMITTED, at,
            "%s rests on %s, which no commit holds" HINT REMEDY, subject, file->file,
            folder_of(auditor->arena, run, file));
}

static void check_chapter(struct auditor *auditor, const struct chapter *chapter)
{
    each_use(auditor, chapter, &(struct use_rule){loose_run, report});
}

void uncommitted_report_rest(struct auditor *auditor)
{
    for (size_t i = 0; i < auditor->book->runs.len; i++) {
        const struct run *run = auditor->book->runs.items[i];
        const struct source *file = loose_file(run);
        if (file && !tampered_covers(auditor, file->file) &&
            !map_get(&auditor->kept, reported_key(auditor->arena, run)))
            fail_as(auditor->findings, KIND_UNCOMMITTED, IN_FILE(file->file),
                    "the site shows run %s, but no commit holds this file" HINT REMEDY,
                    hash_short(auditor->arena, run->id), folder_of(auditor->arena, run, file));
    }
}

const struct check uncommitted_check = {.chapter = check_chapter};
