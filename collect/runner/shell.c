#include "collect/runner/shell.h"

#include "base/decode.h"
#include "collect/runner/wrap.h"

enum {
    LONGEST_MARKER = 4096,
    LONGEST_LAST_WORDS = 200,
};

/* What a wait is for: a marker, or else a line that matches `ready`, or else the child's end. */
struct awaited {
    struct child *child;
    double deadline, timeout;
    const char *doing; /* for messages: "while booting" */
    int number;
    const char *word;
    const struct plan_pattern *ready;

    /* Set when it is seen. */
    struct log_line line;
    int status;
};

bool shell_fail(struct shell *shell, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (!shell->fault)
        shell->fault = arena_vprintf(shell->arena, format, args);
    va_end(args);
    return false;
}

static const char *decoded(struct arena *arena, const struct log *log, size_t start, size_t end)
{
    struct bytes raw = {arena_strndup(arena, log->text.data + start, end - start), end - start};
    return decode_text(arena, raw).data;
}

const char *shell_text(const struct shell *shell, size_t start, size_t end)
{
    return decoded(shell->arena, &shell->log, start, end > start ? end : start);
}

const char *shell_last_words(const struct shell *shell, size_t start, size_t end)
{
    strings lines = str_split(
        shell->arena,
        shell_text(shell, end > start + LONGEST_MARKER ? end - LONGEST_MARKER : start, end), '\n');
    for (size_t i = lines.len; i-- > 0;) {
        const char *line =
            str_trim(shell->arena, lines.items[i], strnlen(lines.items[i], LONGEST_LAST_WORDS));
        if (*line && !strstr(line, MARKER_START))
            return line;
    }
    return "";
}

/* A guest that has said nothing since its prompt leaves that on the line, so markers start with a
 * newline of their own. */
static bool is_awaited(struct shell *shell, struct awaited *awaited, const char *line)
{
    if (awaited->ready)
        return regex_find(awaited->ready->regex, line, strlen(line), 0) == REGEX_MATCH;
    const char *rest = awaited->word ? str_after(line, MARKER_START) : NULL;
    rest =
        rest ? str_after(rest, arena_printf(shell->arena, "%d %s ", awaited->number, awaited->word))
             : NULL;
    int64_t status;
    if (!rest || !str_to_int(rest, &status))
        return false;
    awaited->status = (int)status;
    return true;
}

/* Whether the wait is over, for good or ill. A guest that has panicked may never end by itself. */
static bool examine_line(struct shell *shell, struct awaited *awaited, bool *found)
{
    const struct log_line *at = &awaited->line;
    bool may_matter =
        shell->guests || awaited->ready ||
        memchr(shell->log.text.data + at->start, MARKER_START[0], at->end - at->start);
    if (!may_matter || at->end - at->start > LONGEST_MARKER)
        return false;
    struct arena scratch = {0};
    const char *text = decoded(&scratch, &shell->log, at->start, at->end);
    const char *line = str_trim(&scratch, text, strlen(text));
    bool over = *found = is_awaited(shell, awaited, line);
    for (size_t i = 0; shell->guests && shell->drop_if && i < shell->drop_if->len && !over; i++)
        if (regex_find(shell->drop_if->items[i].regex, line, strlen(line), 0) == REGEX_MATCH)
            over = !shell_fail(shell, "its output matches `%s`", shell->drop_if->items[i].text);
    arena_release(&scratch);
    return over;
}

static bool await(struct shell *shell, struct awaited *awaited)
{
    bool wants_line = awaited->word || awaited->ready, found = false;
    size_t start = awaited->child->scanned;
    enum child_event event;
    while ((event = child_next(awaited->child, awaited->deadline,
                               wants_line || shell->guests ? &awaited->line : NULL)) == CHILD_LINE)
        if (examine_line(shell, awaited, &found))
            return found;
    if (event == CHILD_ENDED && !wants_line)
        return true;
    shell->interrupted |= event == CHILD_INTERRUPTED;
    if (event == CHILD_INTERRUPTED)
        return shell_fail(shell, "interrupted");
    if (event == CHILD_TIMED_OUT)
        return shell_fail(shell, "timed out after %g s%s", awaited->timeout, awaited->doing);
    const char *words = shell_last_words(shell, start, shell->log.text.len);
    return shell_fail(shell, "ended with exit status %d%s%s%s", awaited->child->report.status,
                      awaited->doing, *words ? ": " : "", words);
}

