#include "render/blocks/formula.h"

#include <math.h>

static struct scope bare_scope(const struct block *block)
{
    struct scope scope = block->scope;
    scope.defaults = (struct selector){0};
    return scope;
}

struct number *formula_record(struct chapter *chapter, const struct block *block, const char *expr,
                              struct errors *errors)
{
    struct scope scope = bare_scope(block);
    return chapter_add_number(chapter, &scope, expr, block->at, errors);
}

/* An argument is a selector if it parses as one, which no number, name or call does. */
mention_list formula_mentions(struct arena *arena, const struct formula *formula)
{
    mention_list mentions = {0};
    struct errors ignored = {0};
    bool in_quotes = false;
    for (const char *at = formula->expr; *at; at++) {
        if (in_quotes && at[0] == '\\' && at[1])
            at++;
        else if (*at == '"')
            in_quotes = !in_quotes;
        if (in_quotes || !is_one_of(*at, "(,"))
            continue;
        const char *start = str_skip_space(at + 1), *end = start;
        struct selector selector;
        if (!selector_parse_part(arena, &end, formula->scope->aliases, NOWHERE, &selector,
                                 &ignored))
            continue;
        selector = selector_merge(arena, &formula->scope->defaults, &selector);
        struct mention mention = {
            .typed = arena_strndup(arena, start, (size_t)(end - start)),
            .complete = selector_text(arena, &selector),
            .offset = (size_t)(start - formula->expr),
        };
        VEC_PUSH(arena, &mentions, mention);
        at = end - 1;
    }
    errors_release(&ignored);
    return mentions;
}

static const char *completed(struct arena *arena, const struct formula *formula)
{
    mention_list mentions = formula_mentions(arena, formula);
    struct buf text = BUF_INIT;
    size_t done = 0;
    for (size_t i = 0; i < mentions.len; i++) {
        const struct mention *mention = &mentions.items[i];
        buf_add(&text, formula->expr + done, mention->offset - done);
        buf_puts(&text, mention->complete);
        done = mention->offset + strlen(mention->typed);
    }
    buf_puts(&text, formula->expr + done);
    return buf_finish(&text, arena);
}

static bool can_change_unit(const struct value *value)
{
    return (value->kind == VALUE_NUMBER || value->kind == VALUE_INTERVAL) &&
           !unit_is_pure(&value->unit) && !value->keeps_unit && !value->is_count &&
           !value->has_decimals;
}

static double size_of(const struct value *value)
{
    return value->kind == VALUE_NUMBER ? fabs(value->number)
                                       : fmax(fabs(value->low), fabs(value->high));
}

/* The largest value's unit, unless the smallest would vanish in it; then the smallest's, unless the
 * largest would run to six digits. NULL if neither will do. */
static const char *common_unit(struct arena *arena, const struct value *values, size_t count)
{
    const struct unit *base = &values[0].unit;
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < count; i++) {
        const struct value *value = &values[i];
        if (!can_change_unit(value) || !unit_compatible(base, &value->unit) ||
            !str_eq(base->per, value->unit.per))
            return NULL;
        double size = unit_convert(size_of(value), &value->unit, base);
        least = size > 0 ? fmin(least, size) : least;
        most = fmax(most, size);
    }
    struct unit unit = unit_fit(arena, base, most);
    if (unit_convert(least, base, &unit) >= 0.1)
        return unit.name;
    unit = unit_fit(arena, base, least);
    return unit_convert(most, base, &unit) < 1e5 ? unit.name : NULL;
}

static bool record(struct chapter *chapter, const struct block *block, struct formula *formula,
                   const char *unit, struct errors *errors)
{
    struct arena *arena = chapter->arena;
    if (!formula->scope) {
        const char *expr =
            unit ? arena_printf(arena, "%s in %s", formula->expr, unit) : formula->expr;
        formula->number = formula_record(chapter, block, expr, errors);
        return formula->number;
    }
    struct formula fixed = *formula;
    if (unit)
        fixed.expr = arena_printf(arena, "(%s) in %s", formula->expr, unit);
    formula->number = chapter_add_number(chapter, formula->scope, fixed.expr, block->at, errors);
    if (formula->number)
        formula->number->expr = completed(arena, &fixed);
    return formula->number;
}

bool formulas_record(struct chapter *chapter, const struct block *block,
                     const formula_list *formulas, struct errors *errors)
{
    struct arena scratch = {0};
    struct scope bare = bare_scope(block);
    struct value *values = ARENA_ARRAY(&scratch, struct value, formulas->len);
    bool ok = true, is_shared = formulas->len > 1;
    for (size_t i = 0; ok && is_shared && i < formulas->len; i++) {
        const struct formula *formula = formulas->items[i];
        ok = expr_evaluate(&scratch, formula->scope ? formula->scope : &bare, formula->expr,
                           block->at, &values[i], errors);
        is_shared = ok && can_change_unit(&values[i]);
    }
    const char *unit = is_shared ? common_unit(&scratch, values, formulas->len) : NULL;
    for (size_t i = 0; ok && i < formulas->len; i++) {
        bool needs_unit =
            unit && !str_eq(unit, unit_fit(&scratch, &values[i].unit, size_of(&values[i])).name);
        ok = record(chapter, block, formulas->items[i], needs_unit ? unit : NULL, errors);
    }
    arena_release(&scratch);
    return ok;
}
