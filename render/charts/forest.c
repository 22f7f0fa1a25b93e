#include "render/charts/forest.h"

#include <math.h>

#include "render/charts/scale.h"

enum {
    MARGIN = 8,
    GAP = 16,
    CAP = 4,
    MOST_NAME_WIDTH = 200,
    MOST_VERDICT_WIDTH = 170,
    LEAST_TICK_PITCH = 52,
};

struct layout {
    const struct page *page;
    struct drawing *drawing;
    double low, high; /* logarithms */
};

static double x_of(const struct layout *layout, double ratio)
{
    const struct drawing *drawing = layout->drawing;
    return drawing->left + (drawing->right - drawing->left) * (log10(ratio) - layout->low) /
                               (layout->high - layout->low);
}

static bool has_whisker(const struct tree *tree)
{
    return tree->interval && tree->interval->value.low > 0;
}

static void measure(struct layout *layout, const forest *trees)
{
    double names = 0, verdicts = 0, low = 0.98, high = 1.02;
    for (size_t i = 0; i < trees->len; i++) {
        const struct tree *tree = &trees->items[i];
        double ratio = tree->ratio->value.number;
        names = fmax(names, drawing_text_width(tree->name));
        verdicts = fmax(verdicts, drawing_text_width(tree->verdict));
        low = fmin(low, fmin(ratio, has_whisker(tree) ? tree->interval->value.low : 1));
        high = fmax(high, fmax(ratio, has_whisker(tree) ? tree->interval->value.high : 1));
    }
    double padding = (log10(high) - log10(low)) * 0.06;
    layout->low = log10(low) - padding;
    layout->high = log10(high) + padding;
    layout->drawing->left = MARGIN + fmin(names, MOST_NAME_WIDTH) + GAP;
    layout->drawing->right = DRAWING_WIDTH - MARGIN - fmin(verdicts, MOST_VERDICT_WIDTH) - GAP;
    layout->drawing->top = MARGIN;
}

static void add_lines(struct drawing *drawing, const strings *lines, struct label label)
{
    label.y -= (double)lines->len * DRAWING_LINE / 2 - DRAWING_LINE / 2.0;
    for (size_t i = 0; i < lines->len; i++) {
        label.text = lines->items[i];
        drawing_label(drawing, label);
        label.y += DRAWING_LINE;
    }
}

static void add_tree(const struct layout *layout, const struct tree *tree)
{
    struct drawing *drawing = layout->drawing;
    strings name = drawing_wrap(drawing->arena, tree->name, MOST_NAME_WIDTH);
    strings verdict = drawing_wrap(drawing->arena, tree->verdict, MOST_VERDICT_WIDTH);
    double height = fmax((double)name.len, (double)verdict.len) * DRAWING_LINE + MARGIN;
    double y = drawing->bottom + height / 2;
    drawing->bottom += height;
    add_lines(drawing, &name,
              (struct label){.x = drawing->left - GAP, .y = y, .align = ALIGN_RIGHT});
    add_lines(drawing, &verdict,
              (struct label){.number = tree->ratio, .x = drawing->right + GAP, .y = y});
    if (has_whisker(tree)) {
        double from = x_of(layout, tree->interval->value.low),
               to = x_of(layout, tree->interval->value.high);
        marks_line(drawing, STROKE_WHISKER, from, y, to, y);
        marks_line(drawing, STROKE_WHISKER, from, y - CAP, from, y + CAP);
        marks_line(drawing, STROKE_WHISKER, to, y - CAP, to, y + CAP);
    }
    marks_point(drawing, tree->shape, x_of(layout, tree->ratio->value.number), y);
}

static void add_tick(const struct layout *layout, double ratio, enum stroke stroke)
{
    struct drawing *drawing = layout->drawing;
    double x = x_of(layout, ratio);
    marks_line(drawing, stroke, x, drawing->top, x, drawing->bottom);
    const char *text = arena_printf(drawing->arena, "%s×", scale_tick_text(layout->page, ratio));
    drawing_label(drawing, (struct label){.text = text,
                                          .style = "muted",
                                          .x = x,
                                          .y = drawing->bottom + 14,
                                          .align = ALIGN_CENTER});
}

/* Round ratios outwards from 1: evenly spaced on a short axis, and 1, 2, 5, 10 on a long one. */
static void add_ticks(const struct layout *layout, int way)
{
    static const double factors[] = {1, 2, 5};
    bool is_short = layout->high - layout->low < 0.7;
    double step =
        is_short ? scale_round_step((pow(10, layout->high) - pow(10, layout->low)) / 8) : 0;
    double last = x_of(layout, 1);
    for (int i = way;; i += way) {
        int third = (i % 3 + 3) % 3, decade = (i - third) / 3;
        double ratio = is_short ? 1 + i * step : factors[third] * pow(10, decade);
        if (ratio <= 0 || log10(ratio) < layout->low || log10(ratio) > layout->high)
            return;
        if (fabs(x_of(layout, ratio) - last) < LEAST_TICK_PITCH)
            continue;
        last = x_of(layout, ratio);
        add_tick(layout, ratio, STROKE_GRID);
    }
}

void forest_draw(const struct page *page, const forest *trees, const char *axis,
                 struct drawing *drawing)
{
    struct layout layout = {.page = page, .drawing = drawing};
    marks_init(drawing, page);
    measure(&layout, trees);
    drawing->bottom = drawing->top;
    for (size_t i = 0; i < trees->len; i++)
        add_tree(&layout, &trees->items[i]);
    add_tick(&layout, 1, STROKE_RULE);
    add_ticks(&layout, 1);
    add_ticks(&layout, -1);
    strings title = drawing_wrap(page->arena, axis, 2.0 * MOST_NAME_WIDTH);
    double height = (double)title.len * DRAWING_LINE;
    add_lines(drawing, &title,
              (struct label){.style = "muted",
                             .x = (drawing->left + drawing->right) / 2,
                             .y = drawing->bottom + 26 + height / 2,
                             .align = ALIGN_CENTER});
    drawing->height = drawing->bottom + 26 + height + MARGIN;
}
