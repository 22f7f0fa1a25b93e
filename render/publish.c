#include "render/publish.h"

#include <errno.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/stage.h"
#include "render/ledger.h"

#define STAGE_FOLDER ".benchbook-stage"

struct plan {
    struct arena *arena;
    struct errors *errors;
    const char *folder;
    struct bytes old_text;
    struct ledger old, new;
    VEC(const struct output_file *) changed;
    strings stale;
    struct map is_stale;
};

static const char *objection(struct arena *arena, const char *root, const char *folder)
{
    const char *real = path_absolute(arena, folder);
    const char *here = path_absolute(arena, ".");
    if (!real || !here)
        return "has no working directory to start from";
    if (strstr(arena_printf(arena, "%s/", real), "/.git/"))
        return "lies within .git";

    /* A link that came with a stranger's book could lead anywhere. */
    const char *as_given = path_within(root, path_join(arena, here, folder));
    if (as_given && file_crosses_link(root, as_given))
        return "is reached through a symbolic link in the book";

    const char *inside = path_within(root, real);
    if (inside && !*inside)
        return "is the book itself";
    for (const char *const *own = WORDS("site", "data", "templates"); inside && *own; own++)
        if (path_within(*own, inside))
            return arena_printf(arena, "lies within the book's %s/", *own);
    return NULL;
}

bool publish_check_folder(const char *root, const char *folder, struct errors *errors)
{
    struct arena arena = {0};
    const char *cause = *folder ? objection(&arena, root, folder) : "has no name";
    if (cause)
        fail_at(errors, *folder ? IN_FILE(folder) : NOWHERE,
                "the output folder %s" HINT "name another one with --out", cause);
    arena_release(&arena);
    return !cause;
}

/* NULL unless it is a regular file that is reached through no link. */
static const char *hash_on_disk(const struct plan *plan, const char *name)
{
    struct arena scratch = {0};
    struct bytes contents;
    const char *hash = file_read_inside(&scratch, plan->folder, name, &contents, NULL)
                           ? hash_sha256(plan->arena, contents)
                           : NULL;
    arena_release(&scratch);
    return hash;
}

static const char *path_of(const struct plan *plan, const char *name)
{
    return path_join(plan->arena, plan->folder, name);
}

static void plan_removal(struct plan *plan, const struct ledger_entry *entry)
{
    const char *hash =
        map_get(&plan->new.by_name, entry->name) ? NULL : hash_on_disk(plan, entry->name);
    if (hash && strings_has(&entry->hashes, hash)) {
        VEC_PUSH(plan->arena, &plan->stale, entry->name);
        map_mark(plan->arena, &plan->is_stale, entry->name);
    } else if (hash) {
        warn_at(plan->errors, IN_FILE(path_of(plan, entry->name)),
                "this is no longer part of the site, but was changed after it was built, so it "
                "stays" HINT "remove it if it is not needed");
    }
}

static bool holds_only_stale_files(const struct plan *plan, const char *name)
{
    if (file_kind(path_of(plan, name)) != FILE_FOLDER)
        return map_get(&plan->is_stale, name);
    strings children;
    bool only = folder_list(plan->arena, path_of(plan, name), &children, NULL) && children.len;
    for (size_t i = 0; only && i < children.len; i++)
        only = holds_only_stale_files(plan, path_join(plan->arena, name, children.items[i]));
    return only;
}

/* What is not ours and stands where `name` or a folder above it must go; or NULL. */
static const char *obstacle_to(const struct plan *plan, const char *name)
{
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *parent = arena_strndup(plan->arena, name, (size_t)(slash - name));
        enum file_kind kind = file_kind(path_of(plan, parent));
        if (kind != FILE_FOLDER)
            return kind == FILE_MISSING || map_get(&plan->is_stale, parent) ? NULL : parent;
    }
    enum file_kind kind = file_kind(path_of(plan, name));
    bool is_free = kind == FILE_MISSING ||
                   (kind == FILE_REGULAR && map_get(&plan->old.by_name, name)) ||
                   (kind == FILE_FOLDER && holds_only_stale_files(plan, name));
    return is_free ? NULL : name;
}

