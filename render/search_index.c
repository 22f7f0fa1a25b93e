#include "render/search_index.h"

static void write_section(struct json_writer *json, const struct section *section)
{
    json_open(json, NULL, '[');
    json_put_text(json, NULL, section->id);
    json_put_text(json, NULL, section->heading);
    json_put_text(json, NULL, section->text);
    json_close(json, ']');
}

struct bytes search_index_entry(struct arena *arena, const struct synopsis *synopsis,
                                const section_list *sections)
{
    struct buf url = BUF_INIT, out = BUF_INIT;
    struct json_writer json = {.out = &out, .line_depth = 1, .depth = 1};
    escape_url_path(&url, synopsis->name);
    buf_puts(&url, ".html");
    json_open(&json, NULL, '[');
    json_put_text(&json, NULL, url.data);
    json_put_text(&json, NULL, synopsis->title);
    json_open(&json, NULL, '[');
    /* The first section stands for the chapter. Where the title is a heading, that one does. */
    bool opens_with_title = sections->len > 1 && !*sections->items[0].text &&
                            str_eq(sections->items[1].heading, synopsis->title);
    for (size_t i = opens_with_title; i < sections->len; i++)
        write_section(&json, &sections->items[i]);
    json_close(&json, ']');
    json_close(&json, ']');
    buf_release(&url);
    return buf_finish_bytes(&out, arena);
}

void search_index_write(struct layout *layout)
{
    struct buf out = BUF_INIT;
    struct json_writer json = {.out = &out, .line_depth = 1};
    buf_puts(&out, "window.benchbookSearch = ");
    json_open(&json, NULL, '[');
    for (size_t i = 0; i < layout->synopses.len; i++) {
        struct synopsis *synopsis = layout->synopses.items[i];
        if (!synopsis->has_page)
            continue;
        buf_puts(&out, json.needs_comma ? "," : "");
        json.needs_comma = true;
        synopsis->search_offset = out.len;
        buf_add(&out, synopsis->search_entry.data, synopsis->search_entry.len);
    }
    json_close(&json, ']');
    layout_add_file(layout, SEARCH_INDEX, (struct bytes){out.data, out.len}, NULL);
    buf_release(&out);
}
