/* Mends file names that were written on other systems. */
#include "engine/files/paths.h"

#include <dirent.h>
#include <string.h>
#include <unistd.h>

#include "engine/base/lines.h"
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

/* `name` is the last part of `path`. */
static bool match_last_part(char *path, char *name) {
    if (access(path, F_OK) == 0)
        return true;
    char first = *name;
    *name = '\0';
    DIR *folder = opendir(*path ? path : ".");
    *name = first;
    if (!folder)
        return false;
    const struct dirent *entry;
    while ((entry = readdir(folder)) && !text_same(entry->d_name, name)) {
    }
    bool is_found = entry != NULL;
    if (is_found)
        memcpy(name, entry->d_name, strlen(name) + 1);
    closedir(folder);
    return is_found;
}

bool path_match_case(char *path) {
    for (char *part = path + strspn(path, "/"); *part; part += strspn(part, "/")) {
        char *end = strchrnul(part, '/'), after = *end;
        *end = '\0';
        bool is_found = match_last_part(path, part);
        *end = after;
        if (!is_found)
            return false;
        part = end;
    }
    return true;
}
