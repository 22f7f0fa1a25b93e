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

/* The files that a shell pattern matches under the root, relative to it and sorted. */
strings probing_glob(struct probing *probing, const char *pattern);

/* How many CPUs a list such as "0-3,8" names; 0 if it is NULL or no such list. */
int64_t probing_count_cpus(struct arena *arena, const char *list);

/* "512 MiB", "1.5 GiB". */
const char *probing_size(struct arena *arena, int64_t bytes);

/* These take a file's text, or NULL, and need no target, so saved text is spelt the same way. */
void probe_cpuinfo(struct probing *probing, const char *text);
void probe_meminfo(struct probing *probing, const char *text);
void probe_os_release(struct probing *probing, const char *text);

/* Takes the kernel's name and state of each vulnerability. */
void probe_vulnerabilities(struct probing *probing, const key_set *states);

/* The folders of this process's control group and those above it, innermost first. */
strings probing_cgroup_folders(struct probing *probing, const char *controller);

/* Whether probe_private gives facts of this name. */
bool probing_is_private(const char *name);

/* The probes, for the table in probe.c. */
void probe_cmdline(struct probing *probing);
void probe_mount(struct probing *probing);
void probe_cgroup(struct probing *probing);
void probe_installed(struct probing *probing);
void probe_private(struct probing *probing);
void probe_mitigations(struct probing *probing);
void probe_system(struct probing *probing);
void probe_cpu(struct probing *probing);
void probe_memory(struct probing *probing);
void probe_hypervisor(struct probing *probing);
void probe_container(struct probing *probing);

#endif
