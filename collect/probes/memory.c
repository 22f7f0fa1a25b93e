#include <inttypes.h>

#include "collect/probes/probing.h"

enum {
    KIBI = 1024,
    STEPS = 16,
};

/* In MiB; 0 if it is not there. */
static int64_t read_size(struct arena *arena, const char *meminfo, const char *name)
{
    const char *text = probing_field(arena, meminfo, name);
    int64_t kibibytes;
    if (!text || !str_to_int(arena_strndup(arena, text, strcspn(text, " ")), &kibibytes))
        return 0;
    return kibibytes / KIBI;
}

/* MemTotal is what is installed less what the kernel set aside, which differs a little with each
 * boot. Rounded up to four binary digits, it is steady, and mostly the size that is installed. */
static int64_t round_up(int64_t size)
{
    int64_t step = 1;
    while (step * STEPS < size)
        step *= 2;
    return (size + step - 1) / step * step;
}

void probe_memory(struct probing *probing)
{
    struct arena *arena = probing->arena;
    const char *meminfo = probing_read(probing, "proc/meminfo");
    int64_t total = round_up(read_size(arena, meminfo, "MemTotal"));
    int64_t available = read_size(arena, meminfo, "MemAvailable");
    if (total > 0)
        probing_set(probing, "memory_total",
                    total < KIBI ? arena_printf(arena, "%" PRId64 " MiB", total)
                                 : arena_printf(arena, "%g GiB", (double)total / KIBI));
    if (available > 0)
        probing_set(probing, "memory_free", arena_printf(arena, "%" PRId64 " MiB", available));
}
