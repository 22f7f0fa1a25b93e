#include "render/run_page.h"

#include "base/hash.h"
#include "render/corrections.h"
#include "render/excerpt.h"
#include "render/provenance.h"
#include "render/run_parts.h"
#include "render/words.h"

enum {
    MOST_LINES_OF_TRANSCRIPT = 200
};

/* Those of the series, and what the recorded transcripts are about. */
static batch_list batches_of(struct arena *arena, const struct run *run)
{
    batch_list all = {0};
    for (size_t i = 0; i < run->files.len; i++) {
        const struct run_file *file = &run->files.items[i];
        for (size_t j = 0; j < file->batches.len; j++)
            VEC_PUSH(arena, &all, file->batches.items[j]);
        for (size_t j = 0; j < file->transcripts.len; j++)
            if (file->transcripts.items[j].name)
                VEC_PUSH(arena, &all, file->transcripts.items[j].about);
    }
    return all;
}

static void add_transcript(const struct draft *draft, struct node *list,
                           const struct transcript *transcript,
                           const struct environments *environments)
{
    struct node *entry = node_add(draft->arena, list, NULL, NODE_MAP);
    draft_put(draft, entry, "anchor", excerpt_anchor(draft->arena, transcript));
    draft_put(draft, entry, "name", transcript->name);
    draft_put(draft, entry, "config", keys_get(&transcript->about->keys, "config"));
    run_environments_refer(draft, entry, environments, transcript->about);
    struct excerpt excerpt = excerpt_new(draft->arena, transcript);
    excerpt_show(&excerpt, 1, MOST_LINES_OF_TRANSCRIPT);
    excerpt_add(draft, entry, &excerpt);
}

/* An imported transcript is a raw file, and is shown as one. */
static void add_transcripts(const struct draft *draft, const struct run *run,
                            const struct environments *environments)
{
    struct node *list = node_add(draft->arena, draft->data, "transcripts", NODE_LIST);
    for (size_t i = 0; i < run->files.len; i++) {
        const transcript_list *own = &run->files.items[i].transcripts;
        for (size_t j = 0; j < own->len; j++)
            if (own->items[j].name)
                add_transcript(draft, list, &own->items[j], environments);
    }
    draft_flag(draft, draft->data, "has_transcripts", node_len(list));
}

static void add_summary(const struct draft *draft, struct node *map, const struct run *run,
                        const batch_list *batches)
{
    provenance_add_run(draft, map, run, batches);
    provenance_add_commit(draft, map, run->manifest.commit);
    corrections_add_retraction(draft, map, run);
}

static void write_run(struct layout *layout, const struct run *run)
{
    struct arena arena = {0};
    struct draft draft = draft_named(layout, &arena, provenance_run_name(&arena, run->id));
    batch_list batches = batches_of(&arena, run);
    add_summary(&draft, node_add(&arena, draft.data, "run", NODE_MAP), run, &batches);
    provenance_add_skips(&draft, draft.data, run);
    struct environments environments = run_environments_add(&draft, run, &batches);
    add_transcripts(&draft, run, &environments);
    corrections_add_records(&draft, draft.data, run);
    draft_flag(&draft, draft.data, "gone", run_is_gone(run));
    if (!run_is_gone(run))
        run_series_add(&draft, run, run_files_add(&draft, run), &environments);
    draft_write_html(
        &draft, "run",
        arena_printf(&arena, "%s %s", words_get(draft.words, "run"), hash_short(&arena, run->id)));
    draft_write_markdown(&draft, "run");
    arena_release(&arena);
}

static void write_list(struct layout *layout)
{
    struct arena arena = {0};
    const run_list *runs = &layout->book->runs;
    struct draft draft = draft_named(layout, &arena, "runs/index");
    struct node *list = node_add(&arena, draft.data, "runs", NODE_LIST);
    for (size_t i = runs->len; i-- > 0;) {
        batch_list batches = batches_of(&arena, runs->items[i]);
        add_summary(&draft, node_add(&arena, list, NULL, NODE_MAP), runs->items[i], &batches);
    }
    draft_flag(&draft, draft.data, "has_runs", runs->len);
    draft_write_html(&draft, "runs", words_get(draft.words, "all_runs"));
    arena_release(&arena);
}

void run_pages_write(struct layout *layout)
{
    for (size_t i = 0; i < layout->book->runs.len; i++)
        write_run(layout, layout->book->runs.items[i]);
    write_list(layout);
}
