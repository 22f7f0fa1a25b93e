/* The stages of a comparison, in the order in which compare_run takes them. */
#ifndef ANALYZE_COMPARING_H
#define ANALYZE_COMPARING_H

#include "analyze/compare.h"
#include "analyze/match.h"
#include "analyze/ranks.h"

struct comparing {
    struct arena *arena;
    const struct scope *scope;
    const struct compare_request *request;
    struct place at;
    struct errors *errors;
    struct comparison *out;
    match_list *sides; /* the series of each of out->sides, with that side's batches only */
    struct ranks_cache cache;
    batch_list lost; /* retracted batches that the selector admits */
};

bool compare_find_sides(struct comparing *job);

/* Makes the rows, and has each measured. */
bool compare_match_rows(struct comparing *job);

/* Fills in a row's figures from its selections. Returns why it cannot, or NULL. The verdict is
 * what the row would get if its p were significant, until compare_judge has seen all rows. */
const char *compare_measure(struct comparing *job, struct compare_row *row);
void compare_judge(struct comparing *job);

void compare_find_drift(struct comparing *job);
void compare_find_differences(struct comparing *job);

/* A series' identity and labels, without the key that is compared across. */
key_set compare_row_keys(const struct comparing *job, const struct series *series);

/* From one session: its newest, or `session` unless that is NULL; all if the selector says so. */
const struct selection *compare_select(const struct comparing *job, const struct match *match,
                                       const char *session);

/* Fills in the keys. */
void compare_leave_out(struct comparing *job, struct compare_unmatched entry);

#endif
