#include "base/date.h"
#include "base/hash.h"
#include "base/suggest.h"
#include "book/import/import.h"
#include "cli/declare.h"
#include "cli/shared.h"
#include "collect/probes/probe.h"

static bool read_format_options(struct invocation *invocation, struct import_request *request)
{
    request->options = (struct read_options){
        .unit = option_value(invocation, "unit"),
        .value = option_value(invocation, "value"),
        .columns_are = option_value(invocation, "columns-are"),
        .decimal = option_value(invocation, "decimal"),
        .keys = option_values(invocation, "key"),
    };
    if (request->options.decimal && !str_in(request->options.decimal, WORDS("point", "comma")))
        usage_error(invocation, "--decimal takes point or comma");
    const char *format = option_value(invocation, "format");
    request->reader = format ? reader_find(format) : NULL;
    if (format && !request->reader) {
        strings names = reader_names(invocation->arena);
        usage_error(invocation, "unknown format `%s`" HINT "%s", format,
                    suggest(invocation->arena, format, &names, "formats"));
    }
    return !invocation->errors->failures;
}

static bool read_request(struct invocation *invocation, struct import_request *request)
{
    *request = (struct import_request){.paths = invocation->arguments,
                                       .commit = !option_value(invocation, "no-commit")};
    if (!option_value(invocation, "experiment"))
        usage_error(invocation,
                    "collect needs --experiment NAME" HINT "name what these results are part of");
    if (option_value(invocation, "here")) {
        request->machine =
            probe_machine(invocation->arena, &(struct probe_target){.root = "/", .folder = "."});
        request->machine_flag = "--here";
        request->default_date = date_now(invocation->arena);
    }
    return declare_keys(invocation, &request->declared) &&
           declare_default_session(invocation, &request->default_session) &&
           read_format_options(invocation, request);
}

static void report_file(struct import *import, const struct import_file *file)
{
    struct arena *arena = import->arena;
    struct place at = IN_FILE(file->input.name);
    if (file->outcome == IMPORT_PRESENT) {
        note_at(import->errors, at, "skipped: already stored in run %s",
                hash_short(arena, file->earlier->id));
        return;
    }
    size_t counts[SAMPLE_DROPPED + 1] = {0};
    for (size_t i = 0; i < file->reading.batches.len; i++)
        for (size_t j = 0; j < file->reading.batches.items[i]->samples.len; j++)
            counts[file->reading.batches.items[i]->samples.items[j].status]++;
    const char *others = counts[SAMPLE_DROPPED] || counts[SAMPLE_WARMUP]
                             ? arena_printf(arena, ", besides %zu dropped and %zu warm-up",
                                            counts[SAMPLE_DROPPED], counts[SAMPLE_WARMUP])
                             : "";
    note_at(import->errors, at, "%s: %s in %s%s", file->reader->name,
            str_count(arena, counts[SAMPLE_OK], "sample"),
            str_count(arena, file->reading.batches.len, "series"), others);
    for (size_t i = 0; i < file->reading.notes.len; i++)
        note_at(import->errors, at, "%s", file->reading.notes.items[i]);
    if (file->outcome == IMPORT_GROWN)
        note_at(import->errors, at,
                "it has grown since run %s, and replaces that copy in the statistics",
                hash_short(arena, file->earlier->id));
}

static enum status run_collect(struct invocation *invocation)
{
    struct import_request request;
    if (!read_request(invocation, &request))
        return STATUS_USAGE;
    struct errors *errors = invocation->errors;
    struct import import = {.arena = invocation->arena,
                            .book = book_open(invocation->arena, errors),
                            .request = &request,
                            .errors = errors};
    if (errors->failures ||
        !import_resolve_commit(&import, option_value(invocation, "source-commit"),
                               &request.declared) ||
        !import_find(&import) || !import_read(&import))
        return STATUS_FAILED;

    struct errors outcome = {0};
    import.errors = &outcome;
    bool stored = import_store(&import);
    import.errors = errors;
    for (size_t i = 0; i < import.files.len && (stored || import.runs.len); i++)
        report_file(&import, import.files.items[i]);
    errors_move(errors, &outcome);
    for (size_t i = 0; i < import.runs.len; i++)
        buf_printf(invocation->out, "%s\n", import.runs.items[i]->id);
    if (import.commit)
        note_at(errors, NOWHERE, "committed as %s", hash_short(invocation->arena, import.commit));
    else if (import.runs.len)
        note_at(errors, NOWHERE, "stored in %s, uncommitted", import.runs.items[0]->folder);
    return stored ? STATUS_DONE : STATUS_FAILED;
}

static const struct command_option options[] = {
    {.name = "experiment", .value = "NAME", .help = "what these results are part of (required)"},
    {.name = "label",
     .value = "K=V",
     .help = "a key of your own for every sample",
     .repeats = true},
    {.name = "here", .help = "they were measured on this machine, today: record its facts"},
    {.name = "fact",
     .value = "K=V",
     .help = "a fact about where they were measured",
     .repeats = true},
    {.name = "session",
     .value = "S",
     .help = "the measurement session (default: $BENCHBOOK_SESSION, or the date)"},
    {.name = "date", .value = "D", .help = "when they were measured, as 2026-09-11"},
    {.name = "source-commit", .value = "REV", .help = "the commit of the code under test"},
    {.name = "format",
     .value = "F",
     .help = "the files' format (default: detected from their content)"},
    {.name = "unit", .value = "U", .help = "the unit of values that state none"},
    {.name = "value", .value = "COLUMN", .help = "the column that holds the samples"},
    {.name = "key",
     .value = "COLUMN",
     .help = "a column that is a key, although it holds numbers",
     .repeats = true},
    {.name = "columns-are",
     .value = "KEY",
     .help = "the headers of numeric columns are values of this key"},
    {.name = "decimal", .value = "MARK", .help = "point or comma, where 1,234 could be either"},
    {.name = "no-commit", .help = "store the run and leave it uncommitted"},
    {0},
};

const struct command collect_command = {
    .name = "collect",
    .usage = "PATH... --experiment NAME [OPTION...]",
    .summary = "store result files as a run, and commit it",
    .details = "A PATH is a file, a folder, or - for standard input. It prints the run's id.",
    .options = options,
    .example = "hyperfine --export-json gzip.json 'gzip -1 < big' 'gzip -9 < big'\n"
               "benchbook collect gzip.json --experiment gzip --here",
    .least_arguments = 1,
    .most_arguments = SIZE_MAX,
    .run = run_collect,
};
