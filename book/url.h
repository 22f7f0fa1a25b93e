/* What a URL in a book may do. */
#ifndef BOOK_URL_H
#define BOOK_URL_H

enum url_kind {
    URL_LOCAL,    /* a path or a fragment */
    URL_EXTERNAL, /* another site or a mail address */
    URL_UNSAFE,   /* any other scheme, such as javascript: or data: */
};

enum url_kind url_kind_of(const char *url);

#endif
