#include "base/numeral.h"
#include "collect/probes/probing.h"
#include "collect/readers/platform.h"

/* An arm64 kernel gives only numbers. These are Arm's own cores, named as lscpu names them. */
static const char arm_implementer[] = "0x41";
static const struct {
    const char *part, *name;
} arm_cores[] = {
    {"0xd03", "Cortex-A53"},  {"0xd04", "Cortex-A35"},  {"0xd05", "Cortex-A55"},
    {"0xd07", "Cortex-A57"},  {"0xd08", "Cortex-A72"},  {"0xd09", "Cortex-A73"},
    {"0xd0a", "Cortex-A75"},  {"0xd0b", "Cortex-A76"},  {"0xd0c", "Neoverse-N1"},
    {"0xd0d", "Cortex-A77"},  {"0xd40", "Neoverse-V1"}, {"0xd41", "Cortex-A78"},
    {"0xd44", "Cortex-X1"},   {"0xd46", "Cortex-A510"}, {"0xd47", "Cortex-A710"},
    {"0xd48", "Cortex-X2"},   {"0xd49", "Neoverse-N2"}, {"0xd4d", "Cortex-A715"},
    {"0xd4e", "Cortex-X3"},   {"0xd4f", "Neoverse-V2"}, {"0xd80", "Cortex-A520"},
    {"0xd81", "Cortex-A720"}, {"0xd82", "Cortex-X4"},   {"0xd84", "Neoverse-V3"},
    {"0xd8e", "Neoverse-N3"},
};

static const char *arm_core_name(struct arena *arena, const char *implementer, const char *part)
{
    for (size_t i = 0; i < COUNT_OF(arm_cores); i++)
        if (str_eq(implementer, arm_implementer) && str_eq(part, arm_cores[i].part))
            return arm_cores[i].name;
    return arena_printf(arena, "implementer %s part %s", implementer, part);
}

/* Every kind of core, since a machine may have big and little ones. */
static const char *model_of(struct arena *arena, const char *cpuinfo)
{
    strings implementers = probing_fields(arena, cpuinfo, "CPU implementer");
    strings parts = probing_fields(arena, cpuinfo, "CPU part");
    strings models = {0};
    for (size_t i = 0; i < parts.len && i < implementers.len; i++)
        strings_add_unique(arena, &models,
                           arm_core_name(arena, implementers.items[i], parts.items[i]));
    /* x86, then RISC-V, then POWER. */
    for (const char *const *field = WORDS("model name", "uarch", "cpu"); *field && !models.len;
         field++) {
        strings names = probing_fields(arena, cpuinfo, *field);
        for (size_t i = 0; i < names.len; i++)
            strings_add_unique(arena, &models, platform_cpu(arena, names.items[i]));
    }
    return strings_join(arena, &models, " + ");
}

static const char *clock_of(struct probing *probing, const char *cpuinfo)
{
    const char *mhz = probing_field(probing->arena, cpuinfo, "cpu MHz");
    const char *text =
        mhz ? mhz : probing_read(probing, "sys/devices/system/cpu/cpu0/cpufreq/scaling_cur_freq");
    double value;
    if (!text || !numeral_parse_plain(text, &value) || !(value > 0))
        return NULL;
    return arena_printf(probing->arena, "%.0f", mhz ? value : value / 1000);
}

void probe_cpu(struct probing *probing)
{
    const char *cpuinfo = probing_read(probing, "proc/cpuinfo");
    size_t count = probing_fields(probing->arena, cpuinfo, "processor").len;
    probing_set(probing, "cpu", model_of(probing->arena, cpuinfo));
    if (count)
        probing_set(probing, "cpu_count", arena_printf(probing->arena, "%zu", count));
    probing_set(probing, "cpu_mhz", clock_of(probing, cpuinfo));
}
