/* cmark-gfm's own renderer has no hook for numbers, blocks, heading ids or a list of safe tags. */
#include "render/prose_inline.h"

/* After book/document.h, which keeps cmark's short names away. */
#include <cmark-gfm-core-extensions.h>

#include "book/captions.h"
#include "render/blocks/block.h"
#include "render/highlight.h"
#include "render/references.h"

static const struct element {
    cmark_node_type type;
    const char *open, *close;
} elements[] = {
    {CMARK_NODE_SOFTBREAK, "\n", ""},
    {CMARK_NODE_EMPH, "<em>", "</em>"},
    {CMARK_NODE_STRONG, "<strong>", "</strong>"},
    {CMARK_NODE_LINEBREAK, "<br>\n", ""},
    {CMARK_NODE_THEMATIC_BREAK, "<hr>\n", ""},
};

static const char *word(const struct html_writer *writer, const char *key)
{
    return escaped(writer->page->arena, escape_html, page_word(writer->page, key));
}

/* The text with which a quote or an item starts; or NULL. */
static cmark_node *opening_text(cmark_node *container)
{
    cmark_node *paragraph = cmark_node_first_child(container);
    cmark_node *text = cmark_node_first_child(paragraph);
    return cmark_node_get_type(paragraph) == CMARK_NODE_PARAGRAPH &&
                   cmark_node_get_type(text) == CMARK_NODE_TEXT
               ? text
               : NULL;
}

/* "note" for a quote whose first line is [!NOTE], and which has more to say; else NULL. */
static const char *callout_kind(struct arena *arena, cmark_node *quote)
{
    cmark_node *text = opening_text(quote), *next = cmark_node_next(text);
    const char *mark = text ? str_after(cmark_node_get_literal(text), "[!") : NULL;
    bool has_own_line = next ? cmark_node_get_type(next) == CMARK_NODE_SOFTBREAK ||
                                   cmark_node_get_type(next) == CMARK_NODE_LINEBREAK
                             : cmark_node_next(cmark_node_parent(text)) != NULL;
    if (!mark || !has_own_line || !str_ends(mark, "]"))
        return NULL;
    const char *kind = str_lower(arena, arena_strndup(arena, mark, strlen(mark) - 1));
    return str_in(kind, WORDS("note", "tip", "important", "warning", "caution")) ? kind : NULL;
}

static void write_quote(struct html_writer *writer, const struct walk *walk)
{
    struct arena *arena = writer->page->arena;
    const char *kind = callout_kind(arena, walk->node);
    if (!kind) {
        buf_puts(&writer->out, walk->entering ? "<blockquote>\n" : "</blockquote>\n");
    } else if (walk->entering) {
        buf_printf(&writer->out,
                   "<div class=\"callout %s\" role=\"note\">\n<p class=\"callout-title\">%s</p>\n",
                   kind, word(writer, arena_printf(arena, "callout_%s", kind)));
        cmark_node *text = opening_text(walk->node);
        writer->marked = text;
        writer->mark_len = strlen(cmark_node_get_literal(text));
    } else {
        buf_puts(&writer->out, "</div>\n");
    }
}

static bool is_task(cmark_node *item)
{
    cmark_node *first = opening_text(item);
    const char *text = first ? cmark_node_get_literal(first) : "";
    return cmark_node_get_type(item) == CMARK_NODE_ITEM && *text == '[' &&
           is_one_of(text[1], " xX") && str_starts(text + 2, "] ");
}

static void write_item(struct html_writer *writer, const struct walk *walk)
{
    buf_puts(&writer->out, !walk->entering       ? "</li>\n"
                           : is_task(walk->node) ? "<li class=\"task\">"
                                                 : "<li>");
}

static void write_checkbox(struct html_writer *writer, cmark_node *text)
{
    bool is_done = cmark_node_get_literal(text)[1] != ' ';
    buf_printf(&writer->out, "<input type=\"checkbox\" disabled%s aria-label=\"%s\">",
               is_done ? " checked" : "", word(writer, is_done ? "task_done" : "task_open"));
    writer->marked = text;
    writer->mark_len = strlen("[x] ");
}

/* `caption` is NULL if there is none. */
static const char *labelled(const struct page *page, const struct target *target,
                            const char *caption)
{
    const char *label =
        escaped(page->arena, escape_html, references_label(page->arena, page->words, target));
    return arena_printf(page->arena, "<span class=\"label\">%s%s</span>%s%s", label,
                        caption ? "." : "", caption ? " " : "", caption ? caption : "");
}

static void open_figure(struct html_writer *writer, const struct target *target)
{
    if (target->id)
        buf_printf(&writer->out, "<figure class=\"captioned\" id=\"%s\">\n", target->id);
    else
        buf_puts(&writer->out, "<figure class=\"captioned\">\n");
}

