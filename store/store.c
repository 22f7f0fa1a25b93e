#include "store/store.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/stage.h"
#include "base/utf8.h"

enum {
    MOST_NAME_BYTES = 100
};

/* In every run's own folder, where it outranks the repository's other rules and travels with the
 * run: git must store and check out these files byte for byte. */
static const char attributes_name[] = ".gitattributes";
static const char attributes[] = "* -text -eol -ident -filter -working-tree-encoding\n";

static void load_manifest(struct arena *arena, const char *root, const char *folder, run_list *out,
                          struct errors *errors)
{
    const char *file = path_join(arena, folder, RUN_MANIFEST);
    struct bytes text;
    if (!file_read_inside(arena, root, file, &text, errors))
        return;
    struct run *run = run_parse(arena, folder, text, errors);
    if (!run)
        return;
    run->manifest = (struct source){.run = run->id,
                                    .file = file,
                                    .blob = hash_git_blob(arena, text),
                                    .evidence = run->evidence,
                                    .size = text.len};
    VEC_PUSH(arena, out, run);
}

bool store_list(struct arena *arena, const char *root, run_list *out, struct errors *errors)
{
    *out = (run_list){0};
    size_t failures = errors->failures;
    const char *store = path_join(arena, root, RUN_STORE);
    strings shards = {0}, ids;
    if (file_kind(store) != FILE_MISSING)
        folder_list(arena, store, &shards, errors);
    for (size_t i = 0; i < shards.len; i++) {
        if (!hash_is_hex(shards.items[i], 2, 2) ||
            !folder_list(arena, path_join(arena, store, shards.items[i]), &ids, errors))
            continue;
        for (size_t j = 0; j < ids.len; j++)
            if (ids.items[j][0] != '.')
                load_manifest(
                    arena, root,
                    arena_printf(arena, RUN_STORE "/%s/%s", shards.items[i], ids.items[j]), out,
                    errors);
    }
    return errors->failures == failures;
}

bool store_load_file(struct arena *arena, const char *root, const struct run *run,
                     struct run_file *file, struct errors *errors)
{
    if (file->contents.data)
        return true;
    const char *path = path_join(arena, run->folder, file->path);
    struct bytes contents;
    if (!file_read_inside(arena, root, path, &contents, errors))
        return false;
    if (contents.len != file->size || !str_eq(hash_sha256(arena, contents), file->sha256))
        return fail_at(errors, IN_FILE(path),
                       "this file does not match its SHA-256 hash in run.yaml, so it was changed "
                       "after it was stored" HINT "a run is never edited: restore it with git");
    file->contents = contents;
    file->source = (struct source){.run = run->id,
                                   .file = path,
                                   .blob = hash_git_blob(arena, contents),
                                   .evidence = run->evidence,
                                   .size = contents.len};
    return true;
}

/* No leading dot or dash, which git and shells would take for their own, and nothing that Windows
 * or a URL would refuse. A long name keeps its end, where the extension is. */
static void add_safe_part(struct buf *out, const char *part)
{
    while (strlen(part) > MOST_NAME_BYTES)
        utf8_next(&part);
    for (bool first = true; *part; first = false) {
        int32_t character = utf8_next(&part);
        bool is_inner_mark =
            character < 0x80 && is_one_of((char)character, ".-+=,") && !first && *part;
        utf8_put(out, utf8_is_word(character) || is_inner_mark ? character : '_');
    }
}

/* A name is taken without regard to case, and a file's name cannot also be a folder's. */
static const char *claim(struct arena *arena, struct map *taken, const char *folder,
                         const char *part, bool is_folder)
{
    static char as_file, as_folder;
    struct buf safe = BUF_INIT;
    add_safe_part(&safe, utf8_normalize(arena, part));
    const char *name = buf_finish(&safe, arena);
    for (int copy = 1;; copy++) {
        const char *path =
            path_join(arena, folder, copy > 1 ? arena_printf(arena, "%d-%s", copy, name) : name);
        const char *folded = utf8_lower(arena, path);
        const char *holder = map_get(taken, folded);
        if (!str_eq(folded, RUN_MANIFEST) && (!holder || (is_folder && holder == &as_folder))) {
            map_put(arena, taken, folded, is_folder ? &as_folder : &as_file);
            return path;
        }
    }
}

