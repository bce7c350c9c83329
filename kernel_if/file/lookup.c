/* What lies at a path. */
#include "kernel_if/file/file.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool kif_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

bool kif_program_folder(char folder[PATH_MAX]) {
    ssize_t length = readlink("/proc/self/exe", folder, PATH_MAX);
    char *slash = length > 0 ? memrchr(folder, '/', (size_t)length) : NULL;
    if (slash)
        *slash = '\0';
    return slash != NULL;
}

/* `name` is the last part of `path`. */
static bool match_last_part(char *path, char *name, kif_name_test *is_same) {
    if (access(path, F_OK) == 0)
        return true;
    char first = *name;
    *name = '\0';
    DIR *folder = opendir(*path ? path : ".");
    *name = first;
    if (!folder)
        return false;
    const struct dirent *entry;
    while ((entry = readdir(folder)) && !is_same(entry->d_name, name)) {
    }
    bool is_found = entry != NULL;
    if (is_found)
        memcpy(name, entry->d_name, strlen(name) + 1);
    closedir(folder);
    return is_found;
}

bool kif_match_names(char *path, kif_name_test *is_same) {
    for (char *part = path + strspn(path, "/"); *part; part += strspn(part, "/")) {
        char *end = strchrnul(part, '/'), after = *end;
        *end = '\0';
        bool is_found = match_last_part(path, part, is_same);
        *end = after;
        if (!is_found)
            return false;
        part = end;
    }
    return true;
}
