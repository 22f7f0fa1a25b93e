#include "book/lineage.h"

struct member {
    const char *family;
    struct run_file *file;
};

const char *lineage_family(struct arena *arena, const char *name, const key_set *keys)
{
    const char *source_commit = keys_get(keys, "source_commit");
    struct buf family = BUF_INIT;
    buf_printf(&family, "%s/%s/", name, source_commit ? source_commit : "");
    keys_signature(&family, keys);
    return buf_finish(&family, arena);
}

bool lineage_extends(struct bytes longer, struct bytes shorter)
{
    return longer.len >= shorter.len && memcmp(longer.data, shorter.data, shorter.len) == 0;
}

/* In this order a text comes right before those that begin with it. */
static int by_family_and_text(const void *left, const void *right)
{
    const struct member *a = left, *b = right;
    struct bytes x = a->file->text, y = b->file->text;
    int order = strcmp(a->family, b->family);
    if (!order)
        order = a->file->copy - b->file->copy;
    if (!order)
        order = memcmp(x.data, y.data, x.len < y.len ? x.len : y.len);
    return order ? order : (x.len > y.len) - (x.len < y.len);
}

void lineage_link(const run_list *runs)
{
    struct arena arena = {0};
    VEC(struct member) members = {0};
    for (size_t i = 0; i < runs->len; i++) {
        struct run *run = runs->items[i];
        for (size_t j = 0; j < run->files.len && run->evidence == EVIDENCE_IMPORTED; j++) {
            struct run_file *file = &run->files.items[j];
            key_set keys = run_file_keys(&arena, run, file);
            if (file->batches.len)
                VEC_PUSH(&arena, &members,
                         (struct member){lineage_family(&arena, file->name, &keys), file});
        }
    }
    VEC_SORT(&members, by_family_and_text);

    for (size_t i = 1; i < members.len; i++) {
        struct run_file *shorter = members.items[i - 1].file, *longer = members.items[i].file;
        if (!str_eq(members.items[i - 1].family, members.items[i].family) ||
            shorter->copy != longer->copy || !lineage_extends(longer->text, shorter->text))
            continue;
        if (!shorter->source.lineage)
            shorter->source.lineage = &shorter->source;
        longer->source.lineage = shorter->source.lineage;
        longer->source.growth = shorter->source.growth + (longer->text.len > shorter->text.len);
    }
    arena_release(&arena);
}
