/* The figures behind a worded claim, of which true and false say little. */
#ifndef AUDIT_REPLICATION_GROUNDS_H
#define AUDIT_REPLICATION_GROUNDS_H

#include "analyze/syntax.h"
#include "audit/replication.h"

/* `before` and `after` are one expression with its series selected; `before` may be NULL. */
void grounds_find(struct arena *arena, const struct scope *scope, const struct parsed *before,
                  const struct parsed *after, struct trial *trial);

#endif
