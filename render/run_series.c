#include "render/run_parts.h"

#include <math.h>

#include "analyze/format.h"
#include "base/utf8.h"
#include "render/provenance.h"
#include "render/words.h"

enum {
    MOST_SAMPLES_OF_STATUS = 1000, /* in one table; so ok samples never crowd out a dropped one */
    MOST_SAMPLES_OF_PAGE = 20000,
    STATUS_COUNT = SAMPLE_DROPPED + 1,
};

struct series_writer {
    const struct draft *draft;
    const struct run *run;
    const strings *varying;
    struct node *list;
    struct map tables_by_anchor;
    size_t samples_shown;
    bool is_capped;
};

/* The keys that tell a series from the others of its run, as a selector. */
static const char *series_name(const struct series_writer *writer, const struct batch *batch)
{
    struct arena *arena = writer->draft->arena;
    strings names = {0};
    for (size_t i = 0; i < batch->keys.len; i++) {
        const struct key *key = &batch->keys.items[i];
        bool tells = key->class == KEY_IDENTITY || key->class == KEY_LABEL ||
                     (key->class == KEY_FACT && strings_has(writer->varying, key->name));
        if (tells && !str_eq(key->name, "experiment"))
            VEC_PUSH(arena, &names, key->name);
    }
    key_names_sort(&names);
    for (size_t i = 0; i < names.len; i++)
        names.items[i] =
            arena_printf(arena, "%s=%s", names.items[i],
                         selector_quote(arena, keys_get(&batch->keys, names.items[i])));
    return names.len ? strings_join(arena, &names, " ") : words_get(writer->draft->words, "series");
}

/* With all of its digits. */
static const char *value_text(const struct draft *draft, double value)
{
    char digits[DOUBLE_TEXT_SIZE];
    char *text = arena_strdup(draft->arena, isfinite(value) ? double_to_text(digits, value) : "–");
    char *point = strchr(text, '.');
    if (point)
        *point = format_decimal_mark(draft->lang);
    return text;
}

static void add_sample(const struct draft *draft, struct node *list, const struct listing *listing,
                       const struct sample *sample, size_t index)
{
    struct arena *arena = draft->arena;
    struct node *row = node_add(arena, list, NULL, NODE_MAP);
    const char *status = sample_status_name(sample->status);
    const char *reason =
        !sample->reason && sample->is_bound ? words_get(draft->words, "range_end") : sample->reason;
    draft_put(draft, row, "index", arena_printf(arena, "%zu", index + 1));
    draft_put(draft, row, "value", value_text(draft, sample->value));
    draft_put(draft, row, "status", status);
    draft_put(draft, row, "status_word", words_get(draft->words, status));
    draft_put(draft, row, "reason", reason);
    draft_put(draft, row, "line", sample->line ? arena_printf(arena, "%d", sample->line) : NULL);
    draft_flag(draft, row, "line_is_shown", sample->line && sample->line <= listing->lines);
    draft_put(draft, row, "pointer", sample->pointer);
}

static void add_samples(struct series_writer *writer, struct node *table,
                        const struct listing *listing, const struct batch *batch)
{
    const struct draft *draft = writer->draft;
    struct node *list = node_add(draft->arena, table, "samples", NODE_LIST);
    size_t counts[STATUS_COUNT] = {0};
    for (size_t i = 0; i < batch->samples.len; i++) {
        const struct sample *sample = &batch->samples.items[i];
        if (++counts[sample->status] <= MOST_SAMPLES_OF_STATUS &&
            writer->samples_shown < MOST_SAMPLES_OF_PAGE) {
            add_sample(draft, list, listing, sample, i);
            writer->samples_shown++;
        }
    }
    struct buf tally = BUF_INIT;
    for (int status = 0; status < STATUS_COUNT; status++) {
        if (counts[status] || status == SAMPLE_OK) {
            buf_separate(&tally, ", ");
            buf_printf(&tally, "%zu %s", counts[status],
                       words_get(draft->words, sample_status_name(status)));
        }
    }
    draft_put(draft, table, "tally", buf_finish(&tally, draft->arena));
    draft_flag(draft, table, "has_samples", node_len(list));
    draft_flag(draft, table, "capped", node_len(list) < batch->samples.len);
    writer->is_capped |= node_len(list) < batch->samples.len;
}

