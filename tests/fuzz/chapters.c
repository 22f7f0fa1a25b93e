/* A chapter of the small book: loaded, audited, and written as HTML, Markdown, JSON and CSV. */
#include <math.h>

#include "audit/audit.h"
#include "base/stage.h"
#include "render/blocks/block.h"
#include "render/chapter_page.h"
#include "render/link_check.h"
#include "render/navigation.h"
#include "render/references.h"
#include "render/search_index.h"
#include "render/syntax.h"
#include "tests/fuzz/book.h"

#define CHAPTER "site/page.md"

/* The theme is the same for every input, and reading it again would take most of the time. */
static void use_theme(struct layout *layout)
{
    static struct arena arena;
    static struct templates *templates;
    static struct map syntaxes;
    if (!templates) {
        templates = templates_new(&arena, NULL);
        syntaxes = syntaxes_load(&arena, templates, layout->errors);
    }
    layout->templates = templates;
    layout->syntaxes = syntaxes;
}

static bool draw_charts(struct layout *layout)
{
    struct plotter *plotter = plotter_new(layout->arena);
    chapter_page_queue_charts(layout, 0, plotter);
    if (!plotter_count(plotter))
        return !layout->errors->failures;
    struct stage *stage = stage_open_temporary(layout->arena, layout->errors);
    PROMISE(stage && plotter_run(plotter, stage_path(stage), layout->errors), NULL);
    stage_close(stage);
    return !layout->errors->failures;
}

/* What site_render does for one chapter. */
static void render(struct trial *trial, struct chapter *chapter, struct audit *audit)
{
    struct arena *arena = trial->arena;
    struct output output = {.arena = arena};
    struct layout layout = {.arena = arena,
                            .book = chapter->book,
                            .output = &output,
                            .errors = trial->errors,
                            .audit = audit};
    use_theme(&layout);
    struct synopsis *synopsis = synopsis_new(arena, CHAPTER, chapter);
    VEC_PUSH(arena, &layout.synopses, synopsis);
    map_put(arena, &layout.synopsis_by_name, synopsis->name, synopsis);
    VEC_PUSH(arena, &layout.chapters, chapter);
    navigation_arrange(&layout);
    references_fill(&layout);
    if (!draw_charts(&layout))
        return;
    chapter_page_write(&layout, 0);
    search_index_write(&layout);
    link_check(&layout);
    book_check_output(trial, &output);
}

static void run(struct trial *trial)
{
    const struct book *book = small_book();
    scratch_write(SMALL_BOOK "/" CHAPTER, trial->first);
    struct chapter *chapter = chapter_load(trial->arena, book, CHAPTER, block_types, trial->errors);
    bool is_whole = SETTLED(trial, chapter && !chapter->has_errors);
    struct audit *audit = audit_new(trial->arena, book, (struct audit_options){.advises = true});
    audit_chapter(audit, CHAPTER, chapter, NULL);
    if (!is_whole)
        return;
    for (size_t i = 0; i < chapter->numbers.len; i++) {
        const struct number *number = chapter->numbers.items[i];
        PROMISE(number->value.kind != VALUE_NUMBER || isfinite(number->value.number), number->expr);
    }
    render(trial, chapter, audit);
}

const struct fuzz_target chapters_target = {"chapters", run};