struct run_file *store_add_file(struct arena *arena, struct run *run, struct map *taken,
                                const char *wanted, struct bytes contents)
{
    strings parts = str_split(arena, wanted, '/');
    const char *path = "";
    for (size_t i = 0; i < parts.len; i++)
        if (*parts.items[i])
            path = claim(arena, taken, path, parts.items[i], i + 1 < parts.len);
    struct run_file file = {
        .path = path,
        .name = utf8_normalize(arena, path_name(wanted)),
        .sha256 = hash_sha256(arena, contents),
        .size = contents.len,
        .copy = 1,
        .contents = contents,
    };
    VEC_PUSH(arena, &run->files, file);
    return &VEC_LAST(&run->files);
}

static void list_contents(struct arena *arena, const struct run *run, const char *folder,
                          git_file_list *out)
{
    VEC_PUSH(arena, out,
             (struct git_file){path_join(arena, folder, attributes_name), bytes_of(attributes)});
    VEC_PUSH(arena, out,
             (struct git_file){path_join(arena, folder, RUN_MANIFEST), run->manifest_text});
    for (size_t i = 0; i < run->files.len; i++)
        VEC_PUSH(arena, out,
                 (struct git_file){path_join(arena, folder, run->files.items[i].path),
                                   run->files.items[i].contents});
}

bool store_write(struct arena *arena, const char *root, struct run *run, struct errors *errors)
{
    /* A manifest that cannot be read back would stop every later build. */
    struct bytes manifest = run_seal(arena, run);
    if (!run_parse(arena, run->folder, manifest, errors))
        return false;
    const char *destination = path_join(arena, root, run->folder);
    if (file_crosses_link(root, run->folder))
        return fail_at(errors, IN_FILE(run->folder),
                       "this path leads through a symbolic link" HINT "make " RUN_STORE
                       "/ a plain folder of the book");
    if (file_kind(destination) != FILE_MISSING)
        return fail_at(errors, IN_FILE(run->folder),
                       "this run is stored already, but has been damaged" HINT
                       "restore the folder with git, or remove it and try again");

    /* The stage is inside data/, to be on its file system, and hides from git and from readers. */
    struct stage *stage =
        stage_open(arena, path_join(arena, root, RUN_STORE "/.incoming"), STAGE_DURABLE, errors);
    if (!stage)
        return false;
    git_file_list files = {0};
    list_contents(arena, run, "run", &files);
    bool written = stage_write(stage, ".gitignore", bytes_of("*\n"), errors);
    for (size_t i = 0; i < files.len && written; i++)
        written = stage_write(stage, files.items[i].path, files.items[i].contents, errors);
    written = written && stage_move(stage, "run", destination, errors);
    stage_close(stage);
    return written;
}

/* A hook that tidies white space, say, may have rewritten what it was shown. */
static bool restore_files(struct arena *arena, const char *root, const git_file_list *files,
                          struct errors *errors)
{
    bool intact = true;
    for (size_t i = 0; i < files->len; i++) {
        const struct git_file *file = &files->items[i];
        const char *path = path_join(arena, root, file->path);
        struct arena scratch = {0};
        struct bytes now;
        if (!file_read(&scratch, path, &now, NULL) || now.len != file->contents.len ||
            memcmp(now.data, file->contents.data, now.len) != 0) {
            warn_at(errors, IN_FILE(file->path),
                    "a git hook changed this file, so its bytes were put back" HINT
                    "make the hook pass over " RUN_STORE "/");
            intact &= file_replace(path, file->contents, errors);
        }
        arena_release(&scratch);
    }
    return intact;
}

bool store_commit(struct arena *arena, const char *root, const run_list *runs, const char *message,
                  const char **commit, struct errors *errors)
{
    git_file_list files = {0};
    for (size_t i = 0; i < runs->len; i++)
        list_contents(arena, runs->items[i], runs->items[i]->folder, &files);
    bool committed = git_commit_files(arena, root, &files, message, commit, errors);
    return restore_files(arena, root, &files, errors) && committed;
}

bool store_lock(struct arena *arena, const char *root, struct errors *errors)
{
    const char *repository = git_ask(arena, root, WORDS("rev-parse", "--absolute-git-dir"));
    return folder_lock(arena, repository ? repository : root, errors);
}
