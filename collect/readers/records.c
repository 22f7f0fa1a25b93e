#include "collect/readers/records.h"

static struct table_cell cell_of(struct arena *arena, const struct field *field,
                                 struct json_value value)
{
    const char *text = json_text(value);
    if (value.kind == JSON_NULL && field->value.kind == JSON_ARRAY)
        text = "NaN";
    else if (value.kind == JSON_ARRAY || value.kind == JSON_OBJECT)
        text = value.kind == JSON_ARRAY ? "[...]" : "{...}";
    return (struct table_cell){.column = field->column,
                               .text = text ? str_trim(arena, text, strlen(text)) : "",
                               .pointer = value.pointer,
                               .line = value.at.line,
                               .unit = field->unit,
                               .has_point = value.kind == JSON_NUMBER};
}

void records_add(struct table *table, const field_list *fields, int line, bool is_warmup)
{
    struct arena *arena = &table->builder->scratch;
    size_t rows = 1;
    for (size_t i = 0; i < fields->len; i++)
        if (json_len(fields->items[i].value) > rows)
            rows = json_len(fields->items[i].value);
    for (size_t row = 0; row < rows; row++) {
        table_add_row(table, line, ROW_WHOLE);
        VEC_LAST(&table->rows).is_warmup = is_warmup;
        for (size_t i = 0; i < fields->len; i++) {
            const struct field *field = &fields->items[i];
            bool is_array = field->value.kind == JSON_ARRAY;
            if (is_array && row && row >= json_len(field->value))
                continue;
            struct table_cell cell =
                cell_of(arena, field, is_array ? json_at(field->value, row) : field->value);
            cell.is_echo = row && !is_array;
            table_add_cell(table, cell);
        }
    }
}

bool records_check_lines(const struct read_job *job)
{
    const json_values *documents = &job->input->json.documents;
    /* In records that span lines, such a line is only the last of one. */
    for (size_t i = 0; i < documents->len && i < TABLE_SAMPLED_ROWS; i++) {
        json_values members = json_members(documents->items[i]);
        if (!members.len || VEC_LAST(&members).at.line != documents->items[i].at.line)
            return true;
    }
    struct lines lines = lines_of(job->input->text.data, job->input->text.len);
    for (size_t next = 0; table_next_line(&lines);) {
        while (next < documents->len && documents->items[next].at.line < lines.number)
            next++;
        if (next < documents->len && documents->items[next].at.line == lines.number)
            continue;
        if (lines.start[lines.len - 1] == '}' && memmem(lines.start, lines.len, "\":", 2) &&
            !is_space(*lines.start))
            return fail_at(job->errors, AT_LINE(job->input->name, lines.number),
                           "the line ends as a JSON record, but does not start as one" HINT
                           "correct or remove it");
    }
    return true;
}
