#include "render/charts/drawing.h"

#include <math.h>

#include "base/utf8.h"
#include "render/charts/svg.h"
#include "render/provenance.h"

void drawing_init(struct drawing *drawing, const struct page *page)
{
    *drawing = (struct drawing){.arena = page->arena, .data = node_new(page->arena, NODE_MAP)};
}

void drawing_label(struct drawing *drawing, struct label label)
{
    VEC_PUSH(drawing->arena, &drawing->labels, label);
}

/* Always with an exponent, since gnuplot divides whole numbers as C does. */
void drawing_set(const struct drawing *drawing, struct node *map, const char *key, double value)
{
    node_add_text(drawing->arena, map, key, arena_printf(drawing->arena, "%.9e", value));
}

/* Moves past one character, and returns its width in DejaVu Sans, the widest of the usual fonts. */
static double next_width(const char **text)
{
    const char *start = *text;
    utf8_next(text);
    if (is_non_ascii(*start)) {
        char character[5] = {0};
        memcpy(character, start, (size_t)(*text - start));
        size_t columns = utf8_width(character);
        return columns == 2 ? 14 : 9.0 * (double)columns;
    }
    if (is_one_of(*start, " iljtfrI.,:;'|!()[]/-"))
        return 4.8;
    if (is_one_of(*start, "mwMW@%"))
        return 12.8;
    return is_digit(*start) || (*start >= 'a' && *start <= 'z') ? 8.2 : 10;
}

double drawing_text_width(const char *text)
{
    double width = 0;
    while (*text)
        width += next_width(&text);
    return width;
}

strings drawing_wrap(struct arena *arena, const char *text, double width)
{
    strings lines = {0};
    while (*text) {
        const char *end = text, *space = NULL;
        double used = next_width(&end);
        for (const char *next = end; *end; end = next) {
            space = *end == ' ' ? end : space;
            used += next_width(&next);
            if (used > width)
                break;
        }
        end = *end && space ? space : end;
        VEC_PUSH(arena, &lines, arena_strndup(arena, text, (size_t)(end - text)));
        text = str_skip_space(end);
    }
    return lines;
}

void drawing_queue(struct drawing *drawing, struct plotter *plotter, const char *script,
                   struct place at, struct errors *errors)
{
    static const char *const aligns[] = {
        [ALIGN_LEFT] = "left", [ALIGN_CENTER] = "center", [ALIGN_RIGHT] = "right"};
    struct arena *arena = drawing->arena;
    struct node *data = drawing->data;
    drawing->height = ceil(drawing->height);
    drawing_set(drawing, data, "width", DRAWING_WIDTH);
    drawing_set(drawing, data, "height", drawing->height);
    drawing_set(drawing, data, "left", drawing->left);
    drawing_set(drawing, data, "right", drawing->right);
    drawing_set(drawing, data, "top", drawing->top);
    drawing_set(drawing, data, "bottom", drawing->bottom);
    struct node *labels = node_add(arena, data, "labels", NODE_LIST);
    for (size_t i = 0; i < drawing->labels.len; i++) {
        const struct label *label = &drawing->labels.items[i];
        struct node *node = node_add(arena, labels, NULL, NODE_MAP);
        node_add_text(arena, node, "token", svg_token(arena, i));
        node_add_text(arena, node, "align", aligns[label->align]);
        drawing_set(drawing, node, "x", label->x);
        drawing_set(drawing, node, "y", label->y);
    }
    drawing->plot = plotter_add(plotter, script, data, at, errors);
}

static const char *fill(const struct page *page, const char *name, const struct node *data)
{
    struct buf out = BUF_INIT;
    template_render(page->templates, name, data, escape_html, &out, page->errors);
    if (out.len && out.data[out.len - 1] == '\n')
        buf_set_len(&out, out.len - 1);
    return buf_finish(&out, page->arena);
}

static const char *label_markup(const struct page *page, const struct label *label)
{
    struct node *data = node_new(page->arena, NODE_MAP);
    node_add_text(page->arena, data, "text", label->text);
    node_add_text(page->arena, data, "style", label->style ? label->style : "plain");
    if (label->number) {
        node_add_text(page->arena, data, "link", page_number_link(page, label->number, "html"));
        node_add_text(page->arena, data, "panel", page_number_id(page, label->number));
        node_add_text(page->arena, data, "expr", label->number->expr);
        node_add_text(page->arena, data, "uncommitted",
                      provenance_is_uncommitted(&label->number->value) ? "yes" : NULL);
        node_add_text(page->arena, data, "retracted",
                      provenance_why_retracted(&label->number->value));
        node_add_text(page->arena, data, "retracted_word", page_word(page, "retracted"));
    }
    return fill(page, "blocks/chart-label.svg", data);
}

const char *drawing_svg(const struct drawing *drawing, const struct page *page,
                        const struct picture *picture)
{
    struct arena *arena = page->arena;
    if (!drawing->plot || !drawing->plot->svg)
        return "";
    strings texts = {0};
    for (size_t i = 0; i < drawing->labels.len; i++)
        VEC_PUSH(arena, &texts, label_markup(page, &drawing->labels.items[i]));
    const char *body = svg_adopt(arena, drawing->plot->svg, picture->id, &texts);
    if (!body) {
        (void)fail_at(page->errors, drawing->plot->at,
                      "gnuplot left part of this chart out" HINT
                      "check that `gnuplot --version` says 5.2 or later");
        return "";
    }
    struct node *data = node_new(arena, NODE_MAP);
    node_add_text(arena, data, "id", picture->id);
    node_add_text(arena, data, "title", picture->title);
    node_add_text(arena, data, "description", picture->description);
    node_add_text(arena, data, "stands_alone", picture->stands_alone ? "yes" : NULL);
    node_add_text(arena, data, "width", arena_printf(arena, "%d", DRAWING_WIDTH));
    node_add_text(arena, data, "height", arena_printf(arena, "%.0f", drawing->height));
    node_add_text(arena, data, "body", body);
    return fill(page, "blocks/chart.svg", data);
}
