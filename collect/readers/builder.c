#include "collect/readers/builder.h"

#include <math.h>

#include "base/limits.h"
#include "base/unit.h"

struct growing_series {
    struct batch *batch;
    struct unit unit;
    int unit_line;
    bool has_unit;
};

struct slot {
    struct growing_series *series;
    struct unit unit;
    bool converts;
};

/* Unlike a series in a book, a batch is also told apart by its bookkeeping. */
static void add_signature(struct buf *out, const key_set *keys)
{
    for (size_t i = 0; i < keys->len; i++)
        if (keys->items[i].class != KEY_READING)
            buf_printf(out, "%s\xFF%s\xFF", keys->items[i].name, keys->items[i].value);
}

static bool unit_is_key(const struct builder *builder)
{
    const strings *keys = &builder->job->options->keys;
    for (size_t i = 0; i < keys->len; i++)
        if (str_eq_nocase(keys->items[i], "unit"))
            return true;
    return false;
}

static void refuse(struct builder *builder, int line, int limit, const char *what, const char *hint)
{
    if (!builder->reading->is_past_limit)
        errors_add(builder->job->errors, SEVERITY_ERROR, AT_LINE(builder->job->input->name, line),
                   "the file is past the limit of %d %s" HINT "%s", limit, what, hint);
    builder->reading->is_past_limit = true;
}

static struct growing_series *find_series(struct builder *builder, const key_set *keys, int line)
{
    struct arena *arena = builder->job->arena;
    struct buf text = BUF_INIT;
    add_signature(&text, keys);
    const char *signature = buf_finish(&text, &builder->scratch);
    struct growing_series *series = map_get(&builder->series, signature);
    if (series)
        return series;
    if (builder->series.len == LIMIT_SERIES) {
        refuse(builder, line, LIMIT_SERIES, "series",
               "split it, or remove a key that differs on every row, such as an id");
        return NULL;
    }

    struct batch *batch = ARENA_NEW(arena, struct batch);
    batch->unit = "";
    batch->keys = keys_copy(arena, keys);
    for (size_t i = 0; i < keys->len; i++) {
        batch->keys.items[i].name = arena_strdup(arena, keys->items[i].name);
        batch->keys.items[i].value = arena_strdup(arena, keys->items[i].value);
    }
    VEC_PUSH(arena, &builder->reading->batches, batch);
    series = ARENA_NEW(&builder->scratch, struct growing_series);
    series->batch = batch;
    map_put(&builder->scratch, &builder->series, signature, series);
    return series;
}

static const char *describe(struct arena *arena, const struct unit *unit)
{
    return *unit->name ? arena_printf(arena, "is in %s", unit->name) : "has no unit";
}

static bool reconcile_units(struct builder *builder, struct slot *slot, int line)
{
    struct growing_series *series = slot->series;
    if (!series->has_unit) {
        series->has_unit = true;
        series->unit = slot->unit;
        series->unit_line = line;
        series->batch->unit = arena_strdup(builder->job->arena, slot->unit.name);
    }
    slot->converts = !str_eq(slot->unit.name, series->unit.name);
    if (unit_compatible(&slot->unit, &series->unit) && !*slot->unit.name == !*series->unit.name)
        return true;
    return fail_at(builder->job->errors, AT_LINE(builder->job->input->name, line),
                   "this value %s, but the one with the same keys on line %d %s" HINT
                   "correct it or, if they measure different things, pass --key unit",
                   describe(&builder->scratch, &slot->unit), series->unit_line,
                   describe(&builder->scratch, &series->unit));
}

static struct slot *new_slot(struct builder *builder, const key_set *keys, const char *unit,
                             int line)
{
    struct arena *scratch = &builder->scratch;
    struct slot *slot = ARENA_NEW(scratch, struct slot);
    slot->unit = unit_parse(scratch, unit ? unit : "");
    key_set all = *keys;
    if (unit_is_key(builder)) {
        all = keys_copy(scratch, keys);
        keys_set(scratch, &all, "unit", slot->unit.name, ORIGIN_FILE);
    }
    slot->series = find_series(builder, &all, line);
    return slot->series && (!unit || reconcile_units(builder, slot, line)) ? slot : NULL;
}

