#include "render/layout.h"

#include "render/words.h"

/* Every chapter on every page would make a site's size quadratic. */
enum {
    MOST_IN_SIDEBAR = 40
};

#define NO_CHAPTER SIZE_MAX

void draft_put(const struct draft *draft, struct node *map, const char *key, const char *text)
{
    node_add_text(draft->arena, map, key, text ? text : "");
}

void draft_flag(const struct draft *draft, struct node *map, const char *key, bool value)
{
    draft_put(draft, map, key, value ? "true" : "");
}

const char *draft_url(const struct draft *draft, const char *name)
{
    struct buf url = BUF_INIT;
    buf_puts(&url, draft->to_root);
    escape_url_path(&url, name);
    return buf_finish(&url, draft->arena);
}

static bool has_index(const struct layout *layout)
{
    return layout->chapters.len && str_eq(layout->chapters.items[0]->name, "index");
}

static const char *contents_name(const struct layout *layout)
{
    return has_index(layout) ? "all-chapters" : "index";
}

static struct node *add_chapter(const struct draft *draft, struct node *parent, const char *key,
                                size_t position)
{
    const struct chapter *chapter = draft->layout->chapters.items[position];
    struct node *entry = node_add(draft->arena, parent, key, NODE_MAP);
    draft_put(draft, entry, "title", chapter->title);
    draft_put(draft, entry, "url", draft_url(draft, chapter->name));
    return entry;
}

static void add_navigation(const struct draft *draft, size_t position)
{
    size_t count = draft->layout->chapters.len;
    size_t shown = count < MOST_IN_SIDEBAR ? count : MOST_IN_SIDEBAR;
    size_t first = position != NO_CHAPTER && position > shown / 2 ? position - shown / 2 : 0;
    if (first > count - shown)
        first = count - shown;
    struct node *list = node_add(draft->arena, draft->data, "sidebar", NODE_LIST);
    for (size_t i = first; i < first + shown; i++)
        draft_flag(draft, add_chapter(draft, list, NULL, i), "current", i == position);
    if (shown < count)
        draft_put(draft, draft->data, "contents_url",
                  draft_url(draft, contents_name(draft->layout)));
    if (position != NO_CHAPTER && position > 0)
        add_chapter(draft, draft->data, "previous", position - 1);
    if (position != NO_CHAPTER && position + 1 < count)
        add_chapter(draft, draft->data, "next", position + 1);
}

static struct node *words_for(struct layout *layout, const char *lang)
{
    struct node *words = map_get(&layout->words_by_lang, lang);
    if (!words) {
        words = (struct node *)words_load(layout->arena, layout->templates, lang, layout->errors);
        map_put(layout->arena, &layout->words_by_lang, lang, words);
    }
    return words;
}

static struct draft draft_new(struct layout *layout, struct arena *arena, const char *name,
                              const char *lang, size_t position)
{
    struct buf to_root = BUF_INIT;
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/'))
        buf_puts(&to_root, "../");
    struct node *words = words_for(layout, lang);
    struct draft draft = {.layout = layout,
                          .arena = arena,
                          .name = name,
                          .to_root = buf_finish(&to_root, arena),
                          .lang = lang,
                          .words = words,
                          .data = node_new(arena, NODE_MAP)};
    VEC_PUSH(arena, &draft.data->children, words);
    draft_put(&draft, draft.data, "lang", lang);
    draft_put(&draft, draft.data, "root", draft.to_root);
    draft_put(&draft, draft.data, "book", layout->book->config.title);
    add_navigation(&draft, position);
    return draft;
}

struct draft draft_of_chapter(struct layout *layout, struct arena *arena, size_t position)
{
    const struct chapter *chapter = layout->chapters.items[position];
    struct draft draft = draft_new(layout, arena, chapter->name, chapter->scope.lang, position);
    draft.origin = chapter->file;
    return draft;
}

struct draft draft_named(struct layout *layout, struct arena *arena, const char *name)
{
    return draft_new(layout, arena, name, layout->book->config.lang, NO_CHAPTER);
}

void draft_write_file(const struct draft *draft, const char *suffix, struct bytes contents)
{
    const char *name = arena_printf(draft->arena, "%s.%s", draft->name, suffix);
    output_add(draft->layout->output, (struct output_file){name, contents, draft->origin},
               draft->layout->errors);
}

static const char *fill(const struct draft *draft, const char *template, const char *extension,
                        escape_function *escape)
{
    struct buf out = BUF_INIT;
    template_render(draft->layout->templates,
                    arena_printf(draft->arena, "%s.%s", template, extension), draft->data, escape,
                    &out, draft->layout->errors);
    return buf_finish(&out, draft->arena);
}

void draft_write_html(const struct draft *draft, const char *template, const char *title)
{
    draft_put(draft, draft->data, "title", title);
    draft_flag(draft, draft->data, "title_is_book",
               str_eq(title, draft->layout->book->config.title));
    draft_put(draft, draft->data, "content", fill(draft, template, "html", escape_html));
    draft_write_file(draft, "html", bytes_of(fill(draft, "page", "html", escape_html)));
}

void draft_write_markdown(const struct draft *draft, const char *template)
{
    draft_write_file(draft, "md", bytes_of(fill(draft, template, "md", escape_markdown)));
}

void layout_write_contents(struct layout *layout)
{
    if (has_index(layout) && layout->chapters.len <= MOST_IN_SIDEBAR)
        return;
    struct arena arena = {0};
    struct draft draft = draft_named(layout, &arena, contents_name(layout));
    struct node *list = node_add(&arena, draft.data, "chapters", NODE_LIST);
    for (size_t i = 0; i < layout->chapters.len; i++)
        draft_put(&draft, add_chapter(&draft, list, NULL, i), "description",
                  layout->chapters.items[i]->summary);
    draft_flag(&draft, draft.data, "has_chapters", layout->chapters.len);
    draft_write_html(&draft, "contents", words_get(draft.words, "contents"));
    arena_release(&arena);
}
