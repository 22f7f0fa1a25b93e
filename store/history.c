#include "store/history.h"

#include "base/map.h"
#include "store/ancestry.h"

enum {
    MOST_FOLDER_DEPTH = 256
};

struct wanted {
    struct source *source;
    bool at_head;
    const struct commit *added_by;
};

struct search {
    git_repository *git;
    struct map wanted; /* by path within the book */
    struct buf path;
    const struct revision *revision; /* NULL while HEAD's files are being listed */
    bool failed;
};

static void found_file(struct search *search, const git_oid *blob)
{
    struct wanted *wanted = map_get(&search->wanted, search->path.data);
    if (!wanted || git_oid_streq(blob, wanted->source->blob) != 0)
        return;
    if (!search->revision)
        wanted->at_head = true;
    else if (commit_compare(&search->revision->commit, wanted->added_by) < 0)
        wanted->added_by = &search->revision->commit;
}

/* Trees list their entries in one order, so most often the same index holds the same name. */
static const git_oid *same_name_in(const git_tree *tree, size_t index, const git_tree_entry *entry)
{
    const char *name = git_tree_entry_name(entry);
    const git_tree_entry *other = tree ? git_tree_entry_byindex(tree, index) : NULL;
    if (tree && (!other || !str_eq(git_tree_entry_name(other), name)))
        other = git_tree_entry_byname(tree, name);
    return other && git_tree_entry_type(other) == git_tree_entry_type(entry)
               ? git_tree_entry_id(other)
               : NULL;
}

static bool any_equal(const git_oid *id, const git_oid *const *others, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (others[i] && git_oid_equal(id, others[i]))
            return true;
    return false;
}

/* Finds the files of a tree that none of `parents` has. A folder with the id that it has in some
 * parent is never opened, which is what makes the walk cheap. */
static void find_added(struct search *search, const git_oid *id, const git_oid *const *parents,
                       size_t count, int depth)
{
    git_tree *tree = NULL;
    git_tree **others = mem_resize(NULL, count * sizeof *others);
    const git_oid **below = mem_resize(NULL, count * sizeof *below);
    search->failed |= git_tree_lookup(&tree, search->git, id) != 0;
    for (size_t i = 0; i < count; i++) {
        others[i] = NULL;
        search->failed |= parents[i] && git_tree_lookup(&others[i], search->git, parents[i]) != 0;
    }

    size_t path_len = search->path.len;
    for (size_t i = 0; !search->failed && i < git_tree_entrycount(tree); i++) {
        const git_tree_entry *entry = git_tree_entry_byindex(tree, i);
        for (size_t j = 0; j < count; j++)
            below[j] = same_name_in(others[j], i, entry);
        if (any_equal(git_tree_entry_id(entry), below, count))
            continue;
        buf_printf(&search->path, "/%s", git_tree_entry_name(entry));
        if (git_tree_entry_type(entry) != GIT_OBJECT_TREE)
            found_file(search, git_tree_entry_id(entry));
        else if (depth < MOST_FOLDER_DEPTH)
            find_added(search, git_tree_entry_id(entry), below, count, depth + 1);
        buf_set_len(&search->path, path_len);
    }

    for (size_t i = 0; i < count; i++)
        git_tree_free(others[i]);
    git_tree_free(tree);
    free(others);
    free(below);
}

static void search_revision(struct arena *arena, struct search *search,
                            const struct revision *revision, size_t parent_count)
{
    const git_oid **parents = ARENA_ARRAY(arena, const git_oid *, parent_count);
    for (size_t i = 0; i < parent_count; i++)
        if (!git_oid_is_zero(&revision->parents.items[i]->data))
            parents[i] = &revision->parents.items[i]->data;
    if (!git_oid_is_zero(&revision->data) && !any_equal(&revision->data, parents, parent_count))
        find_added(search, &revision->data, parents, parent_count, 0);
}

typedef VEC(struct wanted) wanted_list;

static wanted_list list_wanted(struct arena *arena, const run_list *runs)
{
    wanted_list list = {0};
    for (size_t i = 0; i < runs->len; i++) {
        struct run *run = runs->items[i];
        VEC_PUSH(arena, &list, (struct wanted){.source = &run->manifest});
        for (size_t j = 0; j < run->files.len; j++)
            if (run->files.items[j].source.blob)
                VEC_PUSH(arena, &list, (struct wanted){.source = &run->files.items[j].source});
    }
    return list;
}

static bool identify(struct arena *arena, struct arena *scratch,
                     const struct repository *repository, const run_list *runs,
                     struct errors *errors)
{
    revision_list revisions;
    if (!ancestry_load(arena, repository, &revisions, errors))
        return false;
    struct search search = {.git = repository->git, .path = BUF_INIT};
    wanted_list wanted = list_wanted(scratch, runs);
    for (size_t i = 0; i < wanted.len; i++)
        map_put(scratch, &search.wanted, wanted.items[i].source->file, &wanted.items[i]);

    buf_puts(&search.path, RUN_STORE);
    if (revisions.len)
        search_revision(scratch, &search, VEC_LAST(&revisions), 0);
    for (size_t i = 0; i < revisions.len && !search.failed; i++) {
        search.revision = revisions.items[i];
        search_revision(scratch, &search, search.revision, search.revision->parents.len);
    }
    buf_release(&search.path);

    for (size_t i = 0; i < wanted.len; i++)
        wanted.items[i].source->commit = wanted.items[i].at_head ? wanted.items[i].added_by : NULL;
    return !search.failed || repository_failed(errors);
}

bool history_identify(struct arena *arena, const char *root, const run_list *runs,
                      struct errors *errors)
{
    if (!runs->len)
        return true;
    struct arena scratch = {0};
    struct repository repository;
    bool identified = repository_open(&scratch, root, &repository, errors);
    if (identified && repository.git) {
        repository.book = arena_strdup(arena, repository.book);
        identified = identify(arena, &scratch, &repository, runs, errors);
    }
    arena_release(&scratch);
    return identified;
}
