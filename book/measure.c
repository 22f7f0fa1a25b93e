#include "book/measure.h"

#include "base/date.h"
#include "base/path.h"
#include "base/utf8.h"
#include "book/catalog.h"
#include "collect/readers/journal.h"
#include "collect/record.h"
#include "store/store.h"

/* Everything in the repository but what measuring and publishing change. */
#define SOURCE_PATHS "--", ":/", (":!:" RUN_STORE), ":!:site", ":!:_site", ":!:.benchbook"

static void note_source(struct arena *arena, const char *root, struct run *run)
{
    const char *commit = git_ask(arena, root, WORDS("rev-list", "-1", "HEAD", SOURCE_PATHS));
    const char *changes = git_ask(arena, root,
                                  WORDS("--no-optional-locks", "status", "--porcelain",
                                        "--untracked-files=normal", SOURCE_PATHS));

    /* A shallow clone would name its oldest commit, whichever really made the change. */
    if (commit &&
        !git_ask(arena, root,
                 WORDS("rev-parse", "--verify", "--quiet", arena_printf(arena, "%s^", commit))) &&
        str_eq(git_ask(arena, root, WORDS("rev-parse", "--is-shallow-repository")), "true"))
        commit = git_ask(arena, root, WORDS("rev-parse", "HEAD"));
    keys_set(arena, &run->keys, "source_commit", commit, ORIGIN_PROBED);
    /* A tree that git cannot vouch for is not known to be clean. */
    run->source_dirty = changes ? *changes != '\0' : commit != NULL;
}

/* If the journal cannot be read, its files are still worth keeping. */
static void add_files(struct arena *arena, struct run *run, const struct runner_result *result,
                      struct errors *errors)
{
    struct map taken = {0};
    store_add_file(arena, run, &taken, "plan.yaml", result->plan);
    struct run_file *journal = store_add_file(arena, run, &taken, "journal.jsonl", result->journal);
    struct input input;
    struct reading reading;
    if (input_open(arena, journal->path, result->journal, &input, errors)) {
        input.companion = result->output;
        if (reader_read(&journal_reader,
                        &(struct read_job){arena, &input, &(struct read_options){0},
                                           journal_reader.version, errors},
                        &reading)) {
            journal->reader = journal_reader.name;
            journal->reader_version = journal_reader.version;
            journal->companion = "output.log";
            journal->digest = reading_digest(arena, &reading);
            journal->batches = reading.batches;
        }
    }
    store_add_file(arena, run, &taken, "output.log", result->output);
}

/* A label of the user's would pool what a plan's label of that name tells apart. */
static bool check_declared(const struct plan *plan, const key_set *declared, struct errors *errors)
{
    for (size_t i = 0; i < declared->len; i++) {
        const char *name = declared->items[i].name;
        bool taken = str_in(name, WORDS("benchmark", "metric", "command")) ||
                     (str_eq(name, "config") && plan->configurations.items[0].name);
        for (size_t j = 0; j < plan->configurations.len; j++)
            taken |= keys_get(&plan->configurations.items[j].keys, name) != NULL;
        for (size_t j = 0; j < plan->benchmarks.len; j++)
            taken |= keys_get(&plan->benchmarks.items[j].labels, name) != NULL;
        if (taken)
            return fail_at(errors, NOWHERE,
                           "the run sets %s itself, for each command" HINT
                           "leave it out, or give it another name",
                           name);
    }
    return true;
}

/* As labels of the plan, the user's cannot pool what a key of the same name in the output parts. */
static const struct plan *with_labels(struct arena *arena, const struct plan *plan,
                                      const key_set *declared)
{
    struct plan *copy = arena_copy(arena, plan, 1, sizeof *plan);
    copy->labels = keys_copy(arena, &plan->labels);
    for (size_t i = 0; i < declared->len; i++)
        if (declared->items[i].class == KEY_LABEL)
            keys_put(arena, &copy->labels, declared->items[i]);
    return copy;
}

static void complete_redactor(const struct book *book, const struct plan *plan,
                              struct redactor *redactor)
{
    const char *home = getenv("HOME");
    redactor->root = book->root;
    redactor->home = home && *home == '/' ? path_absolute(book->arena, home) : NULL;
    for (size_t i = 0; i < book->config.redact.len; i++)
        VEC_PUSH(book->arena, &redactor->patterns, book->config.redact.items[i]);
    for (size_t i = 0; i < plan->redact.len; i++)
        VEC_PUSH(book->arena, &redactor->patterns, plan->redact.items[i]);
}

bool measure_plan(const struct book *book, struct runner_job *job, struct measurement *measurement,
                  struct errors *errors)
{
    struct arena *arena = book->arena;
    size_t failures = errors->failures;
    if (!check_declared(job->plan, &measurement->declared, errors))
        return false;
    struct run *run = ARENA_NEW(arena, struct run);
    *run = (struct run){.evidence = EVIDENCE_MEASURED,
                        .keys = keys_copy(arena, &measurement->declared)};
    keys_set(arena, &run->keys, "date", date_now(arena), ORIGIN_PROBED);
    if (!keys_get(&run->keys, "session"))
        keys_set(arena, &run->keys, "session", measurement->default_session, ORIGIN_DECLARED);
    note_source(arena, book->root, run);

    job->plan = with_labels(arena, job->plan, &measurement->declared);
    complete_redactor(book, job->plan, &job->redactor);
    for (size_t i = 0; i < run->keys.len; i++)
        if (keys_get(&measurement->declared, run->keys.items[i].name))
            run->keys.items[i].value = redact_text(arena, &job->redactor, run->keys.items[i].value);
    struct runner_result result;
    runner_run(arena, job, &result, errors);
    if (!result.attempts)
        return false;

    add_files(arena, run, &result, errors);
    if (!store_lock(arena, book->root, errors) ||
        !store_write(arena, book->root, run, NULL, errors))
        return false;
    measurement->run = run;
    const char *message =
        arena_printf(arena, "Measure %s\n\nRun: %s",
                     utf8_printable(arena, keys_get(&run->keys, "experiment")), run->id);
    struct errors committing = {0};
    if (measurement->commit &&
        !store_commit(arena, book->root, &(run_list){&run, 1, 1}, message, &measurement->commit_id,
                      &committing) &&
        committing.list.len)
        VEC_LAST(&committing.list).hint = arena_printf(
            &committing.arena, "the run is stored: mend that, then `git add -f %s` and commit it",
            run->folder);
    errors_move(errors, &committing);
    return errors->failures == failures;
}
