#include "store/run_pack.h"

/* A sample's first number is its status and these. Most samples have no texts. */
enum {
    SAMPLE_STATUS_BITS = 7,
    SAMPLE_IS_BOUND = 8,
    SAMPLE_HAS_TEXTS = 16,
};

enum {
    MOST_FLAT_SAMPLES = 1000
};

static void pack_keys(struct packer *out, const key_set *keys)
{
    pack_int(out, keys->len);
    for (size_t i = 0; i < keys->len; i++) {
        pack_text(out, keys->items[i].name);
        pack_text(out, keys->items[i].value);
        pack_int(out, keys->items[i].class);
        pack_int(out, keys->items[i].origin);
    }
}

static void unpack_keys(struct unpacker *in, key_set *keys)
{
    UNPACK_VEC(in, keys);
    for (size_t i = 0; i < keys->len; i++) {
        keys->items[i].name = unpack_text(in);
        keys->items[i].value = unpack_text(in);
        keys->items[i].class = (enum key_class)unpack_int(in);
        keys->items[i].origin = (enum key_origin)unpack_int(in);
    }
}

static void pack_node(struct packer *out, const struct node *node)
{
    pack_int(out, node->kind);
    pack_text(out, node->key);
    pack_text(out, node->text);
    pack_text(out, node->at.file);
    pack_int(out, (uint64_t)node->at.line);
    pack_int(out, (uint64_t)node->text_line);
    pack_text(out, node->comment);
    pack_int(out, node->children.len);
    for (size_t i = 0; i < node->children.len; i++)
        pack_node(out, node->children.items[i]);
}

static struct node *unpack_node(struct unpacker *in)
{
    struct node *node = node_new(in->arena, (enum node_kind)unpack_int(in));
    node_set_key(node, unpack_text(in));
    node->text = unpack_text(in);
    node->at.file = unpack_text(in);
    node->at.line = (int)unpack_int(in);
    node->text_line = (int)unpack_int(in);
    node->comment = unpack_text(in);
    UNPACK_VEC(in, &node->children);
    for (size_t i = 0; i < node->children.len; i++)
        node->children.items[i] = unpack_node(in);
    return node;
}

static bool sample_has_texts(const struct sample *sample)
{
    return sample->pointer || sample->reason || sample->pair || sample->flag;
}

static void pack_sample(struct packer *out, const struct sample *sample)
{
    bool has_texts = sample_has_texts(sample);
    pack_int(out, sample->status | (sample->is_bound ? SAMPLE_IS_BOUND : 0) |
                      (has_texts ? SAMPLE_HAS_TEXTS : 0));
    pack_raw(out, &sample->value, sizeof sample->value);
    pack_int(out, (uint64_t)sample->line);
    if (has_texts) {
        pack_text(out, sample->pointer);
        pack_text(out, sample->reason);
        pack_text(out, sample->pair);
        pack_text(out, sample->flag);
    }
}

static void unpack_sample(struct unpacker *in, struct sample *sample)
{
    uint64_t bits = unpack_int(in);
    sample->status = bits & SAMPLE_STATUS_BITS;
    sample->is_bound = bits & SAMPLE_IS_BOUND;
    unpack_raw(in, &sample->value, sizeof sample->value);
    sample->line = (int)unpack_int(in);
    if (bits & SAMPLE_HAS_TEXTS) {
        sample->pointer = unpack_text(in);
        sample->reason = unpack_text(in);
        sample->pair = unpack_text(in);
        sample->flag = unpack_text(in);
    }
}

/* Samples that point to nothing are stored as they are in memory, and used where they lie: getting
 * memory for a book's samples would be the larger part of unpacking it. A long batch is not, since
 * while it is packed it would take twice its room. */
static void pack_samples(struct packer *out, const struct batch *batch)
{
    bool is_flat = batch->samples.len && batch->samples.len <= MOST_FLAT_SAMPLES;
    for (size_t i = 0; i < batch->samples.len && is_flat; i++)
        is_flat = !sample_has_texts(&batch->samples.items[i]);
    pack_int(out, is_flat);
    pack_int(out, batch->samples.len);
    if (is_flat)
        pack_aligned(out, batch->samples.items, batch->samples.len * sizeof(struct sample));
    for (size_t i = 0; i < batch->samples.len && !is_flat; i++)
        pack_sample(out, &batch->samples.items[i]);
}

