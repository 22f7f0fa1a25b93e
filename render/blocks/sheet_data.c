/* A sheet as the data of a table's template. */
#include "render/blocks/sheet.h"

#include "analyze/format.h"

struct view {
    struct arena *arena;
    const struct sheet *sheet;
    const struct page *page;
    const struct medium *medium;
    const char **styles; /* of each column */
};

const char *sheet_title(const struct page *page, const struct show *show)
{
    return show->word ? page_word(page, show->word) : show->title;
}

/* The statistic that fills every cell of a pivot, so that the columns need not repeat its name. */
static const struct show *sole_statistic(const struct sheet *sheet)
{
    const struct show *sole = NULL;
    for (size_t i = 0; sheet->grid.columns.keys.len && i < sheet->shown.len; i++) {
        if (sheet->shown.items[i].kind == SHOW_EXPRESSION)
            continue;
        if (sole)
            return NULL;
        sole = &sheet->shown.items[i];
    }
    return sole;
}

/* The class of a column's cells, which says how they align. */
static const char *column_style(const struct sheet *sheet, const struct sheet_column *column)
{
    if (column->show->kind == SHOW_SAMPLES)
        return "list";
    for (size_t r = 0; r < sheet->grid.rows.categories.len; r++) {
        const formula_list *figures = &column->entries[r].figures;
        enum value_kind kind = figures->len ? figures->items[0]->number->value.kind : VALUE_NUMBER;
        if (kind == VALUE_CLAIM || kind == VALUE_TEXT)
            return "text";
    }
    return "numeric";
}

static struct node *add_head(const struct view *view, struct node *heads, const char *title,
                             const char *style)
{
    struct node *head = node_add(view->arena, heads, NULL, NODE_MAP);
    node_add_text(view->arena, head, "title", title);
    node_add_text(view->arena, head, "style", style);
    node_add_text(view->arena, head, "is_numeric", str_eq(style, "numeric") ? "yes" : NULL);
    return head;
}

/* Where a pivot has several statistics, its categories head them in a row of their own. */
static void add_groups(const struct view *view, struct node *data, const struct node *heads)
{
    const struct sheet *sheet = view->sheet;
    size_t key_count = sheet->grid.rows.keys.len;
    struct node *groups = node_add(view->arena, data, "groups", NODE_LIST);
    node_add_text(view->arena, data, "key_count", arena_printf(view->arena, "%zu", key_count));
    for (size_t first = 0, end = 0; first < sheet->columns.len; first = end) {
        const struct category *category = sheet->columns.items[first].category;
        const char *name =
            category ? grid_name(&sheet->grid, view->page, &sheet->grid.columns, category) : NULL;
        for (; end < sheet->columns.len && sheet->columns.items[end].category == category; end++)
            node_add_text(view->arena, heads->children.items[key_count + end], "group", name);
        struct node *group = node_add(view->arena, groups, NULL, NODE_MAP);
        node_add_text(view->arena, group, "name", name);
        node_add_text(view->arena, group, "span", arena_printf(view->arena, "%zu", end - first));
    }
}

static void add_heads(const struct view *view, struct node *data)
{
    const struct sheet *sheet = view->sheet;
    const struct grid *grid = &sheet->grid;
    const struct show *sole = sole_statistic(sheet);
    struct node *heads = node_add(view->arena, data, "heads", NODE_LIST);
    for (size_t k = 0; k < grid->rows.keys.len; k++)
        add_head(view, heads, arrangement_title(&grid->arrangement, grid->rows.keys.items[k]),
                 "text");
    for (size_t c = 0; c < sheet->columns.len; c++) {
        const struct sheet_column *column = &sheet->columns.items[c];
        const char *title = column->show == sole
                                ? grid_name(grid, view->page, &grid->columns, column->category)
                                : sheet_title(view->page, column->show);
        add_head(view, heads, title, view->styles[c]);
    }
    if (grid->columns.keys.len && !sole && sheet->columns.items[0].category)
        add_groups(view, data, heads);
}

/* In a list, a unit that the next number repeats is left out. */
static const char *text_before(struct arena *arena, const struct number *number,
                               const struct number *next)
{
    const char *unit = strchr(number->text, ' ');
    if (!unit || !str_eq(unit, strchr(next->text, ' ')))
        return number->text;
    return arena_strndup(arena, number->text, (size_t)(unit - number->text));
}

static const char *entry_markup(const struct view *view, const struct entry *entry)
{
    bool has_comma = format_decimal_mark(view->page->chapter->scope.lang) == ',';
    struct buf out = BUF_INIT;
    for (size_t i = 0; i < entry->figures.len; i++) {
        const struct number *number = entry->figures.items[i]->number;
        const char *text =
            i + 1 < entry->figures.len
                ? text_before(view->arena, number, entry->figures.items[i + 1]->number)
                : number->text;
        buf_separate(&out, has_comma ? "; " : ", ");
        view->medium->number(view->page, number, text, &out);
    }
    if (entry->total) {
        buf_puts(&out, " … (n = ");
        view->medium->number(view->page, entry->total, entry->total->text, &out);
        buf_putc(&out, ')');
    }
    return buf_finish(&out, view->arena);
}