/* The figure of a table was opened with the table. */
static void write_caption(struct html_writer *writer, const struct caption *caption, bool entering)
{
    struct arena *arena = writer->page->arena;
    if (entering && caption->is_of_table) {
        buf_printf(&writer->out, "<figcaption>%s",
                   labelled(writer->page, caption->target,
                            caption->words_end > caption->words_start ? "" : NULL));
    } else if (entering) {
        open_figure(writer, caption->target);
    } else if (caption->is_of_table) {
        buf_puts(&writer->out, "</figcaption>\n</figure>\n");
    } else {
        const char *title =
            document_resolve(arena, writer->document, cmark_node_get_title(caption->subject));
        buf_printf(&writer->out, "\n<figcaption>%s</figcaption>\n</figure>\n",
                   labelled(writer->page, caption->target,
                            *title ? escaped(arena, escape_html, title) : NULL));
    }
}

static void write_heading(struct html_writer *writer, const struct walk *walk)
{
    int level = cmark_node_get_heading_level(walk->node);
    const char *id = document_target(walk->node)->id;
    if (walk->entering) {
        buf_printf(&writer->out, "<h%d id=\"%s\">", level, id);
        return;
    }
    if (walk->node != document_title(writer->document))
        buf_printf(&writer->out, "<a class=\"anchor\" href=\"#%s\" aria-label=\"%s\"></a>", id,
                   word(writer, "link_to_section"));
    buf_printf(&writer->out, "</h%d>\n", level);
}

static void write_way_back(struct html_writer *writer)
{
    const char *label = word(writer, "back_to_text");
    buf_printf(&writer->out, " <a href=\"#noted.%zu\" aria-label=\"%s\">↩</a>", writer->footnotes,
               label);
}

static void write_paragraph(struct html_writer *writer, const struct walk *walk)
{
    cmark_node *parent = cmark_node_parent(walk->node);
    if (caption_of(walk->node)) {
        write_caption(writer, caption_of(walk->node), walk->entering);
        return;
    }
    bool is_first = !cmark_node_previous(walk->node);
    if (is_first && cmark_node_get_type(parent) == CMARK_NODE_BLOCK_QUOTE &&
        writer->marked == cmark_node_last_child(walk->node))
        return;
    if (!walk->entering && cmark_node_get_type(parent) == CMARK_NODE_FOOTNOTE_DEFINITION &&
        !cmark_node_next(walk->node))
        write_way_back(writer);
    if (!cmark_node_get_list_tight(cmark_node_parent(parent)))
        buf_puts(&writer->out, walk->entering ? "<p>" : "</p>\n");
    if (walk->entering && is_first && is_task(parent))
        write_checkbox(writer, opening_text(parent));
}

/* The parser has put the notes last, in the order of their numbers. */
static void write_footnote(struct html_writer *writer, const struct walk *walk)
{
    if (walk->entering) {
        buf_puts(&writer->out, writer->footnotes++ ? "" : "<ol class=\"footnotes\">\n");
        buf_printf(&writer->out, "<li id=\"note.%zu\">\n", writer->footnotes);
    } else {
        buf_puts(&writer->out, cmark_node_next(walk->node) ? "</li>\n" : "</li>\n</ol>\n");
    }
}

static void write_list(struct html_writer *writer, const struct walk *walk)
{
    int start = cmark_node_get_list_start(walk->node);
    if (cmark_node_get_list_type(walk->node) == CMARK_BULLET_LIST)
        buf_puts(&writer->out, walk->entering ? "<ul>\n" : "</ul>\n");
    else if (walk->entering && start != 1)
        buf_printf(&writer->out, "<ol start=\"%d\">\n", start);
    else
        buf_puts(&writer->out, walk->entering ? "<ol>\n" : "</ol>\n");
}

static void write_code_block(struct html_writer *writer, const struct walk *walk)
{
    struct arena *arena = writer->page->arena;
    const struct fence *fence = document_fence(walk->node);
    if (fence) {
        const char *id = fence->block->target ? fence->block->target->id : NULL;
        if (id)
            buf_printf(&writer->out, "<div id=\"%s\">\n", id);
        block_renderer_of(fence->block)->html(writer->page, fence->block, &writer->out);
        buf_puts(&writer->out, id ? "</div>\n" : "");
        return;
    }
    const char *info =
        document_resolve(arena, writer->document, cmark_node_get_fence_info(walk->node));
    const char *language =
        escaped(arena, escape_html, arena_strndup(arena, info, strcspn(info, " \t")));
    buf_printf(&writer->out, "<pre tabindex=\"0\" data-copy=\"%s\" data-copied=\"%s\">",
               word(writer, "code_copy"), word(writer, "code_copied"));
    if (*language)
        buf_printf(&writer->out, "<code class=\"language-%s\">", language);
    else
        buf_puts(&writer->out, "<code>");
    const struct listing listing = {
        .info = info,
        .body = document_resolve(arena, writer->document, cmark_node_get_literal(walk->node))};
    highlight(arena, &writer->page->draft->layout->syntaxes, &listing, &writer->out);
    buf_puts(&writer->out, "</code></pre>\n");
}

