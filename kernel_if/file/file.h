/* Whole files in and out, and folders. Any thread but the mixer may call these. Every message names
 * the path. */
#ifndef KIF_FILE_FILE_H
#define KIF_FILE_FILE_H

#include <limits.h>
#include <stddef.h>

#include "kernel_if/base/report.h"

typedef struct kif_file {
    char *bytes; /* free() it; a zero that `size` does not count follows the last byte */
    size_t size;
    int cause; /* after a failure, an errno: ENOENT if it is missing, EFBIG if past the limit */
} kif_file;

/* Reads a file or a pipe of at most `limit` bytes. Folders and devices are refused unopened. */
bool kif_read_file(const char *path, size_t limit, kif_file *file, sc_error *error);

/* True if what was read is what a power cut leaves of a file's first writing on FAT: a bare name.
 */
bool kif_was_never_written(const char *path, const kif_file *file);

/* Makes or replaces a file. After a failure or a power cut kif_read_file gives all of the old bytes
 * or all of the new; after success, the new. Permissions and symbolic links stay; a pipe or
 * /dev/stdout is simply written to. */
bool kif_write_file(const char *path, const void *bytes, size_t size, sc_error *error);

/* Whether kif_write_file could get that far. Creates nothing. */
bool kif_check_writable(const char *path, sc_error *error);

/* For a file that is written bit by bit. Creating replaces it with `start`, as kif_write_file
 * would, and returns -1 on failure. A pipe's start cannot be rewritten, and stays. kif_close_file
 * puts the rest on the disk, and closes the file even if that fails. */
int kif_create_file(const char *path, const void *start, size_t size, sc_error *error);
bool kif_append(int fd, const char *path, const void *bytes, size_t size, sc_error *error);
bool kif_rewrite_start(int fd, const char *path, const void *bytes, size_t size, sc_error *error);
bool kif_close_file(int fd, const char *path, sc_error *error);

/* True if something other than a folder is there. */
bool kif_is_file(const char *path);

/* The folder that the running program is in. */
bool kif_program_folder(char folder[PATH_MAX]);

/* Respells each part of `path` as an entry that exists and is the same to `is_same`, which takes
 * only names of equal length for the same. False if there is none. */
typedef bool kif_name_test(const char *one, const char *other);
bool kif_match_names(char *path, kif_name_test *is_same);

/* Like mkdir -p. New folders are private to the user. */
bool kif_make_folders(const char *path, sc_error *error);

/* Each keeps a file as `path` + `ending`, with a number added if that is taken, and says where. */
bool kif_move_aside(const char *path, const char *ending, char aside[PATH_MAX], sc_error *error);
bool kif_copy_aside(const char *path, const char *ending, char aside[PATH_MAX], sc_error *error);

/* Fails with "cannot VERB PATH: cause; fix", for an errno. */
bool kif_fail_on_file(sc_error *error, const char *verb, const char *path, int cause);

#endif
