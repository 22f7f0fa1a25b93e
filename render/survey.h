/* What the output folder holds now, under each name of its ledger. A file is read and hashed only
 * if its stamp (base/stamp.h) is not the one that the book's cache has from the last build. */
#ifndef RENDER_SURVEY_H
#define RENDER_SURVEY_H

#include "render/ledger.h"
#include "render/output.h"

struct folder_survey;

struct folder_survey *survey_take(struct arena *arena, const char *book_root, const char *folder,
                                  const struct ledger *ledger);

/* NULL unless the ledger lists it, and it is a regular file that is reached through no link. */
const char *survey_hash(const struct folder_survey *survey, const char *name);

/* As file_map, for a file at the top of the folder. False unless it still has this hash. */
bool survey_map(const struct folder_survey *survey, struct arena *arena, const char *name,
                const char *hash, struct bytes *out);

/* Once the folder holds the output, all of which was written before `clock` and moved after it. */
void survey_save(const struct folder_survey *survey, const struct output *output, uint64_t clock);

#endif
