#include "analyze/dataset.h"

#include "base/date.h"
#include "base/unit.h"

int batch_compare_age(const struct batch *a, const struct batch *b)
{
    int order = str_compare(a->time, b->time);
    if (!order)
        order = commit_compare(a->source->commit, b->source->commit);
    if (!order)
        order = str_compare(a->source->run, b->source->run);
    return order;
}

static int by_age(const void *a, const void *b)
{
    return batch_compare_age(*(struct batch *const *)a, *(struct batch *const *)b);
}

static int by_newest_run(const void *left, const void *right)
{
    const struct session *a = *(struct session *const *)left, *b = *(struct session *const *)right;
    int order = str_compare(a->newest->time, b->newest->time);
    if (!order)
        order = commit_compare(a->newest->source->commit, b->newest->source->commit);
    return order ? order : str_compare_versions(a->name, b->name);
}

/* The series that have this value, which stay empty for a key that does not split series. */
static series_list *index_value(struct arena *arena, struct dataset *data, const char *name,
                                const char *value)
{
    struct key_values *key = map_get(&data->values_by_key, name);
    if (!key) {
        key = ARENA_NEW(arena, struct key_values);
        map_put(arena, &data->values_by_key, name, key);
        VEC_PUSH(arena, &data->key_names, name);
    }
    series_list *list = map_get(&key->series_by_value, value);
    if (!list) {
        list = ARENA_NEW(arena, series_list);
        map_put(arena, &key->series_by_value, value, list);
        VEC_PUSH(arena, &key->values, value);
    }
    return list;
}

static struct series *add_series(struct arena *arena, struct dataset *data,
                                 const struct batch *batch)
{
    struct series *series = ARENA_NEW(arena, struct series);
    series->index = data->series.len;
    VEC_PUSH(arena, &data->series, series);
    for (size_t i = 0; i < batch->keys.len; i++) {
        const struct key *key = &batch->keys.items[i];
        if (key_splits_series(key)) {
            VEC_PUSH(arena, &series->keys, *key);
            series_list *list = index_value(arena, data, key->name, key->value);
            VEC_PUSH(arena, list, series);
        }
    }
    return series;
}

static void index_other_keys(struct arena *arena, struct dataset *data, const struct batch *batch)
{
    static const char *const names[] = {"session", "run", "date", "source_commit", "unit"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = batch_value(batch, names[i]);
        if (value)
            index_value(arena, data, names[i], value);
    }
    for (size_t i = 0; i < batch->keys.len; i++)
        if (!key_splits_series(&batch->keys.items[i]))
            index_value(arena, data, batch->keys.items[i].name, batch->keys.items[i].value);
}

static void note_session(struct arena *arena, struct dataset *data, const struct batch *batch)
{
    struct session *session = map_get(&data->session_by_name, batch->session);
    if (!session) {
        session = ARENA_NEW(arena, struct session);
        session->name = batch->session;
        map_put(arena, &data->session_by_name, session->name, session);
        VEC_PUSH(arena, &data->sessions, session);
    }
    /* A date that was retracted must not decide the order of sessions that live on. */
    if (!session->newest || !batch->source->retracted || session->newest->source->retracted)
        session->newest = batch;
}

void dataset_build(struct arena *arena, const batch_list *batches, struct dataset *out)
{
    *out = (struct dataset){0};
    struct arena scratch = {0};
    batch_list ordered = {0};
    for (size_t i = 0; i < batches->len; i++) {
        struct batch *batch = batches->items[i];
        batch->time = batch->date ? batch->date : date_parse(arena, batch->session);
        VEC_PUSH(&scratch, &ordered, batch);
    }
    VEC_SORT(&ordered, by_age);

    struct map by_signature = {0};
    struct buf signature = BUF_INIT;
    for (size_t i = 0; i < ordered.len; i++) {
        struct batch *batch = ordered.items[i];
        note_session(arena, out, batch);
        if (batch->source->retracted)
            VEC_PUSH(arena, &out->retracted, batch);
        if (batch->source->is_gone)
            continue;
        struct unit unit = unit_parse(&scratch, batch->unit);
        buf_set_len(&signature, 0);
        keys_signature(&signature, &batch->keys);
        buf_puts(&signature, unit_kind(&scratch, &unit));
        struct series *series = map_get(&by_signature, signature.data);
        if (!series) {
            series = add_series(arena, out, batch);
            map_put(&scratch, &by_signature, arena_strdup(&scratch, signature.data), series);
        }
        VEC_PUSH(arena, &series->batches, batch);
        index_other_keys(arena, out, batch);
    }
    buf_release(&signature);
    arena_release(&scratch);

    VEC_SORT(&out->sessions, by_newest_run);
    for (size_t i = 0; i < out->sessions.len; i++)
        out->sessions.items[i]->rank = i;
    key_names_sort(&out->key_names);
}

size_t dataset_session_rank(const struct dataset *data, const char *name)
{
    const struct session *session = map_get(&data->session_by_name, name);
    return session ? session->rank : 0;
}
