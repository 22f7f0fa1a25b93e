/* One spelling for the facts that every tool spells its own way, so that a file agrees with the
 * probes and with other files. Each gives NULL for NULL. */
#ifndef COLLECT_PLATFORM_H
#define COLLECT_PLATFORM_H

#include "base/mem.h"

/* As `uname -m` on Linux: amd64 is x86_64. */
const char *platform_arch(struct arena *arena, const char *name);

/* As `uname -s`, in lower case: macOS is darwin. */
const char *platform_os(struct arena *arena, const char *name);

/* With single spaces. */
const char *platform_cpu(struct arena *arena, const char *name);

#endif
