#include "render/plotter.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/utf8.h"
#include "render/template.h"

#define SCRIPT_FILE "charts.gp"

struct plotter {
    struct arena *arena;
    struct templates *templates;
    strings scripts;
    VEC(struct plot *) plots;
    struct place expected;
};

struct plotter *plotter_new(struct arena *arena)
{
    struct plotter *plotter = ARENA_NEW(arena, struct plotter);
    plotter->arena = arena;
    plotter->templates = templates_new(arena, NULL);
    return plotter;
}

static void escape_gnuplot(struct buf *out, const char *text)
{
    for (; *text; text++) {
        bool is_harmless = is_alnum(*text) || is_one_of(*text, "+-.@");
        assert(is_harmless);
        if (is_harmless)
            buf_putc(out, *text);
    }
}

static const char *output_name(struct arena *arena, size_t index)
{
    return arena_printf(arena, "%zu.svg", index);
}

const struct plot *plotter_add(struct plotter *plotter, const char *script, const struct node *data,
                               struct place at, struct errors *errors)
{
    struct arena *arena = plotter->arena;
    struct node *filled = node_new(arena, NODE_MAP);
    for (size_t i = 0; i < data->children.len; i++)
        VEC_PUSH(arena, &filled->children, data->children.items[i]);
    node_add_text(arena, filled, "output", output_name(arena, plotter->plots.len));

    struct buf text = BUF_INIT;
    template_render(plotter->templates, "gnuplot/frame.gp", filled, escape_gnuplot, &text, errors);
    template_render(plotter->templates, arena_printf(arena, "gnuplot/%s.gp", script), filled,
                    escape_gnuplot, &text, errors);
    VEC_PUSH(arena, &plotter->scripts, buf_finish(&text, arena));

    struct plot *plot = ARENA_NEW(arena, struct plot);
    plot->at = AT_LINE(arena_strdup(arena, at.file), at.line);
    VEC_PUSH(arena, &plotter->plots, plot);
    return plot;
}

void plotter_expect(struct plotter *plotter, struct place at)
{
    if (!plotter->expected.file)
        plotter->expected = at;
}

/* In a file, because gnuplot stops at a file's first error but carries on after one in its input.
 */
static bool write_script(const struct plotter *plotter, const char *scratch, struct errors *errors)
{
    const char *path = path_join(plotter->arena, scratch, SCRIPT_FILE);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    bool ok = fd >= 0;
    for (size_t i = 0; ok && i < plotter->scripts.len; i++)
        ok = file_write_fd(fd, plotter->scripts.items[i], strlen(plotter->scripts.items[i]));
    if (fd >= 0 && close(fd) != 0)
        ok = false;
    return ok || fail_at(errors, IN_FILE(path),
                         "cannot write the script for gnuplot: %s" HINT
                         "check the folder's permissions and the free space",
                         strerror(errno));
}

static const char *read_output(const struct plotter *plotter, const char *scratch, size_t index)
{
    struct bytes svg;
    const char *path = path_join(plotter->arena, scratch, output_name(plotter->arena, index));
    return file_read(plotter->arena, path, &svg, NULL) && strstr(svg.data, "<g ") &&
                   strstr(svg.data, "</svg>")
               ? svg.data
               : NULL;
}

/* Its last words, which follow an echo of the line at fault. */
static const char *complaint_of(struct arena *arena, const struct process_result *result)
{
    const char *text = str_trim(arena, result->err.data, result->err.len);
    const char *last_line = strrchr(text, '\n');
    if (*text)
        return utf8_printable(arena, str_skip_space(last_line ? last_line : text));
    return result->status ? arena_printf(arena, "it ended with status %d", result->status)
                          : "it wrote no picture";
}

static bool fail_to_draw(struct arena *arena, struct place at, const struct process_result *result,
                         struct errors *errors)
{
    if (result->start_error)
        return fail_at(errors, at,
                       "charts are drawn by gnuplot, which %s" HINT
                       "install it (on Debian and Ubuntu: apt install gnuplot-nox) and have it on "
                       "PATH, or remove the {chart} blocks",
                       result->start_error == ENOENT ? "was not found"
                                                     : arena_printf(arena, "cannot be started: %s",
                                                                    strerror(result->start_error)));
    return fail_at(errors, at,
                   "gnuplot failed to draw this chart: %s" HINT
                   "check that `gnuplot --version` works and says 5.2 or later",
                   complaint_of(arena, result));
}

static bool check_installed(const struct plotter *plotter, struct errors *errors)
{
    struct process gnuplot = {.argv = WORDS("gnuplot", "--version")};
    struct process_result result;
    process_run(plotter->arena, &gnuplot, &result);
    return !result.start_error || fail_to_draw(plotter->arena, plotter->expected, &result, errors);
}

bool plotter_run(struct plotter *plotter, const char *scratch, struct errors *errors)
{
    if (!plotter->plots.len)
        return !plotter->expected.file || check_installed(plotter, errors);
    if (!write_script(plotter, scratch, errors))
        return false;
    /* -d keeps it from reading gnuplotrc and ~/.gnuplot. */
    struct process gnuplot = {
        .argv = WORDS("gnuplot", "-d", SCRIPT_FILE),
        .folder = scratch,
        .env = WORDS("LC_ALL=C", "GNUPLOT_LIB=", "GNUTERM=unknown"),
    };
    struct process_result result;
    bool ok = process_run(plotter->arena, &gnuplot, &result);
    for (size_t i = 0; i < plotter->plots.len; i++) {
        struct plot *plot = plotter->plots.items[i];
        plot->svg = read_output(plotter, scratch, i);
        if (!plot->svg)
            return fail_to_draw(plotter->arena, plot->at, &result, errors);
    }
    return ok || fail_to_draw(plotter->arena, VEC_LAST(&plotter->plots)->at, &result, errors);
}

const char *plotter_version(struct arena *arena)
{
    struct process_result result;
    return process_run(arena, &(struct process){.argv = WORDS("gnuplot", "--version")}, &result)
               ? str_trim(arena, result.out.data, result.out.len)
               : "no gnuplot";
}

size_t plotter_count(const struct plotter *plotter)
{
    return plotter->plots.len;
}
