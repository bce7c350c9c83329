/* What the files of this folder share. A function that returns an int gives 0 or an errno. */
#ifndef KIF_FILE_DISK_H
#define KIF_FILE_DISK_H

#include <sys/stat.h>

#include "kernel_if/file/file.h"

enum { DISK_NEW_FILE_MODE = 0666, DISK_PATH_BYTES = PATH_MAX + NAME_MAX };

typedef enum disk_kind { DISK_OTHER, DISK_FAT, DISK_EXFAT } disk_kind;

/* ---- disk.c ---- */

/* Of the folder that `path` is in, whether or not the file is there. */
disk_kind disk_kind_of(const char *path);

/* Returns the last part of `path`. */
const char *disk_split_path(const char *path, char folder[PATH_MAX]);

/* Unlike realpath, this also finds the end of links that lead to no file yet. */
int disk_follow_links(const char *path, char target[PATH_MAX]);

/* The hidden name ".NAME.ENDING" in the same folder. */
void disk_name_beside(const char *path, const char *ending, char beside[DISK_PATH_BYTES]);

int disk_write(int fd, const void *bytes, size_t size);
int disk_sync(int fd);
/* A name lasts only once its folder is on the disk. `fd` is anything open on the same disk. */
int disk_sync_folder_of(const char *path, int fd);
/* For a file that has grown. */
int disk_sync_contents(const char *path, int fd);
/* Unlinks a file, which must be open as `fd`, for good. */
int disk_remove(const char *path, int fd);

/* Waits for the lock of the folder that `path` is in. Gives a descriptor to close, or -1. */
int disk_lock_folder_of(const char *path);

/* On exFAT the new contents have this ending for a moment, during which the file has no name. */
#define DISK_READY_ENDING "ready"

/* ---- replace.c ---- */

/* The new file gets the permissions of `old`, if any. On success `*fd` is the new file, open at its
 * end; otherwise -1. */
int disk_replace(const char *path, const struct stat *old, const void *bytes, size_t size, int *fd);

#endif
