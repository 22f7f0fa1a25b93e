#include "render/site.h"

#include "base/file.h"
#include "base/path.h"
#include "base/stage.h"
#include "book/contents.h"
#include "render/assets.h"
#include "render/blocks/block.h"
#include "render/chapter_page.h"
#include "render/link_check.h"
#include "render/navigation.h"
#include "render/publish.h"
#include "render/references.h"
#include "render/run_page.h"
#include "render/search_index.h"
#include "render/syndication.h"
#include "render/syntax.h"

static void expect_charts(const struct chapter *chapter, struct plotter *plotter)
{
    for (size_t i = 0; i < chapter->blocks.len; i++)
        if (block_renderer_of(chapter->blocks.items[i])->queue_charts)
            plotter_expect(plotter, chapter->blocks.items[i]->at);
}

static void load_file(struct layout *layout, const char *file, struct plotter *plotter)
{
    const char *name = path_within(SITE_FOLDER, file);
    struct bytes contents;
    if (contents_is_chapter(file)) {
        struct chapter *chapter =
            chapter_load(layout->arena, layout->book, file, block_types, layout->errors);
        struct synopsis *synopsis = synopsis_new(layout->arena, file, chapter);
        VEC_PUSH(layout->arena, &layout->synopses, synopsis);
        map_put(layout->arena, &layout->synopsis_by_name, synopsis->name, synopsis);
        if (chapter && chapter->has_errors)
            expect_charts(chapter, plotter);
        else if (chapter)
            VEC_PUSH(layout->arena, &layout->chapters, chapter);
    } else if (file_read_inside(layout->arena, layout->book->root, file, &contents,
                                layout->errors)) {
        output_borrow(layout->output, (struct output_file){name, contents, file}, layout->errors);
    }
}

static void load_site_folder(struct layout *layout, struct plotter *plotter)
{
    strings names;
    contents_list(layout->arena, layout->book, &names, layout->errors);
    for (size_t i = 0; i < names.len; i++)
        load_file(layout, names.items[i], plotter);
    navigation_arrange(layout);
}

static void audit_chapters(struct layout *layout)
{
    layout->audit = audit_new(layout->arena, layout->book, (struct audit_options){0});
    audit_book(layout->audit, NULL);
    for (size_t i = 0; i < layout->chapters.len; i++) {
        const struct chapter *chapter = layout->chapters.items[i];
        if (audit_chapter(layout->audit, chapter->file, chapter, NULL)->standing ==
                STANDING_FAILED &&
            chapter->verified)
            warn_at(layout->errors, AT_LINE(chapter->file, chapter->verified_line),
                    "this chapter fails its audit, and its page says so" HINT
                    "run `benchbook audit` to see why");
    }
}

static bool draw_charts(struct layout *layout, struct plotter *plotter)
{
    size_t failures = layout->errors->failures;
    for (size_t i = 0; i < layout->chapters.len; i++)
        chapter_page_queue_charts(layout, i, plotter);

    struct stage *scratch = stage_open_temporary(layout->arena, layout->errors);
    if (!scratch)
        return false;
    bool drawn = plotter_run(plotter, stage_path(scratch), layout->errors);
    stage_close(scratch);
    return drawn && layout->errors->failures == failures;
}

bool site_render(const struct book *book, struct output *output, struct site_summary *summary,
                 struct errors *errors)
{
    struct layout layout = {.arena = output->arena,
                            .book = book,
                            .templates = templates_new(output->arena, book->root),
                            .output = output,
                            .errors = errors};
    struct plotter *plotter = plotter_new(layout.arena);
    load_site_folder(&layout, plotter);
    references_fill(&layout);
    layout.syntaxes = syntaxes_load(layout.arena, layout.templates, errors);
    audit_chapters(&layout);
    *summary = (struct site_summary){.chapters = layout.chapters.len, .runs = book->runs.len};
    bool has_charts = draw_charts(&layout, plotter);
    summary->charts = plotter_count(plotter);
    for (size_t i = 0; has_charts && i < layout.chapters.len; i++) {
        summary->numbers += layout.chapters.items[i]->numbers.len;
        chapter_page_write(&layout, i);
    }
    navigation_write_contents(&layout);
    run_pages_write(&layout);
    assets_write(&layout);
    search_index_write(&layout);
    syndication_write(&layout);
    link_check(&layout);
    return !errors->failures;
}

bool site_build(const struct book *book, const char *folder, struct site_summary *summary,
                struct errors *errors)
{
    struct arena arena = {0};
    struct output output = {.arena = &arena};
    publish_check_folder(book->root, folder, errors);
    bool built = site_render(book, &output, summary, errors) && publish(&output, folder, errors);
    arena_release(&arena);
    return built;
}
