/* The Markdown is the author's own source, with numbers and blocks spliced in. */
#include "render/prose.h"

#include "render/blocks/block.h"

static void write_pinned_code(struct buf *out, const char *code)
{
    /* A | would end a table's cell, and \| means | only there. */
    if (!strpbrk(code, "`|")) {
        buf_printf(out, "`%s`", code);
        return;
    }
    buf_puts(out, "<code>");
    escape_markdown(out, code);
    buf_puts(out, "</code>");
}

static void write_pinned_html(struct buf *out, const piece_list *pieces)
{
    for (size_t i = 0; i < pieces->len; i++) {
        const struct piece *piece = pieces->items[i];
        if (piece->kind == PIECE_TEXT)
            escape_markdown(out, piece->source);
        else if (piece->kind != PIECE_COMMENT && !str_in(piece->tag, WORDS("a", "img")))
            buf_printf(out, "<%s%s>", piece->kind == PIECE_CLOSE ? "/" : "", piece->tag);
    }
}

/* Pinned text is written anew, so that a bracket or a bar in it cannot break the link around it. */
static const char *spot_markdown(struct arena *arena, const struct spot *spot)
{
    if (!spot->pinned)
        return escaped(arena, escape_markdown, spot_text(spot));
    struct buf out = BUF_INIT;
    for (struct walk walk = walk_of(spot->pinned->root); walk_next(&walk);) {
        if (walk.type == CMARK_NODE_TEXT)
            escape_markdown(
                &out, document_resolve(arena, spot->pinned, cmark_node_get_literal(walk.node)));
        else if (walk.type == CMARK_NODE_CODE)
            write_pinned_code(
                &out, document_resolve(arena, spot->pinned, cmark_node_get_literal(walk.node)));
        else if (walk.type == CMARK_NODE_HTML_INLINE)
            write_pinned_html(&out, document_pieces(walk.node));
        else if (walk.type == CMARK_NODE_EMPH || walk.type == CMARK_NODE_STRONG)
            buf_puts(&out, walk.type == CMARK_NODE_EMPH ? "*" : "**");
    }
    return buf_finish(&out, arena);
}

static void write_spot(const struct page *page, const struct spot *spot, struct buf *out)
{
    switch (spot->landing) {
    case LANDED_URL:
        escape_url(out, spot_text(spot));
        break;
    case LANDED_ATTRIBUTE:
        escape_html(out, spot_text(spot));
        break;
    case LANDED_HTML_BLOCK:
        page_number_markup(page, spot->number, prose_spot_html(page, spot), "html", "md", out);
        break;
    case LANDED_PROSE:
        /* A link after ! would be an image. */
        if (out->len && out->data[out->len - 1] == '!' &&
            (out->len < 2 || out->data[out->len - 2] != '\\')) {
            buf_set_len(out, out->len - 1);
            buf_puts(out, "\\!");
        }
        page_number_markup(page, spot->number, spot_markdown(page->arena, spot), "md", "md", out);
        break;
    default:
        buf_puts(out, spot_markdown(page->arena, spot));
    }
}

static bool is_blank_line(const char *line)
{
    line += strspn(line, " \t>");
    return !*line || *line == '\n';
}

static const char *line_start(const char *text, const char *at)
{
    while (at > text && at[-1] != '\n')
        at--;
    return at;
}

static void trim_end(struct buf *out, const char *unwanted)
{
    while (out->len && is_one_of(out->data[out->len - 1], unwanted))
        buf_set_len(out, out->len - 1);
}

/* Each line of the block stays inside the lists and quotes that hold its fence. Unlike a fence, a
 * table needs a blank line on either side. */
static void write_block(const struct page *page, const char *source, const struct fence *fence,
                        struct buf *out)
{
    const char *line = line_start(source, source + fence->start);
    char *prefix = arena_strndup(page->arena, line, (size_t)(source + fence->start - line));
    bool opens_item = !is_blank_line(prefix);
    for (char *at = prefix; *at; at++)
        *at = is_one_of(*at, "\t>") ? *at : ' ';
    bool needs_line = line > source && !opens_item && !is_blank_line(line_start(source, line - 1));

    struct buf block = BUF_INIT;
    block_renderer_of(fence->block)->markdown(page, fence->block, &block);
    trim_end(&block, "\n");
    if (source[fence->end] && !is_blank_line(source + fence->end + 1))
        buf_puts(&block, "\n\n");
    for (struct lines lines = lines_of(block.data, block.len); lines_next(&lines);
         needs_line = true) {
        if (needs_line) {
            trim_end(out, " \t");
            buf_putc(out, '\n');
            buf_puts(out, prefix);
        }
        buf_add(out, lines.start, lines.len);
    }
    trim_end(out, " \t");
    buf_release(&block);
}

static void splice(const struct page *page, const struct document *document, struct buf *out)
{
    size_t done = 0, spot_index = 0, fence_index = 0;
    while (spot_index < document->spots.list.len || fence_index < document->fences.len) {
        const struct spot *spot =
            spot_index < document->spots.list.len ? &document->spots.list.items[spot_index] : NULL;
        if (spot && (fence_index == document->fences.len ||
                     spot->start < document->fences.items[fence_index]->start)) {
            spot_index++;
            if (!spot->number)
                continue;
            buf_add(out, document->source + done, spot->start - done);
            write_spot(page, spot, out);
            done = spot->end;
        } else {
            const struct fence *fence = document->fences.items[fence_index++];
            buf_add(out, document->source + done, fence->start - done);
            write_block(page, document->source, fence, out);
            done = fence->end;
        }
    }
    buf_puts(out, document->source + done);
}

/* How much of `text` its opening heading takes: one line, or all down to its underline. */
static size_t title_length(const char *text)
{
    if (str_starts(text, "# "))
        return strcspn(text, "\n");
    const char *underline = strstr(text, "\n=");
    return underline ? (size_t)(underline - text) + 1 + strcspn(underline + 1, "\n") : 0;
}

struct prose prose_markdown(const struct page *page, const struct document *document)
{
    if (!document)
        return (struct prose){"", ""};
    struct buf out = BUF_INIT;
    splice(page, document, &out);
    trim_end(&out, " \t\n");
    for (size_t i = 0; document->is_inline && i < out.len; i++)
        if (is_one_of(out.data[i], "\r\n"))
            out.data[i] = ' ';

    const char *text = buf_finish(&out, page->arena);
    text += strspn(text, "\n");
    size_t len = prose_title(document) ? title_length(text) : 0;
    return (struct prose){arena_strndup(page->arena, text, len),
                          text + len + strspn(text + len, "\n")};
}
