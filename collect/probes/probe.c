#include "base/file.h"
#include "base/path.h"
#include "collect/probes/probing.h"

static void (*const probes[])(struct probing *probing) = {
    probe_system, probe_cpu, probe_memory, probe_hypervisor, probe_container,
};

key_set probe_machine(struct arena *arena, const struct probe_target *target)
{
    struct probing probing = {.arena = arena, .target = target};
    for (size_t i = 0; i < COUNT_OF(probes); i++)
        probes[i](&probing);
    return probing.keys;
}

const char *probing_read(struct probing *probing, const char *path)
{
    struct bytes contents;
    if (!file_read(probing->arena, path_join(probing->arena, probing->target->root, path),
                   &contents, NULL))
        return NULL;
    return str_trim(probing->arena, contents.data, strlen(contents.data));
}

bool probing_exists(struct probing *probing, const char *path)
{
    return file_kind(path_join(probing->arena, probing->target->root, path)) != FILE_MISSING;
}

bool probing_is_live(const struct probing *probing)
{
    return str_eq(probing->target->root, "/");
}

strings probing_fields(struct arena *arena, const char *text, const char *name)
{
    strings values = {0};
    if (!text)
        return values;
    for (struct lines lines = lines_of(text, strlen(text)); lines_next(&lines);) {
        const char *rest = str_after(lines.start, name);
        if (!rest)
            continue;
        rest += strspn(rest, " \t");
        if (*rest == ':')
            VEC_PUSH(arena, &values, str_trim(arena, rest + 1, strcspn(rest + 1, "\n")));
    }
    return values;
}

const char *probing_field(struct arena *arena, const char *text, const char *name)
{
    strings values = probing_fields(arena, text, name);
    return values.len ? values.items[0] : NULL;
}

void probing_set(struct probing *probing, const char *name, const char *value)
{
    keys_set_fact(probing->arena, &probing->keys, name, value, ORIGIN_PROBED);
}