static void plan_write(struct plan *plan, const struct output_file *file, struct map *reported)
{
    const struct ledger_entry *wanted = map_get(&plan->new.by_name, file->name);
    const char *hash = hash_on_disk(plan, file->name);
    if (hash && strings_has(&wanted->hashes, hash))
        return;
    VEC_PUSH(plan->arena, &plan->changed, file);
    const char *obstacle = obstacle_to(plan, file->name);
    const struct ledger_entry *written = map_get(&plan->old.by_name, file->name);
    if (obstacle && map_mark(plan->arena, reported, obstacle))
        fail_at(plan->errors, IN_FILE(path_of(plan, obstacle)),
                "benchbook did not write this, and will not replace it" HINT
                "move it away, or build into another folder with --out");
    else if (hash && written && !strings_has(&written->hashes, hash))
        warn_at(plan->errors, IN_FILE(path_of(plan, file->name)),
                "this was changed after it was built, and is built anew" HINT
                "make such changes in site/ or templates/");
}

static bool make_plan(struct plan *plan, const struct output *output)
{
    size_t failures = plan->errors->failures;
    if (!file_read_inside(plan->arena, plan->folder, LEDGER_FILE, &plan->old_text, NULL))
        plan->old_text = bytes_of("");
    plan->old = ledger_parse(plan->arena, plan->old_text);
    for (size_t i = 0; i < output->files.len; i++) {
        const struct output_file *file = output->files.items[i];
        ledger_add(plan->arena, &plan->new, file->name, hash_sha256(plan->arena, file->contents));
    }
    for (size_t i = 0; i < plan->old.entries.len; i++)
        plan_removal(plan, plan->old.entries.items[i]);
    struct map reported = {0};
    for (size_t i = 0; i < output->files.len; i++)
        plan_write(plan, output->files.items[i], &reported);
    return plan->errors->failures == failures;
}

static bool remove_stale(const struct plan *plan, const char *name)
{
    if (unlink(path_of(plan, name)) != 0 && errno != ENOENT)
        return fail_at(plan->errors, IN_FILE(path_of(plan, name)),
                       "cannot remove it: %s" HINT "check its folder's permissions",
                       strerror(errno));
    /* Folders go with their last file. */
    while (strchr(name, '/')) {
        name = path_parent(plan->arena, name);
        if (rmdir(path_of(plan, name)) != 0)
            break;
    }
    return true;
}

static bool stage_all(struct plan *plan, struct stage *stage, struct bytes new_text)
{
    for (size_t i = 0; i < plan->changed.len; i++) {
        const struct output_file *file = plan->changed.items[i];
        const struct ledger_entry *wanted = map_get(&plan->new.by_name, file->name);
        ledger_add(plan->arena, &plan->old, file->name, wanted->hashes.items[0]);
        if (!stage_write(stage, arena_printf(plan->arena, "%zu", i), file->contents, plan->errors))
            return false;
    }
    return stage_write(stage, "both", ledger_text(plan->arena, &plan->old), plan->errors) &&
           stage_write(stage, "new", new_text, plan->errors);
}

static bool carry_out(struct plan *plan)
{
    struct stage *stage =
        stage_open(plan->arena, path_of(plan, STAGE_FOLDER), STAGE_FAST, plan->errors);
    if (!stage)
        return false;
    struct bytes new_text = ledger_text(plan->arena, &plan->new);
    if (!plan->changed.len && str_eq(new_text.data, plan->old_text.data))
        return true;

    const char *ledger = path_of(plan, LEDGER_FILE);
    bool done = stage_all(plan, stage, new_text) && stage_move(stage, "both", ledger, plan->errors);
    for (size_t i = 0; done && i < plan->stale.len; i++)
        done = remove_stale(plan, plan->stale.items[i]);
    for (size_t i = 0; done && i < plan->changed.len; i++)
        done = stage_move(stage, arena_printf(plan->arena, "%zu", i),
                          path_of(plan, plan->changed.items[i]->name), plan->errors);
    return done && stage_move(stage, "new", ledger, plan->errors);
}

bool publish(const struct output *output, const char *folder, struct errors *errors)
{
    struct arena arena = {0};
    struct plan plan = {.arena = &arena, .errors = errors, .folder = folder};
    bool done = folder_make(folder, errors) && folder_lock(&arena, folder, errors) &&
                make_plan(&plan, output) && carry_out(&plan);
    arena_release(&arena);
    return done;
}
