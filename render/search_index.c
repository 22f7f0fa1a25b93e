#include "render/search_index.h"

static void write_section(struct json_writer *json, const struct section *section)
{
    json_open(json, NULL, '[');
    json_put_text(json, NULL, section->id);
    json_put_text(json, NULL, section->heading);
    json_put_text(json, NULL, section->text);
    json_close(json, ']');
}

static void write_chapter(struct arena *arena, struct json_writer *json,
                          const struct synopsis *synopsis)
{
    json_open(json, NULL, '[');
    json_put_text(json, NULL,
                  arena_printf(arena, "%s.html", escaped(arena, escape_url_path, synopsis->name)));
    json_put_text(json, NULL, synopsis->title);
    json_open(json, NULL, '[');
    /* The first section stands for the chapter. Where the title is a heading, that one does. */
    const section_list *sections = &synopsis->sections;
    bool opens_with_title = sections->len > 1 && !*sections->items[0].text &&
                            str_eq(sections->items[1].heading, synopsis->title);
    for (size_t i = opens_with_title; i < sections->len; i++)
        write_section(json, &sections->items[i]);
    json_close(json, ']');
    json_close(json, ']');
}

void search_index_write(struct layout *layout)
{
    struct buf out = BUF_INIT;
    struct json_writer json = {.out = &out, .line_depth = 1};
    buf_puts(&out, "window.benchbookSearch = ");
    json_open(&json, NULL, '[');
    for (size_t i = 0; i < layout->synopses.len; i++)
        if (layout->synopses.items[i]->has_page)
            write_chapter(layout->arena, &json, layout->synopses.items[i]);
    json_close(&json, ']');
    output_add(layout->output, (struct output_file){"search-index.js", {out.data, out.len}, NULL},
               layout->errors);
    buf_release(&out);
}
