/* Mends file names that were written on other systems. */
#include "engine/files/paths.h"

#include <string.h>

#include "kernel_if/base/utf8.h"

bool path_from_foreign(const char *foreign, char path[PATH_MAX]) {
    size_t length = 0;
    path[0] = '\0';
    while (*foreign) {
        if (length + sizeof "four" > PATH_MAX)
            return false;
        uint8_t first_byte = (uint8_t)*foreign;
        uint32_t code = kif_utf8_next(&foreign);
        if (code == KIF_UTF8_INVALID)
            code = first_byte;
        length += (size_t)kif_utf8_encode(code == '\\' ? '/' : code, path + length);
    }
    return true;
}

void path_simplify(char *path) {
    char *end = path;
    for (char *part = path; *part;) {
        size_t length = strcspn(part, "/");
        char *next = part + length + (part[length] != '\0');
        if (length == 2 && part[0] == '.' && part[1] == '.') {
            char *slash = memrchr(path, '/', (size_t)(end - path));
            end = slash ? slash : path;
        } else if (length > 1 || (length == 1 && part[0] != '.')) {
            if (end > path)
                *end++ = '/';
            memmove(end, part, length);
            end += length;
        }
        part = next;
    }
    *end = '\0';
}
