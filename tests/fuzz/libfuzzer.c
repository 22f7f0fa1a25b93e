/* The entry points of libFuzzer, which passes over --target=NAME as it does all that start so. */
#include <stdint.h>

#include "tests/fuzz/fuzz.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct fuzz_target *chosen;

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    for (int i = 1; i < *argc; i++)
        for (const struct fuzz_target *const *target = fuzz_targets; *target; target++)
            if (str_eq(str_after((*argv)[i], "--target="), (*target)->name))
                chosen = *target;
    PROMISE(chosen, "name a target with --target=NAME");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_run(chosen, (struct bytes){size ? (const char *)data : "", size});
    return 0;
}
