#include "base/embedded.h"

#include "base/str.h"

const struct embedded_file *embedded_find(const char *name)
{
    for (const struct embedded_file *file = embedded_files; file->name; file++)
        if (str_eq(file->name, name))
            return file;
    return NULL;
}
