#include <sys/utsname.h>

#include "collect/probes/probing.h"
#include "collect/readers/platform.h"

/* Kernels before 6.1 have no file for the architecture, and a sandbox may have no /proc. */
static const char *read_or(struct probing *probing, const char *path, const char *fallback)
{
    const char *text = probing_read(probing, path);
    return text ? text : arena_strdup(probing->arena, fallback);
}

void probe_system(struct probing *probing)
{
    struct arena *arena = probing->arena;
    struct utsname live;
    if (!probing_is_live(probing) || uname(&live) != 0)
        live = (struct utsname){0};
    probing_set(probing, "kernel", read_or(probing, "proc/sys/kernel/osrelease", live.release));
    probing_set(probing, "os",
                platform_os(arena, read_or(probing, "proc/sys/kernel/ostype", live.sysname)));
    probing_set(probing, "arch",
                platform_arch(arena, read_or(probing, "proc/sys/kernel/arch", live.machine)));

    const char *load = probing_read(probing, "proc/loadavg");
    if (load)
        probing_set(probing, "load_average", arena_strndup(arena, load, strcspn(load, " ")));
}
