#include "render/panel/parts.h"

const char *panel_pool(struct panel *panel, struct buf *json)
{
    char *index = map_get(&panel->pooled, json->data);
    if (!index) {
        index = str_from_size(panel->arena, panel->pooled.len);
        buf_separate(&panel->pool, ",");
        buf_add(&panel->pool, json->data, json->len);
        map_put(panel->arena, &panel->pooled, arena_strdup(panel->arena, json->data), index);
    }
    buf_release(json);
    return index;
}

static void put_key(struct buf *object, const char *key)
{
    json_quote(object, key);
    buf_putc(object, ':');
}

void panel_put_text(struct buf *object, const char *key, const char *text)
{
    if (!text)
        return;
    put_key(object, key);
    json_quote(object, text);
    buf_putc(object, ',');
}

void panel_put_list(struct buf *object, const char *key, const strings *items)
{
    if (!items->len)
        return;
    put_key(object, key);
    for (size_t i = 0; i < items->len; i++) {
        buf_putc(object, i ? ',' : '[');
        buf_puts(object, items->items[i]);
    }
    buf_puts(object, "],");
}

void panel_close(struct buf *json, char bracket)
{
    if (json->data[json->len - 1] == ',')
        buf_set_len(json, json->len - 1);
    buf_putc(json, bracket);
}

struct buf panel_row(const char *label)
{
    struct buf row = BUF_INIT;
    buf_putc(&row, '[');
    json_quote(&row, label);
    return row;
}

void panel_row_add(struct buf *row, const char *text, const char *url, const char *style)
{
    if (!text)
        return;
    buf_puts(row, url || style ? ",[" : ",");
    json_quote(row, text);
    if (!url && !style)
        return;
    buf_putc(row, ',');
    json_quote(row, url ? url : "");
    if (style) {
        buf_putc(row, ',');
        json_quote(row, style);
    }
    buf_putc(row, ']');
}

void panel_row_end(struct panel *panel, struct buf *row, strings *rows)
{
    buf_putc(row, ']');
    strings_add_unique(panel->arena, rows, panel_pool(panel, row));
}