static struct awaited awaiting(struct child *child, double timeout, const char *doing)
{
    return (struct awaited){
        .child = child, .deadline = spawner_clock() + timeout, .timeout = timeout, .doing = doing};
}

static bool await_marker(struct shell *shell, struct awaited *awaited, int number, const char *word)
{
    awaited->number = number;
    awaited->word = word;
    return await(shell, awaited);
}

static bool start_child(struct shell *shell, struct child *child, const char *text,
                        enum child_mode mode)
{
    return child_start(child, shell->spawner, &shell->log, text, mode) ||
           shell_fail(shell, "cannot be started: %s", strerror(child->report.error));
}

/* Types the text and has it run; the guest then prints the marker `gone`. A line is sent only when
 * the one before is answered, since a serial port has little room. */
static bool type_text(struct shell *shell, struct awaited *awaited, const char *text, int number,
                      bool keeps_input, double *answered)
{
    strings lines = wrap_for_typing(shell->arena, text);
    for (size_t i = 0; i < lines.len; i++) {
        int receipt = ++shell->markers;
        child_type(&shell->console, arena_printf(shell->arena, "%s; %s\n", lines.items[i],
                                                 wrap_marker(shell->arena, receipt, "typed")));
        if (!await_marker(shell, awaited, receipt, "typed"))
            return false;
        if (!i)
            *answered = awaited->line.arrived;
    }
    child_type(&shell->console, arena_printf(shell->arena, "echo; (eval \"$benchbook\")%s; %s\n",
                                             keeps_input ? "" : " </dev/null",
                                             wrap_marker(shell->arena, number, "gone")));
    return true;
}

/* Where the newline that a marker starts with begins. */
static size_t before_marker(const struct shell *shell, const struct log_line *line, size_t least)
{
    size_t end = line->start > least ? line->start - 1 : least;
    while (shell->guests && end > least && shell->log.text.data[end - 1] == '\r')
        end--;
    return end;
}

static bool follow_markers(struct shell *shell, const struct script *script,
                           struct awaited *awaited, int number, struct script_result *out)
{
    if (!await_marker(shell, awaited, number, "up"))
        return false;
    if (!out->answered)
        out->answered = awaited->line.arrived;
    size_t prepared_from = awaited->line.end;
    awaited->doing = script->prepare ? " while preparing" : "";
    if (!await_marker(shell, awaited, number, "begin"))
        return false;
    if (script->prepare && awaited->status)
        return shell_fail(shell, "prepare ended with exit status %d: %s", awaited->status,
                          shell_last_words(shell, prepared_from, awaited->line.start));
    out->began = awaited->line.arrived;
    out->output_start = out->output_end = awaited->line.end;
    awaited->doing = "";
    for (const char *word = "end"; word;
         word = script->collect && str_eq(word, "end") ? "collected" : NULL) {
        bool seen = await_marker(shell, awaited, number, word);
        out->output_end =
            seen ? before_marker(shell, &awaited->line, out->output_start) : shell->log.text.len;
        if (!seen)
            return false;
        *(out->ended ? &out->collected : &out->ended) = awaited->line.arrived;
        if (out->status <= 0)
            out->status = awaited->status;

        /* The marker in the middle is no part of the output. */
        if (script->collect && !out->collected) {
            struct buf *text = &shell->log.text;
            size_t gap = awaited->line.end - out->output_end;
            memmove(text->data + out->output_end, text->data + awaited->line.end,
                    text->len - awaited->line.end);
            buf_set_len(text, text->len - gap);
            awaited->child->scanned -= gap;
        }
    }
    return true;
}

static bool run_on_console(struct shell *shell, const struct script *script,
                           struct script_result *out)
{
    int number = ++shell->markers;
    struct awaited awaited =
        awaiting(&shell->console, script->timeout, " before its first command");
    double *answered = shell->wrappers.len ? &(double){0} : &out->answered;
    if (!type_text(shell, &awaited,
                   wrap_in_wrappers(shell, wrap_in_markers(shell->arena, script, number)), number,
                   false, answered))
        return false;
    if (shell->wrappers.len)
        out->issued = spawner_clock();
    return follow_markers(shell, script, &awaited, number, out) &&
           await_marker(shell, &awaited, number, "gone");
}

