/* Optional libraries, each opened at its first use and never closed. A file lists what it calls:
 *
 *     #define ZLIB_CALLS(X) X(inflate) X(inflateEnd)
 *     KIF_LIBRARY(zlib, "libz.so.1", "zlib1g", ZLIB_CALLS);
 *
 * After kif_library_open(&zlib_library, ...) it writes zlib.inflate(...). The table is written
 * once, as the dynamic linker's own would be. */
#ifndef KIF_BASE_LIBRARY_H
#define KIF_BASE_LIBRARY_H

#include <stddef.h>

#include "kernel_if/base/report.h"

typedef struct kif_library {
    const char *file;    /* or several to try, with spaces between them */
    const char *package; /* Debian's */
    const char *const *names;
    void *table; /* a pointer for each name */
    bool is_open;
} kif_library;

#define KIF_POINTER_TO(function) __typeof__(function) *(function);
#define KIF_NAME_OF(function) #function,
#define KIF_LIBRARY(name, file, package, CALLS)                          \
    static struct { CALLS(KIF_POINTER_TO) }(name);                       \
    static const char *const name##_names[] = {CALLS(KIF_NAME_OF) NULL}; \
    static kif_library name##_library = {file, package, name##_names, &(name), false}

/* Any thread but the mixer. The error says that `user`, such as a file's name, needs the package.
 */
bool kif_library_open(kif_library *library, const char *user, sc_error *error);

/* For where the library's headers were missing, or MINIMAL=1 left them out. */
bool kif_fail_left_out(const char *user, const char *development_package, sc_error *error);

#endif
