#include "collect/readers/table_plan.h"

size_t table_add_column(struct table *table, const char *header)
{
    VEC_PUSH(&table->builder->scratch, &table->headers, header);
    return table->headers.len - 1;
}

void table_set_use(struct table *table, size_t column, enum column_use use)
{
    while (table->uses.len <= column)
        VEC_PUSH(&table->builder->scratch, &table->uses, USE_UNSTATED);
    table->uses.items[column] = use;
}

bool table_has_column(const struct table *table, const char *typed)
{
    struct arena *arena = &table->builder->scratch;
    const char *name = key_name_from(arena, typed);
    for (size_t i = 0; i < table->headers.len; i++) {
        struct header header = header_parse(arena, table->headers.items[i]);
        if (str_eq(header.name, name) || str_eq(header.bare_name, name))
            return true;
    }
    return false;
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
