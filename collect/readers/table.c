#include "collect/readers/table_plan.h"

size_t table_add_column(struct table *table, const char *header)
{
    VEC_PUSH(&table->builder->scratch, &table->headers, header);
    return table->headers.len - 1;
}

void table_add_row(struct table *table, int line, enum row_shape shape)
{
    VEC_PUSH(&table->builder->scratch, &table->rows,
             (struct table_row){.first_cell = table->cells.len, .line = line, .shape = shape});
}

void table_add_cell(struct table *table, struct table_cell cell)
{
    struct table_row *row = &VEC_LAST(&table->rows);
    if (!cell.line)
        cell.line = row->line;
    row->cell_count++;
    VEC_PUSH(&table->builder->scratch, &table->cells, cell);
}

bool table_read(const struct table *table)
{
    if (!table->rows.len)
        return true;
    struct arena *arena = &table->builder->scratch;
    struct plan plan = {
        .table = table,
        .builder = table->builder,
        .options = table->builder->job->options,
        .arena = arena,
        .parser = {.arena = arena},
        .columns = ARENA_ARRAY(arena, struct column, table->headers.len),
        .column_count = table->headers.len,
    };
    for (size_t i = 0; i < plan.column_count; i++)
        plan.columns[i].header = header_parse(arena, table->headers.items[i]);
    if (!plan_named_roles(&plan))
        return false;
    plan_survey(&plan);
    if (!plan_other_roles(&plan) || !plan_make_samples(&plan))
        return false;
    plan_write_notes(&plan);
    return true;
}
