#include "render/synopsis.h"

#include "base/date.h"
#include "base/path.h"
#include "base/utf8.h"
#include "book/contents.h"
#include "render/layout.h"

enum {
    SUMMARY_CHARACTERS = 200,
    LONGEST_WORD_BYTES = 30,
};

struct synopsis *synopsis_new(struct arena *arena, const char *file, const struct chapter *chapter)
{
    struct synopsis *synopsis = ARENA_NEW(arena, struct synopsis);
    const char *name = path_within(SITE_FOLDER, file);
    synopsis->file = arena_strdup(arena, file);
    synopsis->name = arena_strndup(arena, name, strlen(name) - strlen(".md"));
    if (!chapter)
        return synopsis;
    struct arena scratch = {0};
    link_list links = links_of_chapter(&scratch, chapter);
    for (size_t i = 0; i < links.len; i++) {
        struct link link = links.items[i];
        if (chapter->has_errors && strstr(link.url, "{{"))
            continue;
        link.url = arena_strdup(arena, link.url);
        VEC_PUSH(arena, &synopsis->links, link);
    }
    arena_release(&scratch);
    return synopsis;
}

static const char *first_words(struct arena *arena, const section_list *sections)
{
    const char *text = "";
    for (size_t i = 0; !*text && i < sections->len; i++)
        text = sections->items[i].text;
    const char *end = text, *space = NULL;
    for (int count = 0; *end && count < SUMMARY_CHARACTERS; count++) {
        space = *end == ' ' ? end : space;
        utf8_next(&end);
    }
    if (!*end)
        return text;
    end = space && end - space < LONGEST_WORD_BYTES ? space : end;
    return arena_printf(arena, "%.*s…", (int)(end - text), text);
}

static const char *find_date(struct arena *arena, const struct chapter *chapter,
                             struct errors *errors)
{
    const char *date = chapter->date ? date_parse(arena, chapter->date) : NULL;
    if (date)
        return strchr(date, 'T') ? date : arena_printf(arena, "%sT00:00:00Z", date);
    if (chapter->date && chapter->book->config.url)
        warn_at(errors, AT_LINE(chapter->file, chapter->date_line),
                "the feed cannot read `%s` as a date" HINT "write it as 2026-09-11", chapter->date);
    const struct commit *last = NULL;
    for (size_t i = 0; i < chapter->uses.len; i++) {
        const struct commit *commit = chapter->uses.items[i].batch->source->commit;
        if (commit && (!last || commit->time > last->time))
            last = commit;
    }
    return last ? date_from_epoch(arena, last->time) : NULL;
}

void synopsis_read_prose(struct synopsis *synopsis, const struct draft *draft,
                         const struct chapter *chapter)
{
    struct arena *arena = draft->layout->arena;
    const struct node *prose = node_get(draft->data, "html");
    struct buf html = BUF_INIT;
    for (const char *const *part = WORDS("own_heading", "description", "body"); *part; part++)
        if (node_text(prose, *part))
            buf_printf(&html, "%s\n", node_text(prose, *part));
    synopsis->sections = html_sections(arena, html.data);
    buf_release(&html);

    synopsis->title = arena_strdup(arena, chapter->title);
    synopsis->summary = chapter->summary ? arena_strdup(arena, chapter->summary)
                                         : first_words(arena, &synopsis->sections);
    synopsis->author = arena_strdup(arena, chapter->author);
    synopsis->image = arena_strdup(arena, chapter->image);
    synopsis->date = find_date(arena, chapter, draft->layout->errors);
}

void synopsis_read_page(struct synopsis *synopsis, const struct draft *draft)
{
    const struct output_file *page =
        output_find(draft->layout->output, arena_printf(draft->arena, "%s.html", synopsis->name));
    synopsis->has_page = page != NULL;
    if (page)
        synopsis->ids = html_ids(draft->layout->arena, page->contents.data);
}
