#include "base/path.h"
#include "cli/shared.h"
#include "render/site.h"

static enum status run_build(struct invocation *invocation)
{
    struct arena *arena = invocation->arena;
    struct book *book = book_open(arena, invocation->errors);
    if (!book)
        return STATUS_FAILED;
    book_load_data(book, invocation->errors);

    const char *out = option_value(invocation, "out");
    const char *here = path_absolute(arena, ".");
    if (!out)
        out = str_eq(here, book->root) ? "_site" : path_join(arena, book->root, "_site");
    struct site_summary summary = {0};
    if (!site_build(book, out, &summary, invocation->errors) || invocation->errors->failures) {
        note_at(invocation->errors, NOWHERE, "the build failed with %s",
                str_count(arena, invocation->errors->failures, "error"));
        return STATUS_FAILED;
    }
    note_at(invocation->errors, NOWHERE, "built %s, with %s from %s: open %s",
            str_count(arena, summary.chapters, "chapter"),
            str_count(arena, summary.numbers, "number"), str_count(arena, summary.runs, "run"),
            path_join(arena, out, "index.html"));
    return STATUS_DONE;
}

const struct command build_command = {
    .name = "build",
    .usage = "[--out DIR]",
    .summary = "write the site, as HTML, Markdown and JSON",
    .details = "It reports every error at once, and then leaves the previous site as it was.",
    .options =
        (const struct command_option[]){{.name = "out",
                                         .value = "DIR",
                                         .help = "where to write it (default: the book's _site)"},
                                        {0}},
    .example = "benchbook build --out public",
    .run = run_build,
};
