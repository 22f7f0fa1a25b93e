#include "render/layout.h"

#include "render/words.h"

/* Every chapter on every page would make a site's size quadratic. */
enum {
    MOST_IN_SIDEBAR = 40
};

#define NO_CHAPTER SIZE_MAX

void sheet_put(const struct sheet *sheet, struct node *map, const char *key, const char *text)
{
    node_add_text(sheet->arena, map, key, text ? text : "");
}

void sheet_flag(const struct sheet *sheet, struct node *map, const char *key, bool value)
{
    sheet_put(sheet, map, key, value ? "true" : "");
}

const char *sheet_url(const struct sheet *sheet, const char *name)
{
    struct buf url = BUF_INIT;
    buf_puts(&url, sheet->to_root);
    escape_url_path(&url, name);
    return buf_finish(&url, sheet->arena);
}

static bool has_index(const struct layout *layout)
{
    return layout->chapters.len && str_eq(layout->chapters.items[0]->name, "index");
}

static const char *contents_name(const struct layout *layout)
{
    return has_index(layout) ? "all-chapters" : "index";
}

static struct node *add_chapter(const struct sheet *sheet, struct node *parent, const char *key,
                                size_t position)
{
    const struct chapter *chapter = sheet->layout->chapters.items[position];
    struct node *entry = node_add(sheet->arena, parent, key, NODE_MAP);
    sheet_put(sheet, entry, "title", chapter->title);
    sheet_put(sheet, entry, "url", sheet_url(sheet, chapter->name));
    return entry;
}

static void add_navigation(const struct sheet *sheet, size_t position)
{
    size_t count = sheet->layout->chapters.len;
    size_t shown = count < MOST_IN_SIDEBAR ? count : MOST_IN_SIDEBAR;
    size_t first = position != NO_CHAPTER && position > shown / 2 ? position - shown / 2 : 0;
    if (first > count - shown)
        first = count - shown;
    struct node *list = node_add(sheet->arena, sheet->data, "sidebar", NODE_LIST);
    for (size_t i = first; i < first + shown; i++)
        sheet_flag(sheet, add_chapter(sheet, list, NULL, i), "current", i == position);
    if (shown < count)
        sheet_put(sheet, sheet->data, "contents_url",
                  sheet_url(sheet, contents_name(sheet->layout)));
    if (position != NO_CHAPTER && position > 0)
        add_chapter(sheet, sheet->data, "previous", position - 1);
    if (position != NO_CHAPTER && position + 1 < count)
        add_chapter(sheet, sheet->data, "next", position + 1);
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

static struct sheet sheet_new(struct layout *layout, struct arena *arena, const char *name,
                              const char *lang, size_t position)
{
    struct buf to_root = BUF_INIT;
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/'))
        buf_puts(&to_root, "../");
    struct node *words = words_for(layout, lang);
    struct sheet sheet = {.layout = layout,
                          .arena = arena,
                          .name = name,
                          .to_root = buf_finish(&to_root, arena),
                          .lang = lang,
                          .words = words,
                          .data = node_new(arena, NODE_MAP)};
    VEC_PUSH(arena, &sheet.data->children, words);
    sheet_put(&sheet, sheet.data, "lang", lang);
    sheet_put(&sheet, sheet.data, "root", sheet.to_root);
    sheet_put(&sheet, sheet.data, "book", layout->book->config.title);
    add_navigation(&sheet, position);
    return sheet;
}

struct sheet sheet_of_chapter(struct layout *layout, struct arena *arena, size_t position)
{
    const struct chapter *chapter = layout->chapters.items[position];
    struct sheet sheet = sheet_new(layout, arena, chapter->name, chapter->scope.lang, position);
    sheet.origin = chapter->file;
    return sheet;
}

struct sheet sheet_named(struct layout *layout, struct arena *arena, const char *name)
{
    return sheet_new(layout, arena, name, layout->book->config.lang, NO_CHAPTER);
}

void sheet_write_file(const struct sheet *sheet, const char *suffix, struct bytes contents)
{
    const char *name = arena_printf(sheet->arena, "%s.%s", sheet->name, suffix);
    output_add(sheet->layout->output, (struct output_file){name, contents, sheet->origin},
               sheet->layout->errors);
}

static const char *fill(const struct sheet *sheet, const char *template, const char *extension,
                        escape_function *escape)
{
    struct buf out = BUF_INIT;
    template_render(sheet->layout->templates,
                    arena_printf(sheet->arena, "%s.%s", template, extension), sheet->data, escape,
                    &out, sheet->layout->errors);
    return buf_finish(&out, sheet->arena);
}

void sheet_write_html(const struct sheet *sheet, const char *template, const char *title)
{
    sheet_put(sheet, sheet->data, "title", title);
    sheet_flag(sheet, sheet->data, "title_is_book",
               str_eq(title, sheet->layout->book->config.title));
    sheet_put(sheet, sheet->data, "content", fill(sheet, template, "html", escape_html));
    sheet_write_file(sheet, "html", bytes_of(fill(sheet, "page", "html", escape_html)));
}

void sheet_write_markdown(const struct sheet *sheet, const char *template)
{
    sheet_write_file(sheet, "md", bytes_of(fill(sheet, template, "md", escape_markdown)));
}

void layout_write_contents(struct layout *layout)
{
    if (has_index(layout) && layout->chapters.len <= MOST_IN_SIDEBAR)
        return;
    struct arena arena = {0};
    struct sheet sheet = sheet_named(layout, &arena, contents_name(layout));
    struct node *list = node_add(&arena, sheet.data, "chapters", NODE_LIST);
    for (size_t i = 0; i < layout->chapters.len; i++)
        sheet_put(&sheet, add_chapter(&sheet, list, NULL, i), "description",
                  layout->chapters.items[i]->summary);
    sheet_flag(&sheet, sheet.data, "has_chapters", layout->chapters.len);
    sheet_write_html(&sheet, "contents", words_get(sheet.words, "contents"));
    arena_release(&arena);
}