/* The list of the series' tables: one for each file that holds some of it. */
static struct node *tables_of(struct series_writer *writer, const struct batch *batch)
{
    const struct draft *draft = writer->draft;
    const char *anchor = provenance_series_anchor(draft->arena, batch);
    struct node *tables = map_get(&writer->tables_by_anchor, anchor);
    if (tables)
        return tables;
    struct node *series = node_add(draft->arena, writer->list, NULL, NODE_MAP);
    draft_put(draft, series, "anchor", anchor);
    draft_put(draft, series, "name", series_name(writer, batch));
    draft_put(draft, series, "command", keys_get(&batch->keys, "command"));
    tables = node_add(draft->arena, series, "tables", NODE_LIST);
    map_put(draft->arena, &writer->tables_by_anchor, anchor, tables);
    return tables;
}

static void add_batch(struct series_writer *writer, const struct listing *listing,
                      struct batch *batch)
{
    const struct draft *draft = writer->draft;
    struct node *table = node_add(draft->arena, tables_of(writer, batch), NULL, NODE_MAP);
    draft_put(draft, table, "unit", batch->unit);
    draft_put(draft, table, "file", listing->file->name);
    draft_put(draft, table, "file_anchor", listing->anchor);
    draft_put(draft, table, "file_url", listing->url);
    provenance_add_run(draft, table, writer->run, &(batch_list){.items = &batch, .len = 1});
    provenance_add_commit(draft, table, listing->file->source.commit);
    struct node *facts = node_add(draft->arena, table, "facts", NODE_LIST);
    for (size_t i = 0; i < writer->varying->len; i++)
        run_fact_add(draft, facts, writer->varying->items[i],
                     keys_find(&batch->keys, writer->varying->items[i]));
    draft_flag(draft, table, "has_facts", node_len(facts));
    add_samples(writer, table, listing, batch);
}

static void list_batch(const struct series_writer *writer, const struct run_file *file,
                       const struct batch *batch, struct buf *out)
{
    struct arena *arena = writer->draft->arena;
    buf_printf(out, "\n# %s: %s\n", file->path, utf8_printable(arena, series_name(writer, batch)));
    for (size_t i = 0; i < batch->samples.len; i++) {
        const struct sample *sample = &batch->samples.items[i];
        char digits[DOUBLE_TEXT_SIZE];
        buf_printf(out, "%s\t%s\t%s\t",
                   isfinite(sample->value) ? double_to_text(digits, sample->value) : "",
                   batch->unit, sample_status_name(sample->status));
        if (sample->line)
            buf_printf(out, "%d", sample->line);
        else if (sample->pointer)
            buf_puts(out, utf8_printable(arena, sample->pointer));
        buf_printf(out, "\t%s\n", sample->reason ? utf8_printable(arena, sample->reason) : "");
    }
}

/* What does not fit on the page is still published, as text. */
static void publish_all_samples(const struct series_writer *writer)
{
    const struct draft *draft = writer->draft;
    struct buf out = BUF_INIT;
    buf_puts(&out, "value\tunit\tstatus\tplace\treason\n");
    for (size_t i = 0; i < writer->run->files.len; i++) {
        const struct run_file *file = &writer->run->files.items[i];
        for (size_t j = 0; j < file->batches.len; j++)
            list_batch(writer, file, file->batches.items[j], &out);
    }
    draft_write_file(draft, "samples.txt", (struct bytes){out.data, out.len});
    draft_put(draft, draft->data, "samples_url",
              arena_printf(draft->arena, "%s.samples.txt", writer->run->id));
    buf_release(&out);
}

void run_series_add(const struct draft *draft, const struct run *run,
                    const struct listing *listings, const strings *varying)
{
    struct series_writer writer = {.draft = draft,
                                   .run = run,
                                   .varying = varying,
                                   .list =
                                       node_add(draft->arena, draft->data, "series", NODE_LIST)};
    for (size_t i = 0; i < run->files.len; i++)
        for (size_t j = 0; j < run->files.items[i].batches.len; j++)
            add_batch(&writer, &listings[i], run->files.items[i].batches.items[j]);
    draft_flag(draft, draft->data, "has_series", node_len(writer.list));
    if (writer.is_capped)
        publish_all_samples(&writer);
}
