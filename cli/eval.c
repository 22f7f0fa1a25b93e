#include "cli/shared.h"

static enum status run_eval(struct invocation *invocation)
{
    struct number number;
    const char *lang;
    const struct book *book = load_book(invocation);
    if (!book || !arguments_evaluate(invocation, book, &number, &lang))
        return STATUS_FAILED;
    source_list sources = value_sources(invocation->arena, &number.value);
    for (size_t i = 0; i < sources.len; i++)
        if (!sources.items[i]->source->commit)
            warn_at(invocation->errors, IN_FILE(sources.items[i]->source->file),
                    "this file is uncommitted" HINT
                    "commit its run to put a commit behind the number");
    if (option_value(invocation, "json"))
        number_write_json(invocation->arena,
                          &(struct json_writer){.out = invocation->out, .line_depth = 2}, &number);
    else
        buf_printf(invocation->out, "%s\n", number.pinned ? number.pinned : number.text);
    return STATUS_DONE;
}

const struct command eval_command = {
    .name = "eval",
    .usage = "EXPR [--json] [--chapter FILE]",
    .summary = "print the value of an expression",
    .details = "With `EXPR -> TEXT` it exits 1 unless the text is true of the data.",
    .options = expression_options,
    .example = "benchbook eval 'median(experiment=accel config=kvm) in ms'\n"
               "benchbook eval 'ratio(config=tcg, config=kvm) -> 7.2×'",
    .least_arguments = 1,
    .most_arguments = SIZE_MAX,
    .run = run_eval,
};
