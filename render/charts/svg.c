#include "render/charts/svg.h"

#include "base/buf.h"

static const struct rewrite {
    const char *from, *to;
    bool precedes_id;
} rewrites[] = {
    {" id=\"", " id=\"", true},
    {" id='", " id='", true},
    {"href='#", "href='#", true},
    {"href=\"#", "href=\"#", true},
    {"url(#", "url(#", true},
    {" color=\"black\"", "", false},
    {"\"black\"", "\"currentColor\"", false},
    {"'black'", "'currentColor'", false},
    {"'rgb(  0,   0,   0)'", "'currentColor'", false},
    {"\t", "", false},
};

const char *svg_token(struct arena *arena, size_t index)
{
    return arena_printf(arena, "@%zu@", index);
}

static const char *past(const char *at, const char *ending)
{
    const char *found = strstr(at, ending);
    return found ? found + strlen(ending) : at + strlen(at);
}

/* What follows an element that adds nothing to the picture; NULL if none starts here. */
static const char *skip_needless(const char *at)
{
    if (str_starts(at, "<title>"))
        return past(at, "</title>");
    if (str_starts(at, "<defs>")) {
        const char *rest = past(at, "</defs>");
        return strstr(rest, "href=") || strstr(rest, "url(#") ? NULL : rest;
    }
    if (!str_starts(at, "<g "))
        return NULL;
    /* Empty groups also echo the chart that was drawn before, which must not show. */
    const char *inside = str_skip_space(past(at, ">"));
    const char *after_blank = str_after(inside, "<text></text>");
    return str_after(after_blank ? str_skip_space(after_blank) : inside, "</g>");
}

/* Copies or rewrites what starts here, and returns what follows it. */
static const char *copy_markup(const char *at, const char *prefix, struct buf *out)
{
    const char *rest = *at == '<' ? skip_needless(at) : NULL;
    if (rest)
        return rest;
    for (size_t i = 0; i < COUNT_OF(rewrites); i++) {
        rest = *at == *rewrites[i].from ? str_after(at, rewrites[i].from) : NULL;
        if (!rest)
            continue;
        buf_puts(out, rewrites[i].to);
        if (rewrites[i].precedes_id)
            buf_printf(out, "%s_", prefix);
        return rest;
    }
    if (*at != '\n' || (out->len && out->data[out->len - 1] != '\n'))
        buf_putc(out, *at);
    return at + 1;
}

const char *svg_adopt(struct arena *arena, const char *svg, const char *prefix,
                      const strings *texts)
{
    const char *at = strstr(svg, "</desc>"), *end = strstr(svg, "</svg>");
    if (!at || !end)
        return NULL;
    struct buf out = BUF_INIT;
    size_t tokens = 0;
    for (at += strlen("</desc>"); at < end;) {
        char *token_end = NULL;
        size_t index = *at == '@' ? strtoul(at + 1, &token_end, 10) : 0;
        if (token_end && *token_end == '@' && index < texts->len) {
            buf_puts(&out, texts->items[index]);
            tokens++;
            at = token_end + 1;
        } else {
            at = copy_markup(at, prefix, &out);
        }
    }
    const char *body = buf_finish(&out, arena);
    return tokens == texts->len ? body : NULL;
}
