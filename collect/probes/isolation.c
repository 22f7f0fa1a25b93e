/* The hypervisor and the container are separate layers: a machine may be in both. */
#include "collect/probes/probing.h"

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>
#endif

/* The first that fits wins. A sign with no text needs only its file. */
struct sign {
    const char *path, *text, *name;
};

static const char clock_sources[] =
    "sys/devices/system/clocksource/clocksource0/available_clocksource";

static const struct sign hypervisor_signs[] = {
    {"sys/hypervisor/type", "xen", "xen"},
    {clock_sources, "kvm-clock", "kvm"},
    {clock_sources, "hyperv", "hyper-v"},
    {"sys/class/dmi/id/product_name", "KVM", "kvm"},
    {"sys/class/dmi/id/product_name", "VirtualBox", "virtualbox"},
    {"sys/class/dmi/id/product_name", "Apple Virtualization", "apple"},
    {"sys/class/dmi/id/product_name", "Virtual Machine", "hyper-v"},
    {"sys/class/dmi/id/sys_vendor", "VMware", "vmware"},
    {"sys/class/dmi/id/sys_vendor", "Parallels", "parallels"},
    /* These do not tell whether KVM runs the guest or QEMU emulates it. */
    {"sys/class/dmi/id/sys_vendor", "QEMU", "unidentified"},
    {"proc/device-tree/compatible", "dummy-virt", "unidentified"},
};

static const struct sign container_signs[] = {
    {"run/.containerenv", NULL, "podman"},
    {".dockerenv", NULL, "docker"},
    {"proc/1/cgroup", "kubepods", "kubernetes"},
    {"proc/1/cgroup", "/docker/", "docker"},
    {"proc/1/cgroup", "/lxc", "lxc"},
};

static const char *first_sign(struct probing *probing, const struct sign *signs, size_t count)
{
    for (const struct sign *sign = signs; sign < signs + count; sign++) {
        const char *text = sign->text ? probing_read(probing, sign->path) : NULL;
        if (sign->text ? text && strstr(text, sign->text) : probing_exists(probing, sign->path))
            return sign->name;
    }
    return NULL;
}

/* What the hypervisor calls itself to an x86 guest. */
static const char *ask_processor(void)
{
#if defined(__x86_64__) || defined(__i386__)
    static const struct {
        const char *signature, *name;
    } vendors[] = {
        {"KVMKVMKVM", "kvm"},           {"Linux KVM Hv", "kvm"},    {"TCGTCGTCGTCG", "tcg"},
        {"Microsoft Hv", "hyper-v"},    {"VMwareVMware", "vmware"}, {"XenVMMXenVMM", "xen"},
        {"VBoxVBoxVBox", "virtualbox"}, {"bhyve bhyve ", "bhyve"},  {"ACRNACRNACRN", "acrn"},
    };
    unsigned highest_leaf, signature[4] = {0};
    __cpuid(0x40000000, highest_leaf, signature[0], signature[1], signature[2]);
    (void)highest_leaf;
    for (size_t i = 0; i < COUNT_OF(vendors); i++)
        if (str_eq((const char *)signature, vendors[i].signature))
            return vendors[i].name;
#endif
    return NULL;
}

void probe_hypervisor(struct probing *probing)
{
    /* Only x86 has this line, and only there does the lack of the flag show bare metal. */
    const char *line =
        probing_field(probing->arena, probing_read(probing, "proc/cpuinfo"), "flags");
    strings flags = str_split(probing->arena, line ? line : "", ' ');
    bool is_guest = strings_has(&flags, "hypervisor");
    const char *name = is_guest && probing_is_live(probing) ? ask_processor() : NULL;
    if (!name)
        name = first_sign(probing, hypervisor_signs, COUNT_OF(hypervisor_signs));
    if (!name && line)
        name = is_guest ? "unidentified" : "none";
    probing_set(probing, "hypervisor", name);
}

/* A container need leave no sign, so the lack of one is not "none". */
void probe_container(struct probing *probing)
{
    const char *name = first_sign(probing, container_signs, COUNT_OF(container_signs));
    probing_set(probing, "container", name ? name : probing_read(probing, "run/systemd/container"));
}
