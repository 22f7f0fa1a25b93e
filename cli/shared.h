/* What several commands do alike. */
#ifndef CLI_SHARED_H
#define CLI_SHARED_H

#include "book/book.h"
#include "book/number.h"
#include "cli/command.h"

/* The book with its data; NULL after any error. */
const struct book *load_book(struct invocation *invocation);

/* The first `count` arguments as one selector, so that its terms need no quotes around them. */
bool arguments_selector(struct invocation *invocation, size_t count, struct selector *out);

/* Evaluates the arguments as one expression, pinned or not, as --chapter would if it is given. */
bool arguments_evaluate(struct invocation *invocation, const struct book *book, struct number *out,
                        const char **lang);

/* A warning for each retracted run that run=ID brought into these. */
void warn_of_retracted(struct invocation *invocation, const selection_list *selections);

extern const struct command_option expression_options[];

/* A "keys" object. */
void keys_write_json(struct arena *arena, struct json_writer *json, const char *name,
                     const key_set *keys);

/* The names of a set's keys, in the order in which people read them. */
strings key_names(struct arena *arena, const key_set *keys);

/* "experiment=accel config=kvm": the keys of at most class `last`, as a selector. */
const char *keys_text(struct arena *arena, const key_set *keys, enum key_class last);

/* A batch's figures as a table shows them; a dash for one that it has not. */
struct batch_summary {
    const char *n, *median, *range;
    const char *remarks; /* how many were dropped or disturbed */
};

struct batch_summary batch_summarize(struct arena *arena, const struct batch *batch);

#endif
