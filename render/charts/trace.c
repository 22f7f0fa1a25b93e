#include "render/charts/trace.h"

#include <math.h>

#include "render/charts/scale.h"

enum {
    MARGIN = 8,
    AXIS_WIDTH = 64,
    TOP = 44,
    HEIGHT = 180,
    MOST_STEPS = 6,
    MOST_NAME_WIDTH = 140,
    KEY_WIDTH = 18,
};

struct layout {
    const struct page *page;
    const struct track *track;
    struct drawing *drawing;
    struct scale scale;
    double pitch;
};

static double y_of(const struct layout *layout, double value)
{
    const struct scale *scale = &layout->scale;
    double shown = unit_convert(value, &layout->track->unit, &scale->unit);
    return TOP + HEIGHT * fmax(0, fmin(1, (scale->high - shown) / (scale->high - scale->low)));
}

static double x_of(const struct layout *layout, size_t index)
{
    return layout->drawing->left + layout->pitch * ((double)index + 0.5);
}

static void add_scale(struct layout *layout)
{
    const struct track *track = layout->track;
    struct drawing *drawing = layout->drawing;
    double low = 0, high = 0;
    for (size_t i = 0; i < track->points.len; i++) {
        low = fmin(low, track->points.items[i].min);
        high = fmax(high, track->points.items[i].max);
    }
    struct scale scale = layout->scale =
        scale_between(drawing->arena, &track->unit, low, high, MOST_STEPS);
    long first = lround(scale.low / scale.step), last = lround(scale.high / scale.step);
    for (long i = first; i <= last; i++) {
        double y = TOP + HEIGHT * (double)(last - i) / (double)(last - first);
        marks_line(drawing, i ? STROKE_GRID : STROKE_RULE, drawing->left, y, drawing->right, y);
        drawing_label(drawing,
                      (struct label){.text = scale_tick_text(layout->page, (double)i * scale.step),
                                     .style = "muted",
                                     .x = drawing->left - MARGIN,
                                     .y = y,
                                     .align = ALIGN_RIGHT});
    }
    if (*scale.unit.name)
        drawing_label(drawing, (struct label){.text = scale.unit.name,
                                              .style = "muted",
                                              .x = MARGIN,
                                              .y = DRAWING_LINE});
}

static void add_point(const struct layout *layout, size_t index)
{
    struct drawing *drawing = layout->drawing;
    const struct timeline_point *point = &layout->track->points.items[index];
    const struct timeline_point *before = index ? point - 1 : NULL;
    double x = x_of(layout, index), y = y_of(layout, point->median), edge = x - layout->pitch / 2;
    marks_line(drawing, STROKE_WHISKER, x, y_of(layout, point->min), x, y_of(layout, point->max));
    if (!point->selection->has_bounds)
        marks_point(drawing, SHAPE_DOT, x, y);
    if (before && !before->selection->has_bounds && !point->selection->has_bounds)
        marks_line(drawing, STROKE_TRACE, x - layout->pitch, y_of(layout, before->median), x, y);
    if (point->is_step || point->changes.len)
        marks_line(drawing, point->is_step ? STROKE_STEP : STROKE_DASHED, edge, TOP, edge,
                   drawing->bottom);
    if (point->changes.len)
        marks_point(drawing, SHAPE_DIAMOND, edge, TOP - MARGIN / 2.0);
}

/* As many as have room, counting back from the newest. */
static void add_names(const struct layout *layout, const strings *names)
{
    struct drawing *drawing = layout->drawing;
    double widest = 0;
    for (size_t i = 0; i < names->len; i++)
        widest = fmin(fmax(widest, drawing_text_width(names->items[i])), MOST_NAME_WIDTH);
    size_t stride = (size_t)ceil((widest + 2 * MARGIN) / layout->pitch);
    for (size_t i = (names->len - 1) % stride; i < names->len; i += stride) {
        strings lines = drawing_wrap(drawing->arena, names->items[i], MOST_NAME_WIDTH);
        struct label label = {
            .style = "muted",
            .y = drawing->bottom,
            .align = ALIGN_CENTER,
            .x = fmax(fmin(x_of(layout, i), DRAWING_WIDTH - widest / 2), widest / 2)};
        for (size_t line = 0; line < lines.len; line++) {
            label.text = lines.items[line];
            label.y += DRAWING_LINE;
            drawing_label(drawing, label);
        }
        drawing->height = fmax(drawing->height, label.y + DRAWING_LINE);
    }
}

static void add_key(const struct layout *layout)
{
    struct drawing *drawing = layout->drawing;
    const char *changed = page_word(layout->page, "environment_changed"),
               *step = page_word(layout->page, "step");
    double y = DRAWING_LINE, x = drawing->right - drawing_text_width(changed);
    drawing_label(drawing, (struct label){.text = changed, .style = "muted", .x = x, .y = y});
    marks_point(drawing, SHAPE_DIAMOND, x - KEY_WIDTH / 2.0, y);
    x -= 2 * KEY_WIDTH + drawing_text_width(step);
    drawing_label(drawing, (struct label){.text = step, .style = "muted", .x = x, .y = y});
    marks_line(drawing, STROKE_STEP, x - MARGIN, y - MARGIN, x - MARGIN, y + MARGIN);
}

void trace_draw(const struct page *page, const struct track *track, const strings *names,
                struct drawing *drawing)
{
    marks_init(drawing, page);
    drawing->left = AXIS_WIDTH;
    drawing->right = DRAWING_WIDTH - MARGIN;
    drawing->bottom = TOP + HEIGHT;
    drawing->height = drawing->bottom + DRAWING_LINE;
    struct layout layout = {.page = page,
                            .track = track,
                            .drawing = drawing,
                            .pitch = (drawing->right - drawing->left) / (double)track->points.len};
    add_scale(&layout);
    for (size_t i = 0; i < track->points.len; i++)
        add_point(&layout, i);
    add_names(&layout, names);
    add_key(&layout);
}
