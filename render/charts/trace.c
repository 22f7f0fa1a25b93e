#include "render/charts/trace.h"

#include <math.h>

#include "render/charts/scale.h"

enum {
    MOST_NAME_WIDTH = 110,
    KEY_WIDTH = 16,
};

struct tracing {
    const struct page *page;
    const struct track *track;
    struct drawing *drawing;
    struct scale scale;
    double pitch;
};

static double y_of(const struct tracing *tracing, double value)
{
    return scale_at(&tracing->scale, value, &tracing->track->unit);
}

static double x_of(const struct tracing *tracing, size_t index)
{
    return tracing->drawing->left + tracing->pitch * ((double)index + 0.5);
}

static void add_scale(struct tracing *tracing)
{
    const struct track *track = tracing->track;
    double low = 0, high = 0;
    for (size_t i = 0; i < track->points.len; i++) {
        low = fmin(low, track->points.items[i].min);
        high = fmax(high, track->points.items[i].max);
    }
    tracing->scale =
        scale_between(tracing->drawing->arena, SCALE_FROM_ZERO, &track->unit, low, high);
    scale_draw_upright(&tracing->scale, tracing->drawing, tracing->scale.unit.name);
}

static void add_point(const struct tracing *tracing, size_t index)
{
    struct drawing *drawing = tracing->drawing;
    const struct timeline_point *point = &tracing->track->points.items[index];
    double x = x_of(tracing, index), y = y_of(tracing, point->median),
           edge = x - tracing->pitch / 2;
    marks_whisker(drawing, PEN(SPREAD, 0), x, y_of(tracing, point->min), x,
                  y_of(tracing, point->max));
    if (point->selection->has_bounds) {
        marks_lift(drawing, PEN(CURVE, 0));
    } else {
        marks_point(drawing, PEN(CURVE, 0), x, y);
        marks_point(drawing, PEN(POINT, 0), x, y);
    }
    if (point->is_step || point->changes.len)
        marks_line(drawing, point->is_step ? PEN(STEP, 0) : PEN(DASHED, 0), edge, drawing->top,
                   edge, drawing->bottom);
    if (point->changes.len)
        marks_point(drawing, PEN(SYMBOL, SHAPE_DIAMOND), edge, drawing->top - DRAWING_MARGIN);
}

/* As many as have room, counting back from the newest. */
static void add_names(const struct tracing *tracing, const strings *names)
{
    double widest = 0, taken = INFINITY;
    for (size_t i = 0; i < names->len; i++)
        widest = fmin(fmax(widest, drawing_text_width(names->items[i])), MOST_NAME_WIDTH);
    for (size_t i = names->len; i-- > 0;) {
        double x = drawing_keep_inside(x_of(tracing, i), widest / 2);
        if (x + widest + DRAWING_MARGIN > taken)
            continue;
        taken = x;
        marks_line(tracing->drawing, PEN(RULE, 0), x_of(tracing, i), tracing->drawing->bottom,
                   x_of(tracing, i), tracing->drawing->bottom + 3);
        drawing_name_below(tracing->drawing, names->items[i], x, MOST_NAME_WIDTH);
    }
}

/* Of the marks that the chart has. */
static void add_key(const struct tracing *tracing)
{
    struct drawing *drawing = tracing->drawing;
    bool has_step = false, has_change = false;
    for (size_t i = 0; i < tracing->track->points.len; i++) {
        has_step |= tracing->track->points.items[i].is_step;
        has_change |= tracing->track->points.items[i].changes.len > 0;
    }
    if (!has_step && !has_change)
        return;
    struct label label = {
        .style = "muted", .x = drawing->left + KEY_WIDTH, .y = drawing->height + DRAWING_GAP};
    drawing->height = label.y + DRAWING_LINE / 2.0;
    if (has_step) {
        double x = label.x - KEY_WIDTH / 2.0;
        label.text = page_word(tracing->page, "step");
        drawing_label(drawing, label);
        marks_line(drawing, PEN(STEP, 0), x, label.y - DRAWING_MARGIN, x, label.y + DRAWING_MARGIN);
        label.x += drawing_text_width(label.text) + 2 * KEY_WIDTH;
    }
    if (has_change) {
        label.text = page_word(tracing->page, "environment_changed");
        drawing_label(drawing, label);
        marks_point(drawing, PEN(SYMBOL, SHAPE_DIAMOND), label.x - KEY_WIDTH / 2.0, label.y);
    }
}

void trace_draw(const struct page *page, const struct track *track, const strings *names,
                struct drawing *drawing)
{
    drawing_init(drawing, page);
    struct tracing tracing = {.page = page, .track = track, .drawing = drawing};
    add_scale(&tracing);
    tracing.pitch = (drawing->right - drawing->left) / (double)track->points.len;
    for (size_t i = 0; i < track->points.len; i++)
        add_point(&tracing, i);
    add_names(&tracing, names);
    add_key(&tracing);
}
