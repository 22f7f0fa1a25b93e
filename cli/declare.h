/* The options by which a user gives keys to a new run. */
#ifndef CLI_DECLARE_H
#define CLI_DECLARE_H

#include "base/keys.h"
#include "cli/command.h"

/* Reads --experiment, --label, --fact, --session and --date. False after a usage error. */
bool declare_keys(struct invocation *invocation, key_set *out);

/* $BENCHBOOK_SESSION, or NULL in `out`. False after a usage error. */
bool declare_default_session(struct invocation *invocation, const char **out);

#endif
