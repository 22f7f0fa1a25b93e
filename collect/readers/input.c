#include "collect/readers/input.h"

#include <limits.h>

#include "base/decode.h"

bool input_open(struct arena *arena, const char *name, struct bytes raw, struct input *out,
                struct errors *errors)
{
    *out = (struct input){.arena = arena, .name = name, .raw = raw};
    if (raw.len >= INT_MAX)
        return fail_at(errors, IN_FILE(name), "the file has 2 GiB or more" HINT "split it");
    out->text = decode_text(arena, raw);
    return true;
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