static void add_row(const struct view *view, struct node *rows, size_t index)
{
    const struct grid *grid = &view->sheet->grid;
    struct node *row = node_add(view->arena, rows, NULL, NODE_MAP);
    struct node *names = node_add(view->arena, row, "names", NODE_LIST);
    for (size_t k = 0; k < grid->rows.keys.len; k++)
        node_add_text(
            view->arena, node_add(view->arena, names, NULL, NODE_MAP), "name",
            grid_label(grid, view->page, &grid->rows, &grid->rows.categories.items[index], k));
    struct node *cells = node_add(view->arena, row, "cells", NODE_LIST);
    for (size_t c = 0; c < view->sheet->columns.len; c++) {
        struct node *cell = node_add(view->arena, cells, NULL, NODE_MAP);
        node_add_text(view->arena, cell, "style", view->styles[c]);
        node_add_text(view->arena, cell, "figures",
                      entry_markup(view, &view->sheet->columns.items[c].entries[index]));
    }
}

static void start_note(const struct page *page, const struct medium *medium, const char *word,
                       struct buf *out)
{
    buf_separate(out, " ");
    medium->escape(out, page_word(page, word));
    buf_puts(out, ": ");
}

static void note_disturbed(const struct sheet *sheet, const struct page *page,
                           const struct medium *medium, struct buf *out)
{
    const struct grid *grid = &sheet->grid;
    if (sheet->disturbances.len)
        start_note(page, medium, "note_disturbed", out);
    for (size_t i = 0; i < sheet->disturbances.len; i++) {
        const struct disturbance *disturbance = &sheet->disturbances.items[i];
        const char *part =
            disturbance->column ? grid_name(grid, page, &grid->columns, disturbance->column) : "";
        medium->escape(out, arena_printf(page->arena, "%zu (%s%s%s)", disturbance->count,
                                         grid_name(grid, page, &grid->rows, disturbance->row),
                                         *part ? " · " : "", part));
        buf_puts(out, i + 1 < sheet->disturbances.len ? ", " : ".");
    }
}

static void note_skipped(const struct grid *grid, const struct page *page,
                         const struct medium *medium, struct buf *out)
{
    if (grid->skips.len)
        start_note(page, medium, "skipped_configs", out);
    for (size_t i = 0; i < grid->skips.len; i++) {
        const struct skip *skip = &grid->skips.items[i];
        medium->escape(out,
                       arena_printf(page->arena, "%s (%s)",
                                    arrangement_label(&grid->arrangement, "config", skip->config),
                                    skip->reason));
        buf_puts(out, i + 1 < grid->skips.len ? "; " : ".");
    }
}

const char *sheet_omissions(const struct sheet *sheet, const struct page *page,
                            const struct medium *medium)
{
    const struct grid *grid = &sheet->grid;
    struct buf out = BUF_INIT;
    if (sheet->omissions.len)
        start_note(page, medium, "note_dropped", &out);
    for (size_t i = 0; i < sheet->omissions.len; i++) {
        const struct omission *omission = &sheet->omissions.items[i];
        const char *name = grid_name(grid, page, &grid->rows, omission->row);
        const char *part = omission->column
                               ? grid_name(grid, page, &grid->columns, omission->column)
                               : omission->selector;
        if (*part && !str_eq(part, "@row"))
            name = arena_printf(page->arena, "%s · %s", name, part);
        medium->number(page, omission->count, omission->count->text, &out);
        medium->escape(&out, arena_printf(page->arena, " (%s)", name));
        buf_puts(&out, i + 1 < sheet->omissions.len ? ", " : ".");
    }
    note_disturbed(sheet, page, medium, &out);
    note_skipped(grid, page, medium, &out);
    return buf_finish(&out, page->arena);
}

static void add_note(const struct view *view, const char *word, const char *text, struct buf *out)
{
    start_note(view->page, view->medium, word, out);
    view->medium->escape(out, text);
    buf_putc(out, '.');
}

static const char *notes_markup(const struct view *view)
{
    const struct sheet *sheet = view->sheet;
    const struct baseline *baseline = &sheet->baseline;
    const struct show *sole = sole_statistic(sheet);
    struct buf out = BUF_INIT;
    if (sole)
        add_note(view, "note_shown", sheet_title(view->page, sole), &out);
    if (baseline->axis)
        add_note(view, "note_baseline",
                 arrangement_label(&sheet->grid.arrangement,
                                   baseline->axis->keys.items[baseline->index], baseline->value),
                 &out);
    const char *omissions = sheet_omissions(sheet, view->page, view->medium);
    if (*omissions)
        buf_separate(&out, " ");
    buf_puts(&out, omissions);
    return buf_finish(&out, view->arena);
}

struct node *sheet_data(const struct sheet *sheet, const struct page *page,
                        const struct medium *medium)
{
    struct view view = {.arena = page->arena, .sheet = sheet, .page = page, .medium = medium};
    view.styles = ARENA_ARRAY(page->arena, const char *, sheet->columns.len);
    for (size_t c = 0; c < sheet->columns.len; c++)
        view.styles[c] = column_style(sheet, &sheet->columns.items[c]);
    struct node *data = node_new(page->arena, NODE_MAP);
    add_heads(&view, data);
    struct node *rows = node_add(page->arena, data, "rows", NODE_LIST);
    for (size_t r = 0; r < sheet->grid.rows.categories.len; r++)
        add_row(&view, rows, r);
    node_add_text(page->arena, data, "notes", notes_markup(&view));
    return data;
}
