#include "collect/probes/probing.h"

static void (*const probes[])(struct probing *probing) = {
    probe_system,  probe_cpu,   probe_memory, probe_hypervisor, probe_container, probe_mitigations,
    probe_cmdline, probe_mount, probe_cgroup, probe_installed,  probe_private,
};

key_set probe_machine(struct arena *arena, const struct probe_target *target)
{
    struct probing probing = {.arena = arena, .target = target};
    for (size_t i = 0; i < COUNT_OF(probes); i++)
        probes[i](&probing);
    return probing.keys;
}
