/* Passing quickly over the long stretches of a text that need no attention. */
#ifndef BASE_SCAN_H
#define BASE_SCAN_H

#include <stdbool.h>

/* The first byte before `end` that is not plain; else `end`. If `is_plain` is inline and joins its
 * tests with & and not &&, the compiler tests a whole stride at once. */
static inline const char *scan_while(const char *at, const char *end, bool (*is_plain)(char))
{
    enum {
        STRIDE = 16
    };
    for (; end - at >= STRIDE; at += STRIDE) {
        unsigned char others = 0;
        for (int i = 0; i < STRIDE; i++)
            others |= !is_plain(at[i]);
        if (others)
            break;
    }
    while (at < end && is_plain(*at))
        at++;
    return at;
}

#endif
