/* File names as other systems write them. */
#ifndef ENGINE_FILES_PATHS_H
#define ENGINE_FILES_PATHS_H

#include <limits.h>
#include <stdbool.h>

/* Copies with forward slashes, and Latin-1 turned into UTF-8. False if it is too long. */
bool path_from_foreign(const char *foreign, char path[PATH_MAX]);

/* Drops "." and empty parts, and each ".." with the part before it. */
void path_simplify(char *path);

#endif
