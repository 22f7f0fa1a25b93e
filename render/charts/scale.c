#include "render/charts/scale.h"

#include <float.h>
#include <math.h>

#include "analyze/format.h"

double scale_round_step(double least)
{
    double power = pow(10, floor(log10(least))), factor = least / power;
    return power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

struct scale scale_between(struct arena *arena, const struct unit *base, double low, double high,
                           double most_steps)
{
    struct scale scale = {.unit = unit_fit(arena, base, fmax(-low, high))};
    low = fmax(unit_convert(low, base, &scale.unit), -DBL_MAX / 8);
    high = fmin(unit_convert(high, base, &scale.unit), DBL_MAX / 8);
    if (high - low < DBL_MIN)
        high = 1;
    scale.step = scale_round_step((high - low) / most_steps);
    scale.low = floor(low / scale.step) * scale.step;
    scale.high = ceil(high / scale.step) * scale.step;
    return scale;
}

struct scale scale_from_zero(const struct grid *grid, double most_steps)
{
    const struct unit *base = &grid->found.items[0]->unit;
    double low = 0, high = 0;
    for (size_t i = 0; i < grid->found.len; i++) {
        const struct selection *selection = grid->found.items[i];
        if (!selection->n)
            continue;
        low = fmin(low, unit_convert(selection->values[0], &selection->unit, base));
        high =
            fmax(high, unit_convert(selection->values[selection->n - 1], &selection->unit, base));
    }
    return scale_between(grid->arena, base, low, high, most_steps);
}

const char *scale_tick_text(const struct page *page, double value)
{
    char *text = arena_printf(page->arena, "%.7g", value);
    char *point = strchr(text, '.');
    if (point)
        *point = format_decimal_mark(page->chapter->scope.lang);
    return text;
}

/* "time (s)", or as much of that as all the series share. */
static const char *title_of(const struct scale *scale, const struct grid *grid, struct arena *arena)
{
    strings metrics = selections_values(arena, &grid->found, "metric");
    if (metrics.len != 1)
        return scale->unit.name;
    const char *metric = arrangement_label(&grid->arrangement, "metric", metrics.items[0]);
    if (!*scale->unit.name || str_eq(metric, scale->unit.name))
        return metric;
    return arena_printf(arena, "%s (%s)", metric, scale->unit.name);
}

void scale_draw_below(const struct scale *scale, const struct grid *grid, const struct page *page,
                      struct drawing *drawing)
{
    drawing_set(drawing, drawing->data, "low", scale->low);
    drawing_set(drawing, drawing->data, "high", scale->high);
    drawing_set(drawing, drawing->data, "step", scale->step);

    long first = lround(scale->low / scale->step), last = lround(scale->high / scale->step);
    double width = drawing->right - drawing->left;
    struct label label = {.style = "muted", .y = drawing->bottom + 14, .align = ALIGN_CENTER};
    for (long i = first; i <= last; i++) {
        label.text = scale_tick_text(page, (double)i * scale->step);
        label.x = drawing->left + width * (double)(i - first) / (double)(last - first);
        drawing_label(drawing, label);
    }
    strings title = drawing_wrap(page->arena, title_of(scale, grid, page->arena), width);
    label.x = drawing->left + width / 2;
    for (size_t i = 0; i < title.len; i++) {
        label.text = title.items[i];
        label.y += DRAWING_LINE + 2;
        drawing_label(drawing, label);
    }
    drawing->height = label.y + DRAWING_LINE;
}
