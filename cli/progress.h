/* One line of progress on standard error, if that is a terminal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "collect/runner/runner.h"

struct progress_line {
    bool is_shown;
    double shown_at;
};

/* `line` is a struct progress_line, which starts as zeros. */
void progress_show(const struct progress *progress, void *line);
void progress_clear(struct progress_line *line);

#endif
