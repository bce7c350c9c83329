/* Whole files in and out, and folders. Any thread but the mixer may call these. Every message names
 * the path. */
#ifndef KIF_FILE_FILE_H
#define KIF_FILE_FILE_H

#include <stddef.h>

#include "kernel_if/base/report.h"

typedef struct kif_file {
    char *bytes; /* free() it; a zero that `size` does not count follows the last byte */
    size_t size;
    int cause; /* after a failure, an errno: ENOENT if it is missing, EFBIG if past the limit */
} kif_file;

/* Reads a file or a pipe of at most `limit` bytes. Folders and devices are refused unopened. */
bool kif_read_file(const char *path, size_t limit, kif_file *file, kif_error *error);

/* Makes or replaces a file. After a failure or a power cut it holds all of the old bytes or all of
 * the new. Permissions and symbolic links stay; a pipe or /dev/stdout is simply written to. */
bool kif_write_file(const char *path, const void *bytes, size_t size, kif_error *error);

/* Whether kif_write_file could get that far. Creates nothing. */
bool kif_check_writable(const char *path, kif_error *error);

/* Removes the temporary files that power cuts have left beside `path`. */
void kif_remove_leftovers(const char *path);

/* For a file that is written bit by bit. Creating empties it, and returns -1 on failure.
 * kif_close_file puts it on the disk, and closes it even if that fails. */
int kif_create_file(const char *path, kif_error *error);
bool kif_append(int fd, const char *path, const void *bytes, size_t size, kif_error *error);
bool kif_close_file(int fd, const char *path, kif_error *error);

/* Like mkdir -p. New folders are private to the user. */
bool kif_make_folders(const char *path, kif_error *error);

/* Renames a file to `path` + `ending`, with a number added if that is taken. Returns the new path,
 * to be freed, or NULL. */
char *kif_move_aside(const char *path, const char *ending, kif_error *error);

/* Fails with "cannot VERB PATH: cause; fix", for an errno. */
bool kif_fail_on_file(kif_error *error, const char *verb, const char *path, int cause);

#endif
