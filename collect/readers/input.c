#include "collect/readers/input.h"

#include <limits.h>

#include "base/console.h"
#include "base/decode.h"
#include "base/gzip.h"

enum {
    MOST_INFLATED_MIB = 512,
    SNIFFED_BYTES = 4096,
    BYTES_PER_STRAY = 32, /* a serial line's noise stays below one in this many */
};

bool input_open(struct arena *arena, const char *name, struct bytes raw, struct input *out,
                struct errors *errors)
{
    *out = (struct input){
        .arena = arena, .name = name, .raw = raw, .transcript = bytes_of(""), .text = bytes_of("")};
    if (raw.len >= INT_MAX)
        return fail_at(errors, IN_FILE(name), "the file has 2 GiB or more" HINT "split it");
    if (gzip_is(raw) && !gzip_inflate(arena, name, raw, MOST_INFLATED_MIB, &raw, errors))
        return false;
    out->transcript = decode_text(arena, raw);
    out->text = console_without_chatter(arena, out->transcript);
    return true;
}

bool input_is_binary(const struct input *input)
{
    size_t len = input->text.len < SNIFFED_BYTES ? input->text.len : SNIFFED_BYTES, strays = 0;
    for (const char *at = input->text.data; at < input->text.data + len; at++)
        strays += ((unsigned char)*at < ' ' && !is_space(*at)) || str_starts(at, "\uFFFD");
    return strays > 2 && strays * BYTES_PER_STRAY > len;
}

const json_values *input_json(struct input *input, struct errors *errors)
{
    if (!input->json.is_parsed) {
        struct errors found = {0};
        if (!json_read_documents(input->arena, input->name, input->text, &input->json.documents,
                                 &found)) {
            const struct error *error = &VEC_LAST(&found.list);
            input->json.error_line = error->at.line;
            input->json.error =
                arena_printf(input->arena, "%s" HINT "%s", error->cause, error->hint);
        }
        errors_release(&found);
        input->json.is_parsed = true;
    }
    if (input->json.error && errors)
        errors_add(errors, SEVERITY_ERROR, AT_LINE(input->name, input->json.error_line), "%s",
                   input->json.error);
    return input->json.error ? NULL : &input->json.documents;
}
