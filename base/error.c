#include "base/error.h"

#include "base/buf.h"

void errors_release(struct errors *errors)
{
    arena_release(&errors->arena);
    *errors = (struct errors){0};
}

static struct error *append(struct errors *errors, struct error error)
{
    error.at.file = arena_strdup(&errors->arena, error.at.file);
    VEC_PUSH(&errors->arena, &errors->list, error);
    errors->failures += error.severity == SEVERITY_ERROR;
    return &VEC_LAST(&errors->list);
}

struct error *errors_add(struct errors *errors, enum severity severity, struct place at,
                         const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *cause = arena_vprintf(&errors->arena, format, args);
    va_end(args);

    char *hint = strchr(cause, HINT[0]);
    if (hint)
        *hint++ = '\0';
    return append(errors,
                  (struct error){.severity = severity, .at = at, .cause = cause, .hint = hint});
}

void errors_copy(struct errors *to, const struct error *error)
{
    struct error *copy = append(to, *error);
    copy->cause = arena_strdup(&to->arena, copy->cause);
    copy->hint = arena_strdup(&to->arena, copy->hint);
}

void errors_move(struct errors *to, struct errors *from)
{
    for (size_t i = 0; i < from->list.len; i++)
        errors_copy(to, &from->list.items[i]);
    errors_release(from);
}

static int by_line(const void *a, const void *b)
{
    return ((const struct error *)a)->at.line - ((const struct error *)b)->at.line;
}

void errors_sort_by_line(struct errors *errors, size_t first)
{
    if (first < errors->list.len)
        sort_stable(errors->list.items + first, errors->list.len - first, sizeof(struct error),
                    by_line);
}

const char *error_text(struct arena *arena, const struct error *error)
{
    struct buf text = BUF_INIT;
    buf_puts(&text, error->at.file ? error->at.file : "benchbook");
    if (error->at.file && error->at.line)
        buf_printf(&text, ":%d", error->at.line);
    buf_printf(&text, ": %s%s", error->severity == SEVERITY_WARNING ? "warning: " : "",
               error->cause);
    if (error->hint)
        buf_printf(&text, "; %s", error->hint);
    return buf_finish(&text, arena);
}

void errors_keep(struct arena *arena, error_list *to, struct errors *from)
{
    for (size_t i = 0; i < from->list.len; i++) {
        struct error error = from->list.items[i];
        error.at.file = arena_strdup(arena, error.at.file);
        error.cause = arena_strdup(arena, error.cause);
        error.hint = arena_strdup(arena, error.hint);
        VEC_PUSH(arena, to, error);
    }
    errors_release(from);
}

void errors_repeat(struct errors *to, const error_list *from)
{
    for (size_t i = 0; i < from->len; i++)
        errors_copy(to, &from->items[i]);
}

void errors_classify(struct errors *errors, size_t first, enum error_kind kind)
{
    for (size_t i = first; i < errors->list.len; i++)
        if (errors->list.items[i].kind == KIND_NONE)
            errors->list.items[i].kind = kind;
}
