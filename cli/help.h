/* --help, from the table of commands. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"

void help_overview(struct arena *arena, struct buf *out);
void help_command(struct arena *arena, const struct command *command, struct buf *out);

#endif
