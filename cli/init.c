#include "book/scaffold.h"
#include "cli/command.h"

static enum status run_init(struct invocation *invocation)
{
    const char *folder = invocation->arguments.len ? invocation->arguments.items[0] : ".";
    if (!scaffold_book(invocation->arena, folder, invocation->errors))
        return STATUS_FAILED;
    note_at(invocation->errors, NOWHERE,
            "made and committed a book in %s" HINT
            "add results there with `benchbook collect FILE --experiment NAME`",
            str_eq(folder, ".") ? "this folder" : folder);
    return STATUS_DONE;
}

const struct command init_command = {
    .name = "init",
    .usage = "[DIR]",
    .summary = "make and commit a new book",
    .details = "It makes a git repository too, unless DIR is inside one.",
    .example = "benchbook init report",
    .most_arguments = 1,
    .run = run_init,
};
