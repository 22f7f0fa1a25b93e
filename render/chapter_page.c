#include "render/chapter_page.h"

#include "render/blocks/block.h"
#include "render/prose.h"
#include "render/provenance.h"

static struct page page_on(const struct sheet *sheet, const struct chapter *chapter)
{
    return (struct page){.arena = sheet->arena,
                         .chapter = chapter,
                         .templates = sheet->layout->templates,
                         .words = sheet->words,
                         .to_root = sheet->to_root,
                         .output = sheet->layout->output,
                         .errors = sheet->layout->errors};
}

void chapter_page_queue_charts(struct layout *layout, size_t position, struct plotter *plotter)
{
    const struct chapter *chapter = layout->chapters.items[position];
    struct page page = {0};
    for (size_t i = 0; i < chapter->blocks.len; i++) {
        const struct block_renderer *renderer = block_renderer_of(chapter->blocks.items[i]);
        if (!renderer->queue_charts)
            continue;
        if (!page.chapter) {
            struct sheet sheet = sheet_of_chapter(layout, layout->arena, position);
            page = page_on(&sheet, chapter);
        }
        renderer->queue_charts(&page, chapter->blocks.items[i], plotter);
    }
}

static const struct syntax {
    const char *key;
    struct prose (*write)(const struct page *page, const struct document *document);
    escape_function *escape;
} syntaxes[] = {
    {"html", prose_html, escape_html},
    {"markdown", prose_markdown, escape_markdown},
};

static void add_prose(const struct sheet *sheet, const struct page *page,
                      const struct syntax *syntax)
{
    const struct chapter *chapter = page->chapter;
    const char *heading = NULL;
    if (chapter->heading && !prose_title(chapter->body))
        heading = syntax->write(page, chapter->heading).rest;
    else if (!document_first_heading(chapter->body))
        heading = escaped(sheet->arena, syntax->escape, chapter->title);

    struct node *map = node_add(sheet->arena, sheet->data, syntax->key, NODE_MAP);
    struct prose body = syntax->write(page, chapter->body);
    sheet_put(sheet, map, "heading", heading);
    sheet_put(sheet, map, "own_heading", body.title);
    sheet_put(sheet, map, "description", syntax->write(page, chapter->description).rest);
    sheet_put(sheet, map, "body", body.rest);
}

static void write_numbers(const struct sheet *sheet, const struct chapter *chapter)
{
    struct buf out = BUF_INIT;
    struct json_writer json = {.out = &out, .line_depth = 1};
    json_open(&json, NULL, '[');
    for (size_t i = 0; i < chapter->numbers.len; i++)
        number_write_json(sheet->arena, &json, chapter->numbers.items[i]);
    json_close(&json, ']');
    sheet_write_file(sheet, "numbers.json", (struct bytes){out.data, out.len});
    buf_release(&out);
}

void chapter_page_write(struct layout *layout, size_t position)
{
    struct arena arena = {0};
    const struct chapter *chapter = layout->chapters.items[position];
    struct sheet sheet = sheet_of_chapter(layout, &arena, position);
    struct page page = page_on(&sheet, chapter);
    for (size_t i = 0; i < COUNT_OF(syntaxes); i++)
        add_prose(&sheet, &page, &syntaxes[i]);

    struct buf byline = BUF_INIT;
    buf_puts(&byline, chapter->author ? chapter->author : "");
    if (chapter->date) {
        buf_separate(&byline, " · ");
        buf_puts(&byline, chapter->date);
    }
    sheet_put(&sheet, sheet.data, "byline", buf_finish(&byline, &arena));
    sheet_put(&sheet, sheet.data, "author", chapter->author);
    sheet_put(&sheet, sheet.data, "description", chapter->summary);
    provenance_add_sources(&sheet, chapter);

    sheet_write_html(&sheet, "chapter", chapter->title);
    sheet_write_markdown(&sheet, "chapter");
    write_numbers(&sheet, chapter);
    arena_release(&arena);
}
