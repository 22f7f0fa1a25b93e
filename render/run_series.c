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
    const struct sheet *sheet;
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
    struct arena *arena = writer->sheet->arena;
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
    return names.len ? strings_join(arena, &names, " ") : words_get(writer->sheet->words, "series");
}

/* With all of its digits. */
static const char *value_text(const struct sheet *sheet, double value)
{
    char digits[DOUBLE_TEXT_SIZE];
    char *text = arena_strdup(sheet->arena, isfinite(value) ? double_to_text(digits, value) : "–");
    char *point = strchr(text, '.');
    if (point)
        *point = format_decimal_mark(sheet->lang);
    return text;
}

static void add_sample(const struct sheet *sheet, struct node *list, const struct listing *listing,
                       const struct sample *sample, size_t index)
{
    struct arena *arena = sheet->arena;
    struct node *row = node_add(arena, list, NULL, NODE_MAP);
    const char *status = sample_status_name(sample->status);
    const char *reason =
        !sample->reason && sample->is_bound ? words_get(sheet->words, "range_end") : sample->reason;
    sheet_put(sheet, row, "index", arena_printf(arena, "%zu", index + 1));
    sheet_put(sheet, row, "value", value_text(sheet, sample->value));
    sheet_put(sheet, row, "status", status);
    sheet_put(sheet, row, "status_word", words_get(sheet->words, status));
    sheet_put(sheet, row, "reason", reason);
    sheet_put(sheet, row, "line", sample->line ? arena_printf(arena, "%d", sample->line) : NULL);
    sheet_flag(sheet, row, "line_is_shown", sample->line && sample->line <= listing->lines);
    sheet_put(sheet, row, "pointer", sample->pointer);
}

static void add_samples(struct series_writer *writer, struct node *table,
                        const struct listing *listing, const struct batch *batch)
{
    const struct sheet *sheet = writer->sheet;
    struct node *list = node_add(sheet->arena, table, "samples", NODE_LIST);
    size_t counts[STATUS_COUNT] = {0};
    for (size_t i = 0; i < batch->samples.len; i++) {
        const struct sample *sample = &batch->samples.items[i];
        if (++counts[sample->status] <= MOST_SAMPLES_OF_STATUS &&
            writer->samples_shown < MOST_SAMPLES_OF_PAGE) {
            add_sample(sheet, list, listing, sample, i);
            writer->samples_shown++;
        }
    }
    struct buf tally = BUF_INIT;
    for (int status = 0; status < STATUS_COUNT; status++) {
        if (counts[status] || status == SAMPLE_OK) {
            buf_separate(&tally, ", ");
            buf_printf(&tally, "%zu %s", counts[status],
                       words_get(sheet->words, sample_status_name(status)));
        }
    }
    sheet_put(sheet, table, "tally", buf_finish(&tally, sheet->arena));
    sheet_flag(sheet, table, "has_samples", node_len(list));
    sheet_flag(sheet, table, "capped", node_len(list) < batch->samples.len);
    writer->is_capped |= node_len(list) < batch->samples.len;
}

/* The list of the series' tables: one for each file that holds some of it. */
static struct node *tables_of(struct series_writer *writer, const struct batch *batch)
{
    const struct sheet *sheet = writer->sheet;
    const char *anchor = provenance_series_anchor(sheet->arena, batch);
    struct node *tables = map_get(&writer->tables_by_anchor, anchor);
    if (tables)
        return tables;
    struct node *series = node_add(sheet->arena, writer->list, NULL, NODE_MAP);
    sheet_put(sheet, series, "anchor", anchor);
    sheet_put(sheet, series, "name", series_name(writer, batch));
    sheet_put(sheet, series, "command", keys_get(&batch->keys, "command"));
    tables = node_add(sheet->arena, series, "tables", NODE_LIST);
    map_put(sheet->arena, &writer->tables_by_anchor, anchor, tables);
    return tables;
}

static void add_batch(struct series_writer *writer, const struct listing *listing,
                      struct batch *batch)
{
    const struct sheet *sheet = writer->sheet;
    struct node *table = node_add(sheet->arena, tables_of(writer, batch), NULL, NODE_MAP);
    sheet_put(sheet, table, "unit", batch->unit);
    sheet_put(sheet, table, "file", listing->file->name);
    sheet_put(sheet, table, "file_anchor", listing->anchor);
    sheet_put(sheet, table, "file_url", listing->url);
    provenance_add_run(sheet, table, writer->run, &(batch_list){.items = &batch, .len = 1});
    provenance_add_commit(sheet, table, listing->file->source.commit);
    struct node *facts = node_add(sheet->arena, table, "facts", NODE_LIST);
    for (size_t i = 0; i < writer->varying->len; i++)
        run_fact_add(sheet, facts, writer->varying->items[i],
                     keys_find(&batch->keys, writer->varying->items[i]));
    sheet_flag(sheet, table, "has_facts", node_len(facts));
    add_samples(writer, table, listing, batch);
}

static void list_batch(const struct series_writer *writer, const struct run_file *file,
                       const struct batch *batch, struct buf *out)
{
    struct arena *arena = writer->sheet->arena;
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
    const struct sheet *sheet = writer->sheet;
    struct buf out = BUF_INIT;
    buf_puts(&out, "value\tunit\tstatus\tplace\treason\n");
    for (size_t i = 0; i < writer->run->files.len; i++) {
        const struct run_file *file = &writer->run->files.items[i];
        for (size_t j = 0; j < file->batches.len; j++)
            list_batch(writer, file, file->batches.items[j], &out);
    }
    sheet_write_file(sheet, "samples.txt", (struct bytes){out.data, out.len});
    sheet_put(sheet, sheet->data, "samples_url",
              arena_printf(sheet->arena, "%s.samples.txt", writer->run->id));
    buf_release(&out);
}

void run_series_add(const struct sheet *sheet, const struct run *run,
                    const struct listing *listings, const strings *varying)
{
    struct series_writer writer = {.sheet = sheet,
                                   .run = run,
                                   .varying = varying,
                                   .list =
                                       node_add(sheet->arena, sheet->data, "series", NODE_LIST)};
    for (size_t i = 0; i < run->files.len; i++)
        for (size_t j = 0; j < run->files.items[i].batches.len; j++)
            add_batch(&writer, &listings[i], run->files.items[i].batches.items[j]);
    sheet_flag(sheet, sheet->data, "has_series", node_len(writer.list));
    if (writer.is_capped)
        publish_all_samples(&writer);
}
