/* A comparison's figures and provenance as text. */
#include <math.h>

#include "analyze/format.h"
#include "cli/diff.h"

enum {
    LONGEST_WHOLE_VALUE = 80
};

const char *diff_change_text(struct arena *arena, double ratio)
{
    double percent = format_round((ratio - 1) * 100, 2);
    return percent == 0 ? "0.00%" : arena_printf(arena, "%+.2f%%", percent);
}

const char *diff_ratio_text(struct arena *arena, const struct compare_row *row)
{
    if (!row->has_ratio || row->ratio <= 0 || row->base.median < 0)
        return row->other.median > row->base.median   ? "higher"
               : row->other.median < row->base.median ? "lower"
                                                      : "shifted";
    struct ratio_words words = compare_words(row->ratio, &row->unit);
    if (str_eq(words.word, "same"))
        return "shifted, with the same median";
    if (words.times < 1.005)
        return arena_printf(arena, "under 1.01× %s", words.word);
    return arena_printf(arena, "%s× %s", format_number(arena, words.times, NULL), words.word);
}

const char *diff_needed_text(struct arena *arena, const struct compare_row *row)
{
    return arena_printf(arena, "needs %zu %s", row->needed,
                        row->pairs ? "pairs" : "samples a side");
}

/* The words of one value that some other has not in that place, each with the word before it. */
static const char *telling_words(struct arena *arena, const strings *words, const bool *differs)
{
    strings kept = {0};
    bool is_in_gap = false;
    for (size_t i = 0; i < words->len; i++) {
        bool keeps = differs[i] || (i + 1 < words->len && differs[i + 1]);
        if (keeps || !is_in_gap)
            VEC_PUSH(arena, &kept, keeps ? words->items[i] : "…");
        is_in_gap = !keeps;
    }
    return strings_join(arena, &kept, " ");
}

const char *diff_values_text(struct arena *arena, const strings *values)
{
    const char *whole = strings_join(arena, values, " | ");
    if (values->len < 2 || strlen(values->items[0]) <= LONGEST_WHOLE_VALUE)
        return whole;
    strings *words = ARENA_ARRAY(arena, strings, values->len), shown = {0};
    bool *differs = ARENA_ARRAY(arena, bool, strlen(values->items[0]) + 1);
    for (size_t i = 0; i < values->len; i++) {
        words[i] = str_split(arena, values->items[i], ' ');
        if (words[i].len != words[0].len)
            return whole;
        for (size_t j = 0; j < words[i].len; j++)
            differs[j] |= !str_eq(words[i].items[j], words[0].items[j]);
    }
    for (size_t i = 0; i < values->len; i++)
        VEC_PUSH(arena, &shown, telling_words(arena, &words[i], differs));
    return strings_join(arena, &shown, " | ");
}

static void add_once(struct arena *arena, struct diff_origins *origins, strings *list,
                     const char *kind, const char *text)
{
    if (text && map_mark(arena, &origins->seen, arena_printf(arena, "%s %s", kind, text)))
        VEC_PUSH(arena, list, text);
}

void diff_origins_add(struct arena *arena, struct diff_origins *origins,
                      const struct selection *selection)
{
    for (size_t i = 0; i < selection->batches.len; i++) {
        const struct batch *batch = selection->batches.items[i];
        const struct source *source = batch->source;
        const struct batch *last = origins->last;
        origins->last = batch;
        if (last && batch_same_origin(last, batch))
            continue;
        add_once(arena, origins, &origins->sessions, "session", batch->session);
        add_once(arena, origins, &origins->runs, "run", source->run);
        add_once(arena, origins, &origins->commits, "commit",
                 source->commit ? source->commit->id : NULL);
        add_once(arena, origins, &origins->source_commits, "source", batch->source_commit);
        add_once(arena, origins, &origins->files, "file", source->file);
        add_once(arena, origins, &origins->blobs, "blob", source->blob);
        origins->has_uncommitted |= source->run && !source->commit;
    }
}
