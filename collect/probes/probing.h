/* What a probe is given, and its helpers. */
#ifndef COLLECT_PROBES_PROBING_H
#define COLLECT_PROBES_PROBING_H

#include "collect/probes/probe.h"

struct probing {
    struct arena *arena;
    const struct probe_target *target;
    key_set keys;
};

/* The trimmed text of a file under the root, such as "proc/meminfo"; NULL if it cannot be read. */
const char *probing_read(struct probing *probing, const char *path);
bool probing_exists(struct probing *probing, const char *path);

/* Whether the root is the running machine's, which the kernel and processor may be asked about. */
bool probing_is_live(const struct probing *probing);

/* The value of each `name : value` line of `text`, which may be NULL; or only the first, or NULL.
 */
strings probing_fields(struct arena *arena, const char *text, const char *name);
const char *probing_field(struct arena *arena, const char *text, const char *name);

/* A NULL or empty value sets nothing. A fact splits series, so it must not drift between boots. */
void probing_set(struct probing *probing, const char *name, const char *value);

void probe_system(struct probing *probing);
void probe_cpu(struct probing *probing);
void probe_memory(struct probing *probing);
void probe_hypervisor(struct probing *probing);
void probe_container(struct probing *probing);

#endif
