#include "render/run_page.h"

#include "base/hash.h"
#include "render/provenance.h"
#include "render/run_parts.h"
#include "render/words.h"

/* These are listed even when nothing is known of them. */
static const char *const main_facts[] = {"kernel", "os", "arch", "cpu", "vmm", NULL};

struct node *run_fact_add(const struct draft *draft, struct node *list, const char *name,
                          const struct key *key)
{
    struct node *row = node_add(draft->arena, list, NULL, NODE_MAP);
    draft_put(draft, row, "name", name);
    draft_put(draft, row, "value", key ? key->value : NULL);
    draft_put(draft, row, "origin",
              key ? words_get(draft->words, key_origin_name(key->origin)) : NULL);
    return row;
}

static batch_list batches_of(struct arena *arena, const struct run *run)
{
    batch_list all = {0};
    for (size_t i = 0; i < run->files.len; i++)
        for (size_t j = 0; j < run->files.items[i].batches.len; j++)
            VEC_PUSH(arena, &all, run->files.items[i].batches.items[j]);
    return all;
}

static void note_fact_names(struct arena *arena, const key_set *keys, strings *names)
{
    for (size_t i = 0; i < keys->len; i++)
        if (keys->items[i].class == KEY_FACT || keys->items[i].class == KEY_READING)
            strings_add_unique(arena, names, keys->items[i].name);
}

static bool is_shared(const batch_list *batches, const char *name, const struct key *first)
{
    for (size_t i = 0; i < batches->len; i++) {
        const struct key *key = keys_find(&batches->items[i]->keys, name);
        if (key && first ? !str_eq(key->value, first->value) || key->origin != first->origin
                         : key != first)
            return false;
    }
    return true;
}

/* Returns the facts that differ between the batches, which each series must give for itself. */
static strings add_environment(const struct draft *draft, const struct run *run,
                               const batch_list *batches)
{
    const key_set *first = batches->len ? &batches->items[0]->keys : &run->keys;
    strings names = strings_from(draft->arena, main_facts);
    note_fact_names(draft->arena, first, &names);
    for (size_t i = 1; i < batches->len; i++)
        note_fact_names(draft->arena, &batches->items[i]->keys, &names);
    key_names_sort(&names);

    struct node *facts = node_add(draft->arena, draft->data, "facts", NODE_LIST);
    strings varying = {0};
    for (size_t i = 0; i < names.len; i++) {
        const struct key *key = keys_find(first, names.items[i]);
        bool varies = !is_shared(batches, names.items[i], key);
        draft_flag(draft, run_fact_add(draft, facts, names.items[i], varies ? NULL : key), "varies",
                   varies);
        if (varies)
            VEC_PUSH(draft->arena, &varying, names.items[i]);
    }
    return varying;
}

static void add_summary(const struct draft *draft, struct node *map, const struct run *run,
                        const batch_list *batches)
{
    provenance_add_run(draft, map, run, batches);
    provenance_add_commit(draft, map, run->manifest.commit);
}

static void write_run(struct layout *layout, const struct run *run)
{
    struct arena arena = {0};
    struct draft draft = draft_named(layout, &arena, provenance_run_name(&arena, run->id));
    batch_list batches = batches_of(&arena, run);
    add_summary(&draft, node_add(&arena, draft.data, "run", NODE_MAP), run, &batches);
    strings varying = add_environment(&draft, run, &batches);
    run_series_add(&draft, run, run_files_add(&draft, run), &varying);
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
