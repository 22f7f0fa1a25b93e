/* Horizontal bars from zero to the median, with a whisker over the range and the figures at the
 * right. Every bar is named, so colour is never the only way to tell two apart. */
#include <math.h>

#include "render/charts/chart.h"
#include "render/charts/scale.h"

enum {
    MARGIN = 8,
    GAP = 16,
    BAR_PITCH = 28,
    MOST_NAME_WIDTH = 210, /* longer names go above their bars */
    LEAST_TICK_PITCH = 56,
    MOST_FIGURES = 2,
};

struct layout {
    const struct page *page;
    const struct sheet *sheet;
    struct drawing *drawing;
    struct scale scale;
    struct node *bars;
    bool names_go_above;
    double figure_right[MOST_FIGURES];
    double y; /* where the next thing starts */
};

static const struct number *number_at(const struct sheet *sheet, size_t row, size_t group,
                                      size_t figure)
{
    const formula_list *figures =
        &sheet->columns.items[group * sheet->shown.len + figure].entries[row].figures;
    return figures->len ? figures->items[0]->number : NULL;
}

/* Bars are named after their group if there are groups, under a heading for each x. */
static const struct axis *naming_axis(const struct grid *grid)
{
    return grid->columns.keys.len ? &grid->columns : &grid->rows;
}

static void place_left_edge(struct layout *layout)
{
    const struct grid *grid = &layout->sheet->grid;
    const struct axis *axis = naming_axis(grid);
    double widest = 0;
    for (size_t i = 0; i < axis->categories.len; i++)
        widest = fmax(widest, drawing_text_width(
                                  grid_name(grid, layout->page, axis, &axis->categories.items[i])));
    layout->names_go_above = widest > MOST_NAME_WIDTH;
    layout->drawing->left = MARGIN + (layout->names_go_above ? MARGIN : widest + GAP);
}

static void place_figures(struct layout *layout)
{
    const struct sheet *sheet = layout->sheet;
    double right = DRAWING_WIDTH - MARGIN;
    for (size_t f = sheet->shown.len; f-- > 0;) {
        const char *title = sheet_title(layout->page, &sheet->shown.items[f]);
        double widest = drawing_text_width(title);
        for (size_t r = 0; r < sheet->grid.rows.categories.len; r++) {
            for (size_t g = 0; g < sheet->grid.columns.categories.len; g++) {
                const struct number *number = number_at(sheet, r, g, f);
                widest = fmax(widest, number ? drawing_text_width(number->text) : 0);
            }
        }
        drawing_label(layout->drawing, (struct label){.text = title,
                                                      .style = "muted",
                                                      .x = right,
                                                      .y = MARGIN + DRAWING_LINE / 2.0,
                                                      .align = ALIGN_RIGHT});
        layout->figure_right[f] = right;
        right -= widest + GAP;
    }
    layout->drawing->right = fmax(right - MARGIN, layout->drawing->left + 2 * LEAST_TICK_PITCH);
}

static void add_lines(struct layout *layout, const char *text, const char *style, double x)
{
    strings lines = drawing_wrap(layout->page->arena, text, (DRAWING_WIDTH - MARGIN - x) * 0.9);
    layout->y += MARGIN / 2.0;
    for (size_t i = 0; i < lines.len; i++) {
        drawing_label(layout->drawing, (struct label){.text = lines.items[i],
                                                      .style = style,
                                                      .x = x,
                                                      .y = layout->y + DRAWING_LINE / 2.0});
        layout->y += DRAWING_LINE;
    }
}

static void add_shape(struct layout *layout, size_t row, size_t group, double middle)
{
    const struct sheet *sheet = layout->sheet;
    const struct number *median = number_at(sheet, row, group, 0);
    const struct number *range = sheet->shown.len > 1 ? number_at(sheet, row, group, 1) : NULL;
    const struct unit *unit = &layout->scale.unit;
    if (!median && !range)
        return;
    double length = median ? unit_convert(median->value.number, &median->value.unit, unit) : 0;
    struct node *bar = node_add(layout->page->arena, layout->bars, NULL, NODE_MAP);
    drawing_set(layout->drawing, bar, "y", middle);
    drawing_set(layout->drawing, bar, "median", length);
    drawing_set(layout->drawing, bar, "min",
                range ? unit_convert(range->value.low, &range->value.unit, unit) : length);
    drawing_set(layout->drawing, bar, "max",
                range ? unit_convert(range->value.high, &range->value.unit, unit) : length);
    drawing_set(layout->drawing, bar, "group", (double)group);
}

static void add_bar(struct layout *layout, size_t row, size_t group)
{
    const struct grid *grid = &layout->sheet->grid;
    const struct axis *axis = naming_axis(grid);
    const char *name = grid_name(grid, layout->page, axis,
                                 &axis->categories.items[axis == &grid->rows ? row : group]);
    if (layout->names_go_above)
        add_lines(layout, name, NULL, layout->drawing->left + MARGIN / 2.0);
    double middle = layout->y + BAR_PITCH / 2.0;
    layout->y += BAR_PITCH;
    if (!layout->names_go_above)
        drawing_label(layout->drawing, (struct label){.text = name,
                                                      .x = layout->drawing->left - MARGIN,
                                                      .y = middle,
                                                      .align = ALIGN_RIGHT});
    add_shape(layout, row, group, middle);
    for (size_t f = 0; f < layout->sheet->shown.len; f++) {
        const struct number *number = number_at(layout->sheet, row, group, f);
        drawing_label(layout->drawing, (struct label){.text = number ? number->text : "–",
                                                      .number = number,
                                                      .style = f || !number ? "muted" : NULL,
                                                      .x = layout->figure_right[f],
                                                      .y = middle,
                                                      .align = ALIGN_RIGHT});
    }
}

static void bar_draw(const struct page *page, const struct sheet *sheet, struct drawing *drawing)
{
    const struct grid *grid = &sheet->grid;
    struct layout layout = {
        .page = page,
        .sheet = sheet,
        .drawing = drawing,
        .bars = node_add(page->arena, drawing->data, "bars", NODE_LIST),
        .y = MARGIN + DRAWING_LINE,
    };
    place_left_edge(&layout);
    place_figures(&layout);
    layout.scale = scale_from_zero(grid, (drawing->right - drawing->left) / LEAST_TICK_PITCH);
    drawing->top = layout.y;
    for (size_t r = 0; r < grid->rows.categories.len; r++) {
        if (grid->columns.keys.len) {
            layout.y += r ? MARGIN : 0;
            add_lines(&layout, grid_name(grid, page, &grid->rows, &grid->rows.categories.items[r]),
                      "heading", drawing->left + MARGIN / 2.0);
        }
        for (size_t g = 0; g < grid->columns.categories.len; g++)
            add_bar(&layout, r, g);
    }
    drawing->bottom = layout.y + MARGIN / 2.0;
    node_add_text(page->arena, drawing->data, "has_ranges", sheet->shown.len > 1 ? "yes" : NULL);
    scale_draw_below(&layout.scale, grid, page, drawing);
}

const struct chart_type bar_chart = {
    .name = "bar",
    .word = "chart_bar",
    .choose_figures = sheet_show_summary,
    .draw = bar_draw,
};
