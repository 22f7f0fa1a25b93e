#include "render/run_parts.h"

#include "render/provenance.h"

enum {
    MOST_LINES_OF_FILE = 2000,
    MOST_BYTES_OF_FILE = 200 * 1024,
    MOST_BYTES_OF_PAGE = 1024 * 1024,
    LINE_MARKUP_BYTES = 40, /* so that short lines use up the page too */
};

static void add_lines(const struct draft *draft, struct node *entry, struct listing *listing,
                      size_t *page_room)
{
    struct bytes contents = listing->file->contents;
    size_t len = contents.len < MOST_BYTES_OF_FILE ? contents.len : MOST_BYTES_OF_FILE;
    bool is_binary = memchr(contents.data, '\0', len) != NULL;
    struct node *list = node_add(draft->arena, entry, "lines", NODE_LIST);
    struct lines lines = lines_of(contents.data, is_binary ? 0 : len);
    while (*page_room && lines.number < MOST_LINES_OF_FILE && lines_next(&lines)) {
        /* Half a line could show half a number. */
        if (lines.start + lines.len == contents.data + len && len < contents.len && listing->lines)
            break;
        struct node *line = node_add(draft->arena, list, NULL, NODE_MAP);
        draft_put(draft, line, "number", arena_printf(draft->arena, "%d", ++listing->lines));
        draft_put(draft, line, "text", transcript_printable(draft->arena, lines.start, lines.len));
        size_t cost = lines.len + LINE_MARKUP_BYTES;
        *page_room -= cost < *page_room ? cost : *page_room;
    }
    draft_flag(draft, entry, "binary", is_binary);
    draft_flag(draft, entry, "has_lines", listing->lines);
    draft_flag(draft, entry, "capped", !is_binary && lines.next < contents.data + contents.len);
    draft_put(draft, entry, "fence", escape_fence_for(draft->arena, contents.data, len));
}

const struct listing *run_files_add(const struct draft *draft, const struct run *run)
{
    struct arena *arena = draft->arena;
    struct listing *listings = ARENA_ARRAY(arena, struct listing, run->files.len);
    struct node *list = node_add(arena, draft->data, "files", NODE_LIST);
    size_t page_room = MOST_BYTES_OF_PAGE;
    for (size_t i = 0; i < run->files.len; i++) {
        const struct run_file *file = &run->files.items[i];
        /* Whatever it holds, a browser shows a .txt as text. */
        const char *name = arena_printf(arena, "%s/%s.txt", draft->name, file->path);
        output_borrow(draft->layout->output,
                      (struct output_file){name, file->contents, file->source.file},
                      draft->layout->errors);
        listings[i] = (struct listing){file, arena_printf(arena, "file.%zu", i + 1),
                                       draft_url(draft, name), 0};

        struct node *entry = node_add(arena, list, NULL, NODE_MAP);
        draft_put(draft, entry, "anchor", listings[i].anchor);
        draft_put(draft, entry, "url", listings[i].url);
        draft_put(draft, entry, "name", file->name);
        draft_put(draft, entry, "path", file->source.file);
        draft_put(draft, entry, "blob", file->source.blob);
        draft_put(draft, entry, "size", arena_printf(arena, "%zu", file->contents.len));
        draft_put(draft, entry, "reader", file->reader);
        draft_put(draft, entry, "transcript", file->transcript);
        provenance_add_commit(draft, entry, file->source.commit);
        add_lines(draft, entry, &listings[i], &page_room);
    }
    return listings;
}
