#include "render/references.h"

#include "base/file.h"
#include "base/path.h"
#include "base/suggest.h"
#include "book/contents.h"
#include "book/document.h"
#include "book/url.h"
#include "render/words.h"

struct referrer {
    struct layout *layout;
    struct map by_file; /* by the chapter's file */
    strings files;
    struct chapter *chapter;
};

const char *references_label(struct arena *arena, const struct node *words,
                             const struct target *target)
{
    static const char *const keys[] = {[TARGET_TABLE] = "numbered_table",
                                       [TARGET_FIGURE] = "numbered_figure",
                                       [TARGET_LISTING] = "numbered_listing"};
    return words_fill(arena, words, keys[target->kind],
                      WORDS("n", arena_printf(arena, "%d", target->number)));
}

/* NULL if the path leaves site/. */
static const char *file_at(struct arena *arena, const char *from, const char *path)
{
    const char *folder = path_within(SITE_FOLDER, path_parent(arena, from));
    if (!folder || *path == '/')
        return NULL;
    const char *name = path_without_dots(arena, path_join(arena, folder, path));
    return path_within("..", name) ? NULL : path_join(arena, SITE_FOLDER, name);
}

static void report_file(const struct referrer *referrer, const char *path, const char *file,
                        struct place at)
{
    struct layout *layout = referrer->layout;
    /* A chapter that did not load has its own errors. */
    if (file && layout->errors->failures &&
        file_kind(path_join(layout->arena, layout->book->root, file)) != FILE_MISSING)
        return;
    fail_at(layout->errors, at, "there is no chapter %s" HINT "%s", file ? file : path,
            suggest(layout->arena, file ? file : path, &referrer->files, "chapters"));
}

static void report_id(struct layout *layout, const struct targets *targets, const char *file,
                      const char *id, struct place at)
{
    strings ids = {0};
    for (size_t i = 0; i < targets->list.len; i++)
        if (targets->list.items[i]->id)
            VEC_PUSH(layout->arena, &ids, targets->list.items[i]->id);
    fail_at(layout->errors, at, "nothing in %s has the id `%s`" HINT "%s", file, id,
            ids.len ? suggest(layout->arena, id, &ids, "ids") : "give a block an `id:`");
}

/* NULL after an error. */
static const char *text_for(const struct referrer *referrer, const char *url, struct place at)
{
    struct layout *layout = referrer->layout;
    struct arena *arena = layout->arena;
    const struct chapter *chapter = referrer->chapter;
    const char *path = url_path(arena, url);
    if (url_kind_of(url) != URL_LOCAL || (*path && !str_ends(path, ".md")))
        return url;
    const char *file = *path ? file_at(arena, chapter->file, path) : chapter->file;
    const struct targets *targets = file ? map_get(&referrer->by_file, file) : NULL;
    if (!targets && layout->book->excerpt)
        return url;
    if (!targets) {
        report_file(referrer, path, file, at);
        return NULL;
    }
    const char *id = url_fragment(arena, url);
    if (!*id)
        return targets->title;
    const struct target *target = map_get(&targets->by_id, id);
    if (!target)
        report_id(layout, targets, file, id, at);
    else if (target->kind == TARGET_ANCHOR)
        fail_at(layout->errors, at,
                "`%s` is an id in HTML, which has no title or number" HINT
                "write the link's text between the brackets",
                id);
    if (!target || target->kind >= TARGET_HEADING)
        return target ? target->title : NULL;

    /* Every chapter has its own Figure 1. */
    const struct node *words = layout_words(layout, chapter->scope.lang);
    const char *label = references_label(arena, words, target);
    return targets == &chapter->targets
               ? label
               : words_fill(arena, words, "numbered_elsewhere",
                            WORDS("label", label, "chapter", targets->title));
}

static void fill_document(const struct referrer *referrer, struct document *document)
{
    for (size_t i = 0; document && i < document->spots.list.len; i++) {
        struct spot *spot = &document->spots.list.items[i];
        if (spot->url)
            spot->filled =
                text_for(referrer, document_resolve(referrer->layout->arena, document, spot->url),
                         AT_LINE(referrer->chapter->file, spot->line));
    }
}

void references_fill(struct layout *layout)
{
    struct referrer referrer = {.layout = layout};
    for (size_t i = 0; i < layout->chapters.len; i++) {
        struct chapter *chapter = layout->chapters.items[i];
        map_put(layout->arena, &referrer.by_file, chapter->file, &chapter->targets);
        VEC_PUSH(layout->arena, &referrer.files, chapter->file);
    }
    for (size_t i = 0; i < layout->chapters.len; i++) {
        struct chapter *chapter = referrer.chapter = layout->chapters.items[i];
        fill_document(&referrer, chapter->description);
        fill_document(&referrer, chapter->body);
        for (size_t j = 0; j < chapter->blocks.len; j++)
            fill_document(&referrer, chapter->blocks.items[j]->caption);
        if (chapter->description)
            chapter->summary =
                document_text(layout->arena, chapter->description, chapter->description->root);
    }
}