static bool run_as_child(struct shell *shell, const struct script *script,
                         struct script_result *out)
{
    bool marks = shell->wrappers.len || script->use_markers || script->prepare || script->collect;
    int number = ++shell->markers;
    const char *text = marks
                           ? wrap_in_wrappers(shell, wrap_in_markers(shell->arena, script, number))
                           : arena_printf(shell->arena, "%s%s",
                                          script->exports ? script->exports : "", script->command);
    struct child child;
    if (!start_child(shell, &child, text, script->is_step ? CHILD_STEP : CHILD_WORK))
        return false;
    if (script->cleans_up)
        child_bear_interrupt(&child);
    out->issued = child.report.started;
    struct awaited awaited =
        awaiting(&child, script->timeout, marks ? " before its first command" : "");
    bool ended = !marks || follow_markers(shell, script, &awaited, number, out);
    awaited.word = NULL;
    ended = ended && await(shell, &awaited);
    child_stop(&child);
    if (!script->is_step)
        shell->usage = child.report;
    if (marks)
        return ended &&
               (out->status || !child.report.status ||
                shell_fail(shell, "its wrapper ended with exit status %d", child.report.status));
    out->output_end = shell->log.text.len;
    if (ended) {
        out->began = child.report.started;
        out->ended = child.report.ended;
        out->status = child.report.status;
    }
    return ended &&
           (!child.report.signal || shell_fail(shell, "killed by signal %d", child.report.signal));
}

bool shell_run(struct shell *shell, const struct script *script, struct script_result *out)
{
    size_t start = shell->log.text.len;
    *out = (struct script_result){
        .issued = spawner_clock(), .output_start = start, .output_end = start, .status = -1};
    return shell->guests ? run_on_console(shell, script, out) : run_as_child(shell, script, out);
}

bool shell_enter(struct shell *shell, const struct configuration *configuration)
{
    if (configuration->wrapper != WRAPPER_VM) {
        if (configuration->wrapper)
            VEC_PUSH(shell->arena, &shell->wrappers, configuration);
        return true;
    }
    const char *text = wrap_in_wrappers(shell, configuration->wrapper_text);
    struct awaited awaited = awaiting(&shell->console, configuration->deadline, " while booting");

    /* The number 0 is kept for the end of a guest; only the innermost can be ending. */
    if (shell->guests ? !type_text(shell, &awaited, text, 0, true, &(double){0})
                      : !start_child(shell, &shell->console, text, CHILD_CONSOLE))
        return false;
    shell->launched = shell->guests++ ? spawner_clock() : shell->console.report.started;
    shell->wrappers = (wrapper_list){0};
    awaited.ready = &configuration->ready;
    return await(shell, &awaited);
}

static void restore_wrappers(struct shell *shell, const struct configuration *outer)
{
    if (!outer || outer->wrapper == WRAPPER_VM) {
        shell->wrappers = (wrapper_list){0};
        return;
    }
    restore_wrappers(shell, outer->outer);
    shell_enter(shell, outer);
}

bool shell_leave(struct shell *shell, const struct configuration *configuration)
{
    if (configuration->wrapper == WRAPPER_VM) {
        struct awaited awaited =
            awaiting(&shell->console, configuration->deadline, " while shutting down");
        child_type(&shell->console, arena_printf(shell->arena, "%s\n", configuration->shutdown));
        if (!await_marker(shell, &awaited, 0, shell->guests > 1 ? "gone" : NULL))
            return false;
        if (!--shell->guests) {
            shell->usage = shell->console.report;
            child_stop(&shell->console);
        }
    }
    restore_wrappers(shell, configuration->outer);
    return true;
}

void shell_abandon(struct shell *shell)
{
    if (shell->guests)
        child_stop(&shell->console);
    shell->guests = 0;
    shell->wrappers = (wrapper_list){0};
}

void shell_release(struct shell *shell)
{
    shell_abandon(shell);
    buf_release(&shell->log.text);
}
