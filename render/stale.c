#include "render/stale.h"

#include "base/file.h"
#include "base/path.h"
#include "base/utf8.h"
#include "render/ledger.h"
#include "render/site.h"

enum {
    MOST_REPORTED = 10,
    CONTEXT_BYTES = 30,
};

struct comparison_on_disk {
    struct arena *arena;
    const char *folder, *shown_folder;
    struct errors *findings;
    size_t stale;
};

bool stale_is_built(const char *folder)
{
    struct arena arena = {0};
    bool is_built = file_kind(path_join(&arena, folder, LEDGER_FILE)) != FILE_MISSING ||
                    file_kind(path_join(&arena, folder, "index.html")) != FILE_MISSING;
    arena_release(&arena);
    return is_built;
}

static void report(struct comparison_on_disk *site, const char *name, int line, const char *cause)
{
    if (++site->stale <= MOST_REPORTED)
        fail_as(site->findings, KIND_STALE_SITE,
                AT_LINE(path_join(site->arena, site->shown_folder, name), line),
                "%s" HINT "run `benchbook build`", cause);
}

/* The part of a line around `at`, cut between characters. */
static const char *around(struct arena *arena, struct bytes text, size_t at)
{
    size_t start = at, end = at;
    while (start && text.data[start - 1] != '\n' &&
           (at - start < CONTEXT_BYTES || (text.data[start] & 0xC0) == 0x80))
        start--;
    while (end < text.len && text.data[end] != '\n' &&
           (end - at < CONTEXT_BYTES || (text.data[end] & 0xC0) == 0x80))
        end++;
    return utf8_printable(arena, arena_strndup(arena, text.data + start, end - start));
}

static void compare_file(struct comparison_on_disk *site, const struct output_file *file)
{
    struct arena scratch = {0};
    struct bytes found, built = file->contents;
    if (!file_read_inside(&scratch, site->folder, file->name, &found, NULL)) {
        report(site, file->name, 0, "the book builds this file, and the site lacks it");
    } else if (found.len != built.len || memcmp(found.data, built.data, built.len) != 0) {
        size_t at = 0;
        int line = 1;
        for (; at < found.len && at < built.len && found.data[at] == built.data[at]; at++)
            line += found.data[at] == '\n';
        report(site, file->name, line,
               arena_printf(&scratch, "the site has \"%s\", but the book builds \"%s\"",
                            around(&scratch, found, at), around(&scratch, built, at)));
    }
    arena_release(&scratch);
}

static void find_leftovers(struct comparison_on_disk *site, const struct output *output)
{
    struct bytes text;
    if (!file_read_inside(site->arena, site->folder, LEDGER_FILE, &text, NULL))
        return;
    struct ledger ledger = ledger_parse(site->arena, text);
    for (size_t i = 0; i < ledger.entries.len; i++) {
        const char *name = ledger.entries.items[i]->name;
        if (!map_get(&output->by_name, name) &&
            file_kind(path_join(site->arena, site->folder, name)) != FILE_MISSING)
            report(site, name, 0, "the site has this file, and the book no longer builds it");
    }
}

static const char *first_failure(struct arena *arena, const struct errors *errors)
{
    for (size_t i = 0; i < errors->list.len; i++) {
        struct error error = errors->list.items[i];
        error.hint = NULL;
        if (error.severity == SEVERITY_ERROR)
            return error_text(arena, &error);
    }
    return "its data is damaged";
}

void stale_check(const struct book *book, const char *folder, bool has_sound_data,
                 struct errors *findings)
{
    struct arena arena = {0};
    struct errors errors = {0};
    struct output output = {.arena = &arena};
    struct site_summary summary;
    const char *inside = path_within(book->root, folder);
    struct comparison_on_disk site = {&arena, folder, inside ? inside : folder, findings, 0};
    struct place index = IN_FILE(path_join(&arena, site.shown_folder, "index.html"));
    if (has_sound_data && site_render(book, &output, &summary, &errors)) {
        for (size_t i = 0; i < output.files.len; i++)
            compare_file(&site, output.files.items[i]);
        find_leftovers(&site, &output);
    } else {
        fail_as(findings, KIND_STALE_SITE, index,
                "a site is built, but the book no longer builds (%s)" HINT
                "mend that, and run `benchbook build`",
                first_failure(&arena, &errors));
    }
    if (site.stale > MOST_REPORTED)
        fail_as(findings, KIND_STALE_SITE, index,
                "%zu more files of the site are not what the book builds" HINT
                "run `benchbook build`",
                site.stale - MOST_REPORTED);
    errors_release(&errors);
    arena_release(&arena);
}
