#include "book/url.h"

#include <strings.h>

#include "base/str.h"

enum url_kind url_kind_of(const char *url)
{
    static const char *const schemes[] = {"http:", "https:", "ftp:", "mailto:", "//"};
    for (size_t i = 0; i < COUNT_OF(schemes); i++)
        if (strncasecmp(url, schemes[i], strlen(schemes[i])) == 0)
            return URL_EXTERNAL;
    return url[strcspn(url, ":/?#")] == ':' ? URL_UNSAFE : URL_LOCAL;
}