static void unpack_samples(struct unpacker *in, struct batch *batch)
{
    if (unpack_int(in)) {
        size_t count = unpack_count(in);
        batch->samples.items = (struct sample *)unpack_aligned(in, count * sizeof(struct sample));
        batch->samples.len = batch->samples.items ? count : 0;
        return;
    }
    UNPACK_VEC(in, &batch->samples);
    for (size_t i = 0; i < batch->samples.len; i++)
        unpack_sample(in, &batch->samples.items[i]);
}

static void pack_batch(struct packer *out, const struct batch *batch)
{
    pack_keys(out, &batch->keys);
    pack_text(out, batch->unit);
    pack_int(out, batch->direction);
    pack_text(out, batch->session);
    pack_text(out, batch->date);
    pack_text(out, batch->source_commit);
    pack_int(out, batch->source_dirty);
    pack_samples(out, batch);
}

static struct batch *unpack_batch(struct unpacker *in, const struct source *source)
{
    struct batch *batch = ARENA_NEW(in->arena, struct batch);
    batch->source = source;
    unpack_keys(in, &batch->keys);
    batch->unit = unpack_text(in);
    batch->direction = (enum direction)unpack_int(in);
    batch->session = unpack_text(in);
    batch->date = unpack_text(in);
    batch->source_commit = unpack_text(in);
    batch->source_dirty = unpack_int(in);
    unpack_samples(in, batch);
    return batch;
}

/* Many share their `about`, so each names the first that has the same one, which may be itself. */
static void pack_transcripts(struct packer *out, const transcript_list *list)
{
    struct arena scratch = {0};
    struct map first_by_address = {0};
    pack_int(out, list->len);
    for (size_t i = 0; i < list->len; i++) {
        const struct transcript *transcript = &list->items[i];
        pack_text(out, transcript->name);
        pack_text(out, transcript->prompt);
        pack_text(out, transcript->command);
        pack_bytes(out, transcript->output);
        pack_int(out, transcript->bytes_cut);
        pack_int(out, (uint64_t)transcript->status);
        pack_int(out, (uint64_t)transcript->line);
        const char *address = arena_printf(&scratch, "%p", (void *)transcript->about);
        const struct transcript *first = map_get(&first_by_address, address);
        pack_int(out, first ? (size_t)(first - list->items) : i);
        if (!first) {
            map_put(&scratch, &first_by_address, address, &list->items[i]);
            pack_batch(out, transcript->about);
        }
    }
    arena_release(&scratch);
}

static void unpack_transcripts(struct unpacker *in, transcript_list *list,
                               const struct source *source)
{
    UNPACK_VEC(in, list);
    for (size_t i = 0; i < list->len; i++) {
        struct transcript *transcript = &list->items[i];
        transcript->name = unpack_text(in);
        transcript->prompt = unpack_text(in);
        transcript->command = unpack_text(in);
        transcript->output = unpack_bytes(in);
        transcript->bytes_cut = unpack_int(in);
        transcript->status = (int)unpack_int(in);
        transcript->line = (int)unpack_int(in);
        uint64_t first = unpack_int(in);
        transcript->about = first < i ? list->items[first].about : unpack_batch(in, source);
    }
}

static void pack_source(struct packer *out, const struct source *source)
{
    pack_text(out, source->run);
    pack_text(out, source->file);
    pack_text(out, source->blob);
    pack_int(out, source->evidence);
    pack_int(out, source->size);
    pack_text(out, source->sha256);
}

static void unpack_source(struct unpacker *in, struct source *source)
{
    source->run = unpack_text(in);
    source->file = unpack_text(in);
    source->blob = unpack_text(in);
    source->evidence = (enum evidence)unpack_int(in);
    source->size = unpack_int(in);
    source->sha256 = unpack_text(in);
}

