#include "collect/probes/probe.h"

/* In a control group and those down to three levels below it. */
#define IN_GROUPS(name)                                                                            \
    "sys/fs/cgroup/" name, "sys/fs/cgroup/*/" name, "sys/fs/cgroup/*/*/" name,                     \
        "sys/fs/cgroup/*/*/*/" name

const char *const probe_files[] = {
    ".dockerenv",
    "etc/os-release",
    "usr/lib/os-release",
    "proc/1/cgroup",
    "proc/cmdline",
    "proc/cpuinfo",
    "proc/device-tree/compatible",
    "proc/loadavg",
    "proc/meminfo",
    "proc/mounts",
    "proc/self/cgroup",
    "proc/self/mountinfo",
    "proc/sys/kernel/arch",
    "proc/sys/kernel/osrelease",
    "proc/sys/kernel/ostype",
    "run/.containerenv",
    "run/systemd/container",
    "sys/class/dmi/id/product_name",
    "sys/class/dmi/id/sys_vendor",
    "sys/devices/system/clocksource/clocksource0/*_clocksource",
    "sys/devices/system/cpu/cpu*/cpufreq/scaling_governor",
    "sys/devices/system/cpu/cpu0/cpufreq/boost",
    "sys/devices/system/cpu/cpu0/cpufreq/scaling_cur_freq",
    "sys/devices/system/cpu/cpufreq/boost",
    "sys/devices/system/cpu/intel_pstate/no_turbo",
    "sys/devices/system/cpu/online",
    "sys/devices/system/cpu/smt/active",
    "sys/devices/system/cpu/vulnerabilities/*",
    "sys/hypervisor/type",
    "sys/kernel/mm/transparent_hugepage/enabled",
    IN_GROUPS("cgroup.controllers"),
    IN_GROUPS("cpu.max"),
    IN_GROUPS("cpu.cfs_*_us"),
    IN_GROUPS("cpuset.cpus.effective"),
    IN_GROUPS("cpuset.effective_cpus"),
    IN_GROUPS("memory.high"),
    IN_GROUPS("memory.max"),
    IN_GROUPS("memory.limit_in_bytes"),
    NULL,
};
