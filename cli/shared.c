#include "cli/shared.h"

#include "analyze/format.h"
#include "analyze/grounds.h"
#include "analyze/pin.h"
#include "analyze/stats.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "book/chapter.h"
#include "book/contents.h"

const struct command_option expression_options[] = {
    {.name = "json", .help = "print JSON, with the sources"},
    {.name = "chapter",
     .value = "FILE",
     .help = "use this chapter's select, session, aliases and sources"},
    {0},
};

const struct book *load_book(struct invocation *invocation)
{
    struct book *book = book_open(invocation->arena, invocation->errors);
    if (!book || invocation->errors->failures)
        return NULL;
    book->uses_cache = true;
    book->watcher = invocation->watcher;
    return book_load_data(book, invocation->errors) ? book : NULL;
}

bool arguments_selector(struct invocation *invocation, size_t count, struct selector *out)
{
    strings words = {.items = invocation->arguments.items, .len = count};
    return selector_parse(invocation->arena, strings_join(invocation->arena, &words, " "), NULL,
                          NOWHERE, out, invocation->errors);
}

void warn_of_retracted(struct invocation *invocation, const selection_list *selections)
{
    struct map seen = {0};
    for (size_t i = 0; i < selections->len; i++) {
        for (size_t j = 0; j < selections->items[i]->batches.len; j++) {
            const struct source *source = selections->items[i]->batches.items[j]->source;
            if (source->retracted && map_mark(invocation->arena, &seen, source->run))
                warn_at(invocation->errors, NOWHERE, "this uses run %s, which was retracted: %s",
                        hash_short(invocation->arena, source->run), source->retracted);
        }
    }
}

bool arguments_evaluate(struct invocation *invocation, const struct book *book, struct number *out,
                        const char **lang)
{
    struct arena *arena = invocation->arena;
    struct errors *errors = invocation->errors;

    struct scope scope = book_scope(book);
    const char *chapter = option_value(invocation, "chapter");
    if (chapter &&
        !chapter_load_scope(arena, book, contents_locate(arena, book, chapter), &scope, errors))
        return false;

    struct pin pin;
    *out = (struct number){0};
    if (!pin_parse(arena, strings_join(arena, &invocation->arguments, " "), NOWHERE, &pin,
                   errors) ||
        !expr_evaluate(arena, &scope, pin.expr, NOWHERE, &out->value, errors) ||
        !grounds_check_pin(arena, &scope, &pin, &out->value, NOWHERE, errors))
        return false;
    warn_of_retracted(invocation, &out->value.selections);
    out->expr = pin.expr;
    out->pinned = pin.text;
    out->text = format_value(arena, &out->value, scope.lang);
    *lang = scope.lang;
    return true;
}

struct batch_summary batch_summarize(struct arena *arena, const struct batch *batch)
{
    double *values = ARENA_ARRAY(arena, double, batch->samples.len);
    size_t n = 0, dropped = 0, disturbed = 0;
    bool has_bounds = false;
    for (size_t i = 0; i < batch->samples.len; i++) {
        const struct sample *sample = &batch->samples.items[i];
        dropped += sample->status == SAMPLE_DROPPED;
        disturbed += sample->status == SAMPLE_OK && sample->flag;
        has_bounds |= sample->is_bound;
        if (sample->status == SAMPLE_OK)
            values[n++] = sample->value;
    }
    stats_sort(values, n);
    strings remarks = {0};
    if (dropped)
        VEC_PUSH(arena, &remarks, arena_printf(arena, "%zu dropped", dropped));
    if (disturbed)
        VEC_PUSH(arena, &remarks, arena_printf(arena, "%zu disturbed", disturbed));
    struct unit unit = unit_parse(arena, batch->unit);
    struct batch_summary summary = {arena_printf(arena, "%zu", n), "–", "–",
                                    strings_join(arena, &remarks, ", ")};
    if (n && !has_bounds)
        summary.median = format_amount(arena, stats_median(values, n), &unit, NULL);
    if (n > 1)
        summary.range = format_value(
            arena,
            &(struct value){
                .kind = VALUE_INTERVAL, .low = values[0], .high = values[n - 1], .unit = unit},
            NULL);
    return summary;
}

strings key_names(struct arena *arena, const key_set *keys)
{
    strings names = {0};
    for (size_t i = 0; i < keys->len; i++)
        VEC_PUSH(arena, &names, keys->items[i].name);
    key_names_sort(&names);
    return names;
}

void keys_write_json(struct arena *arena, struct json_writer *json, const char *name,
                     const key_set *keys)
{
    strings names = key_names(arena, keys);
    json_open(json, name, '{');
    for (size_t i = 0; i < names.len; i++)
        json_put_text(json, names.items[i], keys_get(keys, names.items[i]));
    json_close(json, '}');
}

const char *keys_text(struct arena *arena, const key_set *keys, enum key_class last)
{
    strings names = key_names(arena, keys), terms = {0};
    for (size_t i = 0; i < names.len; i++) {
        const struct key *key = keys_find(keys, names.items[i]);
        if (key->class <= last)
            VEC_PUSH(arena, &terms,
                     arena_printf(arena, "%s=%s", key->name, selector_quote(arena, key->value)));
    }
    return strings_join(arena, &terms, " ");
}
