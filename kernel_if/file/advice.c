/* What to tell a user when a file call fails. */
#include "kernel_if/file/file.h"

#include <errno.h>
#include <string.h>

static const char *fix_for(int cause) {
    switch (cause) {
    case ENOENT:
    case ENOTDIR:
    case ELOOP:
    case ENAMETOOLONG:
        return "check the path";
    case EISDIR:
        return "name a file, not a folder";
    case EACCES:
    case EPERM:
        return "check its permissions and its folder's";
    case EROFS:
        return "choose a place that can be written to";
    case ENOSPC:
    case EDQUOT:
        return "free some space";
    case EFBIG:
        return "raise the limit with `ulimit -f`";
    case EMFILE:
        return "raise the limit with `ulimit -n`";
    case ENOMEM:
        return "close other programs";
    case EPIPE:
        return "check the program that reads it";
    default:
        return "check the disk";
    }
}

bool kif_fail_on_file(sc_error *error, const char *verb, const char *path, int cause) {
    return fail_errno(error, cause, "cannot %s %.300s: %s; %s", verb, *path ? path : "\"\"",
                      strerror(cause), fix_for(cause));
}
