/* A loaded run as bytes: its manifest, and each file with its contents and all that was read from
 * them. Records, commits and lineages are left out, since they depend on the rest of the book.
 *
 * Every run that loads passes through here, cache or no cache. So a new field of a run, a file, a
 * batch, a sample or a transcript must be added here too. */
#ifndef STORE_RUN_PACK_H
#define STORE_RUN_PACK_H

#include "base/pack.h"
#include "store/run.h"

void pack_run(struct packer *out, const struct run *run);

/* Never NULL; of no use if `in` has failed. Its texts and samples may be read-only. */
struct run *unpack_run(struct unpacker *in);

#endif
