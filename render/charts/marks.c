#include "render/charts/marks.h"

enum {
    LINES,
    POINTS
};

void marks_init(struct drawing *drawing, const struct page *page)
{
    drawing_init(drawing, page);
    node_add(drawing->arena, drawing->data, "lines", NODE_LIST);
    node_add(drawing->arena, drawing->data, "points", NODE_LIST);
}

static struct node *add_mark(struct drawing *drawing, size_t list, int style, double x, double y)
{
    struct node *mark =
        node_add(drawing->arena, drawing->data->children.items[list], NULL, NODE_MAP);
    node_add_text(drawing->arena, mark, "style", arena_printf(drawing->arena, "%d", style));
    drawing_set(drawing, mark, "x", x);
    drawing_set(drawing, mark, "y", y);
    return mark;
}

void marks_line(struct drawing *drawing, enum stroke stroke, double x1, double y1, double x2,
                double y2)
{
    struct node *line = add_mark(drawing, LINES, (int)stroke, x1, y1);
    drawing_set(drawing, line, "to_x", x2);
    drawing_set(drawing, line, "to_y", y2);
}

void marks_point(struct drawing *drawing, enum shape shape, double x, double y)
{
    add_mark(drawing, POINTS, (int)shape, x, y);
}