static void write_table(struct html_writer *writer, const struct walk *walk)
{
    if (walk->entering && caption_of(walk->node))
        open_figure(writer, caption_of(walk->node)->target);
    buf_puts(&writer->out, walk->entering ? "<div class=\"scrolls\" tabindex=\"0\"><table>\n"
                                          : "</tbody>\n</table></div>\n");
}

static void write_row(struct html_writer *writer, const struct walk *walk)
{
    writer->column = 0;
    if (cmark_gfm_extensions_get_table_row_is_header(walk->node))
        buf_puts(&writer->out, walk->entering ? "<thead><tr>" : "</tr></thead>\n<tbody>\n");
    else
        buf_puts(&writer->out, walk->entering ? "<tr>" : "</tr>\n");
}

static void write_cell(struct html_writer *writer, const struct walk *walk)
{
    cmark_node *row = cmark_node_parent(walk->node);
    const char *tag = cmark_gfm_extensions_get_table_row_is_header(row) ? "th" : "td";
    if (!walk->entering) {
        buf_printf(&writer->out, "</%s>", tag);
        return;
    }
    uint8_t alignment =
        cmark_gfm_extensions_get_table_alignments(cmark_node_parent(row))[writer->column++];
    buf_printf(&writer->out, "<%s%s>", tag,
               alignment == 'r'   ? " align=\"right\""
               : alignment == 'c' ? " align=\"center\""
                                  : "");
}

/* By name, since the types of table nodes are not constants. */
static const struct block_writer {
    const char *type;
    void (*write)(struct html_writer *writer, const struct walk *walk);
} block_writers[] = {
    {"paragraph", write_paragraph}, {"table_cell", write_cell},       {"table_row", write_row},
    {"table_header", write_row},    {"table", write_table},           {"heading", write_heading},
    {"list", write_list},           {"code_block", write_code_block}, {"item", write_item},
    {"block_quote", write_quote},
};

static void write_node(struct html_writer *writer, struct walk *walk)
{
    if (walk->type == CMARK_NODE_LINEBREAK && writer->marked &&
        cmark_node_previous(walk->node) == writer->marked &&
        !cmark_node_get_literal(cmark_node_previous(walk->node))[writer->mark_len])
        return;
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        if (elements[i].type == walk->type) {
            buf_puts(&writer->out, walk->entering ? elements[i].open : elements[i].close);
            return;
        }
    }
    if ((walk->type & CMARK_NODE_TYPE_MASK) == CMARK_NODE_TYPE_INLINE ||
        walk->type == CMARK_NODE_HTML_BLOCK) {
        prose_inline_write(writer, walk);
    } else if (walk->type == CMARK_NODE_FOOTNOTE_DEFINITION) {
        write_footnote(writer, walk);
    } else {
        for (size_t i = 0; i < COUNT_OF(block_writers); i++)
            if (str_eq(block_writers[i].type, cmark_node_get_type_string(walk->node)))
                block_writers[i].write(writer, walk);
    }
}

static struct prose write_document(const struct page *page, const struct document *document,
                                   bool in_link)
{
    struct html_writer writer = {
        .page = page, .document = document, .in_link = in_link, .out = BUF_INIT};
    struct prose prose = {.title = ""};
    const cmark_node *title = document_title(document);
    for (struct walk walk = walk_of(document->root); walk_next(&walk);) {
        if (walk.node != document->root)
            write_node(&writer, &walk);
        if (walk.node == title && !walk.entering)
            prose.title = buf_finish(&writer.out, page->arena);
    }
    prose.rest = buf_finish(&writer.out, page->arena);
    return prose;
}

struct prose prose_html(const struct page *page, const struct document *document)
{
    return document ? write_document(page, document, false) : (struct prose){"", ""};
}

const char *prose_caption_html(const struct page *page, const struct block *block)
{
    if (!block->target)
        return "";
    return labelled(page, block->target,
                    block->caption ? prose_html(page, block->caption).rest : NULL);
}

const char *prose_spot_html(const struct page *page, const struct spot *spot)
{
    return spot->pinned ? write_document(page, spot->pinned, true).rest
                        : escaped(page->arena, escape_html, spot_text(spot));
}