/* What the manifest says of a file. */
static void pack_entry(struct packer *out, const struct run_file *file)
{
    pack_text(out, file->path);
    pack_text(out, file->name);
    pack_text(out, file->sha256);
    pack_int(out, file->size);
    pack_int(out, (uint64_t)file->copy);
    pack_text(out, file->reader);
    pack_int(out, (uint64_t)file->reader_version);
    pack_int(out, file->options != NULL);
    if (file->options)
        pack_node(out, file->options);
    pack_text(out, file->companion);
    pack_text(out, file->digest);
    pack_text(out, file->transcript);
    pack_keys(out, &file->keys);
}

static void unpack_entry(struct unpacker *in, struct run_file *file)
{
    file->path = unpack_text(in);
    file->name = unpack_text(in);
    file->sha256 = unpack_text(in);
    file->size = unpack_int(in);
    file->copy = (int)unpack_int(in);
    file->reader = unpack_text(in);
    file->reader_version = (int)unpack_int(in);
    file->options = unpack_int(in) ? unpack_node(in) : NULL;
    file->companion = unpack_text(in);
    file->digest = unpack_text(in);
    file->transcript = unpack_text(in);
    unpack_keys(in, &file->keys);
}

/* What loading adds to that. */
static void pack_loaded(struct packer *out, const struct run_file *file)
{
    bool is_clean = file->text.data && bytes_eq(file->text, file->contents);
    pack_bytes(out, file->contents);
    pack_int(out, is_clean);
    if (!is_clean)
        pack_bytes(out, file->text);
    pack_source(out, &file->source);
    pack_int(out, file->batches.len);
    for (size_t i = 0; i < file->batches.len; i++)
        pack_batch(out, file->batches.items[i]);
    pack_transcripts(out, &file->transcripts);
    pack_int(out, file->skips.len);
    for (size_t i = 0; i < file->skips.len; i++) {
        pack_text(out, file->skips.items[i].config);
        pack_text(out, file->skips.items[i].reason);
    }
}

static void unpack_loaded(struct unpacker *in, struct run_file *file)
{
    file->contents = unpack_bytes(in);
    file->text = unpack_int(in) ? file->contents : unpack_bytes(in);
    unpack_source(in, &file->source);
    UNPACK_VEC(in, &file->batches);
    for (size_t i = 0; i < file->batches.len; i++)
        file->batches.items[i] = unpack_batch(in, &file->source);
    unpack_transcripts(in, &file->transcripts, &file->source);
    UNPACK_VEC(in, &file->skips);
    for (size_t i = 0; i < file->skips.len; i++) {
        file->skips.items[i].config = unpack_text(in);
        file->skips.items[i].reason = unpack_text(in);
    }
}

void pack_run(struct packer *out, const struct run *run)
{
    pack_text(out, run->id);
    pack_text(out, run->folder);
    pack_int(out, run->evidence);
    pack_keys(out, &run->keys);
    pack_int(out, run->source_dirty);
    pack_int(out, run->interrupted);
    pack_int(out, (uint64_t)run->again);
    pack_bytes(out, run->manifest_text);
    pack_source(out, &run->manifest);
    pack_int(out, run->files.len);
    for (size_t i = 0; i < run->files.len; i++) {
        pack_entry(out, &run->files.items[i]);
        pack_loaded(out, &run->files.items[i]);
    }
}

struct run *unpack_run(struct unpacker *in)
{
    struct run *run = ARENA_NEW(in->arena, struct run);
    run->id = unpack_text(in);
    run->folder = unpack_text(in);
    run->evidence = (enum evidence)unpack_int(in);
    unpack_keys(in, &run->keys);
    run->source_dirty = unpack_int(in);
    run->interrupted = unpack_int(in);
    run->again = (int)unpack_int(in);
    run->manifest_text = unpack_bytes(in);
    unpack_source(in, &run->manifest);
    UNPACK_VEC(in, &run->files);
    for (size_t i = 0; i < run->files.len; i++) {
        unpack_entry(in, &run->files.items[i]);
        unpack_loaded(in, &run->files.items[i]);
    }
    return run;
}
