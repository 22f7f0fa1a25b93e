#include <errno.h>
#include <unistd.h>

#include "base/file.h"
#include "book/import/keys.h"
#include "collect/record.h"

static bool load_bytes(struct import *import, const struct import_file *file, struct bytes *out)
{
    if (!str_eq(file->path, "-"))
        return file_read(import->arena, file->path, out, import->errors);
    struct buf contents = BUF_INIT;
    bool whole = file_read_fd(STDIN_FILENO, &contents);
    int cause = errno;
    out->len = contents.len;
    out->data = buf_finish(&contents, import->arena);
    return whole || fail_at(import->errors, IN_FILE("stdin"),
                            "cannot read it: %s" HINT "pipe the results in", strerror(cause));
}

static bool report_unrecognised(struct import *import, const struct import_file *file)
{
    strings names = reader_names(import->arena);
    if (!*str_skip_space(file->input.text.data))
        return fail_at(import->errors, IN_FILE(file->input.name),
                       "the file is empty, so it has no sample" HINT
                       "check the command that wrote it");
    return fail_at(import->errors, IN_FILE(file->input.name),
                   "no sample found: this is in no format that benchbook recognises" HINT
                   "name one with --format (%s)",
                   strings_join(import->arena, &names, ", "));
}

/* False for a file that is to be left out, with or without an error. */
static bool read_file(struct import *import, struct import_file *file)
{
    struct bytes raw;
    if (!load_bytes(import, file, &raw))
        return false;
    struct errors undecoded = {0};
    bool is_text = input_open(import->arena, str_eq(file->path, "-") ? "stdin" : file->path, raw,
                              &file->input, file->was_named ? import->errors : &undecoded);
    errors_release(&undecoded);
    if (is_text)
        file->reader =
            import->request->reader ? import->request->reader : reader_detect(&file->input);
    if (!file->reader && file->was_named)
        return is_text && report_unrecognised(import, file);
    if (!file->reader) {
        warn_at(import->errors, IN_FILE(file->path), "not recognised, and left out");
        return false;
    }

    const struct read_job job = {import->arena, &file->input, &import->request->options,
                                 file->reader->version, import->errors};
    if (!reader_read(file->reader, &job, &file->reading))
        return false;
    file->digest = reading_digest(import->arena, &file->reading);
    return import_settle_keys(import, file);
}

bool import_read(struct import *import)
{
    size_t failures = import->errors->failures, kept = 0;
    for (size_t i = 0; i < import->files.len; i++) {
        struct import_file *file = import->files.items[i];
        if (read_file(import, file))
            import->files.items[kept++] = file;
    }
    import->files.len = kept;
    if (import->errors->failures != failures)
        return false;
    return kept || fail_at(import->errors, IN_FILE(import->request->paths.items[0]),
                           "no file here has a sample" HINT
                           "name the result files, with --format if they are not recognised");
}