struct slot *builder_slot(struct builder *builder, const key_set *keys, const char *unit, int line)
{
    struct buf signature = BUF_INIT;
    add_signature(&signature, keys);
    buf_puts(&signature, unit ? unit : "\xFE");
    struct slot *slot = map_get(&builder->slots, signature.data);
    if (!slot) {
        slot = new_slot(builder, keys, unit, line);
        if (slot)
            map_put(&builder->scratch, &builder->slots,
                    arena_strdup(&builder->scratch, signature.data), slot);
    }
    buf_release(&signature);
    return slot;
}

void builder_add(struct builder *builder, struct slot *slot, struct sample sample)
{
    struct arena *arena = builder->job->arena;
    if (++builder->reading->sample_count > LIMIT_SAMPLES) {
        refuse(builder, sample.line, LIMIT_SAMPLES, "samples", "split it");
        return;
    }
    if (slot->converts)
        sample.value = unit_convert(sample.value, &slot->unit, &slot->series->unit);
    sample.pointer = arena_strdup(arena, sample.pointer);
    sample.pair = arena_strdup(arena, sample.pair);
    sample.reason = arena_strdup(arena, sample.reason);
    sample.flag = arena_strdup(arena, sample.flag);
    if (!isfinite(sample.value) && sample.status != SAMPLE_DROPPED) {
        sample.status = SAMPLE_DROPPED;
        sample.reason = isnan(sample.value) ? "not finite (NaN)" : "not finite (infinity)";
    }
    VEC_PUSH(arena, &slot->series->batch->samples, sample);
}

void builder_set_direction(struct slot *slot, enum direction direction)
{
    slot->series->batch->direction = direction;
}

void builder_date(struct builder *builder, const char *date)
{
    struct reading *reading = builder->reading;
    if (date && (!reading->date || strcmp(date, reading->date) < 0))
        reading->date = arena_strdup(builder->job->arena, date);
}

void builder_note(struct builder *builder, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *note = arena_vprintf(builder->job->arena, format, args);
    va_end(args);
    VEC_PUSH(builder->job->arena, &builder->reading->notes, note);
}

void tally_add(struct tally *tally, int line)
{
    if (tally->count < COUNT_OF(tally->lines))
        tally->lines[tally->count] = line;
    tally->count++;
}

void builder_note_tally(struct builder *builder, const struct tally *tally, const char *what)
{
    if (!tally->count)
        return;
    struct buf lines = BUF_INIT;
    size_t shown = 0;
    for (; shown < tally->count && shown < COUNT_OF(tally->lines); shown++)
        buf_printf(&lines, "%s%d", shown ? ", " : "", tally->lines[shown]);
    if (shown < tally->count)
        buf_printf(&lines, " and %zu more", tally->count - shown);
    builder_note(builder, "%s: line%s %s", what, tally->count > 1 ? "s" : "", lines.data);
    buf_release(&lines);
}

void builder_finish(struct builder *builder)
{
    batch_list *batches = &builder->reading->batches;
    size_t kept = 0;
    for (size_t i = 0; i < batches->len; i++) {
        struct batch *batch = batches->items[i];
        if (!keys_find(&batch->keys, "metric")) {
            struct unit unit = unit_parse(&builder->scratch, batch->unit);
            keys_set(builder->job->arena, &batch->keys, "metric",
                     unit_is_time(&unit) ? "time" : "value", ORIGIN_FILE);
        }
        if (batch->samples.len)
            batches->items[kept++] = batch;
    }
    batches->len = kept;
    arena_release(&builder->scratch);
}

void parameter_set(struct arena *arena, key_set *keys, const char *name, const char *value)
{
    name = key_name_from(arena, name);
    enum key_class class = key_class_of(name);
    int64_t number;
    bool counts_cpus = str_eq(name, "cpu") && str_to_int(value, &number);
    bool is_free = *name && (class == KEY_LABEL || class == KEY_FACT) && !counts_cpus;
    for (; !is_free || keys_find(keys, name); is_free = true)
        name = arena_printf(arena, "param_%s", name);
    keys_set(arena, keys, name, value, ORIGIN_FILE);
}
