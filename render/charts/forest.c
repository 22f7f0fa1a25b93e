#include "render/charts/forest.h"

#include <math.h>

#include "render/charts/scale.h"

enum {
    STRIP_HEIGHT = 14,
    MOST_VERDICT_WIDTH = 240,
};

static bool has_whisker(const struct tree *tree)
{
    return tree->interval && tree->interval->value.low > 0;
}

static struct scale scale_of(struct arena *arena, const forest *trees)
{
    double low = 0.98, high = 1.02;
    for (size_t i = 0; i < trees->len; i++) {
        const struct tree *tree = &trees->items[i];
        double ratio = tree->ratio->value.number;
        low = fmin(low, fmin(ratio, has_whisker(tree) ? tree->interval->value.low : 1));
        high = fmax(high, fmax(ratio, has_whisker(tree) ? tree->interval->value.high : 1));
    }
    struct scale scale = scale_between(arena, SCALE_LOG, &unit_none, low, high);
    scale.suffix = "×";
    return scale;
}

static void add_tree(const struct tree *tree, const struct scale *scale, struct drawing *drawing)
{
    double top = drawing->height += DRAWING_MARGIN;
    double verdict = fmin(drawing_text_width(tree->verdict), MOST_VERDICT_WIDTH);
    drawing_lines(drawing, (struct label){.text = tree->name, .x = drawing->left},
                  drawing->right - drawing->left - verdict - DRAWING_GAP);
    double below_name = drawing->height;
    drawing->height = top;
    drawing_lines(drawing,
                  (struct label){.text = tree->verdict,
                                 .number = tree->ratio,
                                 .x = drawing->right,
                                 .align = ALIGN_RIGHT},
                  MOST_VERDICT_WIDTH);
    drawing->height = fmax(drawing->height, below_name);
    double y = marks_strip(drawing, STRIP_HEIGHT);
    if (has_whisker(tree))
        marks_whisker(drawing, PEN(WHISKER, 0),
                      scale_at(scale, tree->interval->value.low, &scale->unit), y,
                      scale_at(scale, tree->interval->value.high, &scale->unit), y);
    marks_point(drawing, PEN(SYMBOL, tree->shape),
                scale_at(scale, tree->ratio->value.number, &scale->unit), y);
}

void forest_draw(const struct page *page, const forest *trees, const char *axis,
                 struct drawing *drawing)
{
    drawing_init(drawing, page);
    struct scale scale = scale_of(page->arena, trees);
    scale_place_across(&scale, drawing);
    for (size_t i = 0; i < trees->len; i++)
        add_tree(&trees->items[i], &scale, drawing);
    marks_upright(drawing, PEN(MEDIAN, 0), scale_at(&scale, 1, &scale.unit));
    scale_draw_below(&scale, drawing, axis);
}
