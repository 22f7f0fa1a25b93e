#include "render/output.h"

#include "base/path.h"

bool output_name_is_valid(const char *name)
{
    return path_is_plain(name) && *name != '.' && !strstr(name, "/.") && !strpbrk(name, "\r\n");
}

static void report_clash(const char *name, const struct output_file *old,
                         const struct output_file *new, struct errors *errors)
{
    const char *blamed = new->origin ? new->origin : old->origin;
    const char *other = new->origin && old->origin ? old->origin : "benchbook itself";
    fail_at(errors, IN_FILE(blamed), "this and %s would both write %s" HINT "rename this file",
            other, name);
}

void output_borrow(struct output *output, struct output_file file, struct errors *errors)
{
    struct arena *arena = output->arena;
    if (!output_name_is_valid(file.name)) {
        fail_at(errors, IN_FILE(file.origin),
                "a site cannot hold a file of this name" HINT
                "rename it, with no line break and no leading dot");
        return;
    }
    file.name = arena_strdup(arena, file.name);
    struct output_file *kept = arena_copy(arena, &file, 1, sizeof file);
    for (size_t len = strcspn(file.name, "/");; len += 1 + strcspn(file.name + len + 1, "/")) {
        const struct output_file *old = map_get_n(&output->by_name, file.name, len);
        if (old && (!file.name[len] || !old->name[len])) {
            report_clash(arena_strndup(arena, file.name, len), old, kept, errors);
            return;
        }
        if (!old)
            map_put(arena, &output->by_name, arena_strndup(arena, file.name, len), kept);
        if (!file.name[len])
            break;
    }
    VEC_PUSH(arena, &output->files, kept);
}

void output_add(struct output *output, struct output_file file, struct errors *errors)
{
    char *copy = arena_alloc(output->arena, file.contents.len + 1, 1);
    file.contents.data = memcpy(copy, file.contents.data, file.contents.len);
    output_borrow(output, file, errors);
}

const struct output_file *output_find(const struct output *output, const char *name)
{
    const struct output_file *file = map_get(&output->by_name, name);
    return file && str_eq(file->name, name) ? file : NULL;
}
