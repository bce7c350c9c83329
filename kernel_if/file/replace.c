/* Replacing a file so that a power cut leaves the old contents or the new. A journal makes a rename
 * atomic. FAT and exFAT have none, so there each step must be on the disk before the next. */
#include "kernel_if/file/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "kernel_if/base/thread.h"

enum { MOST_WRITERS = 1000 };

/* Without O_NONBLOCK, a pipe of that name would wait for a writer. */
static int open_to_hold(const char *path) {
    return open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
}

/* ---- The temporary file. Whoever holds its lock owns its name. ---- */

static bool has_name(int fd, const char *path) {
    struct stat held, named;
    return fstat(fd, &held) == 0 && lstat(path, &named) == 0 && held.st_ino == named.st_ino &&
           held.st_dev == named.st_dev;
}

static void remove_if_abandoned(const char *temporary) {
    int fd = open_to_hold(temporary);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0 && has_name(fd, temporary))
        disk_remove(temporary, fd);
    kif_close(fd);
}

static int create_temporary(const char *path, char temporary[DISK_PATH_BYTES], int *fd) {
    for (int number = 0; number < MOST_WRITERS; number++) {
        char ending[32];
        snprintf(ending, sizeof ending, "unfinished-%d", number);
        disk_name_beside(path, ending, temporary);
        remove_if_abandoned(temporary);
        *fd = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DISK_NEW_FILE_MODE);
        if (*fd < 0 && errno != EEXIST)
            return errno;
        /* Until it is locked, another writer may take it for abandoned. */
        if (*fd >= 0 && (flock(*fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
            has_name(*fd, temporary))
            return 0;
        kif_close(*fd);
    }
    *fd = -1;
    return EEXIST;
}

/* As far as this user and this file system allow. A run under sudo must not take a file over. */
static void copy_permissions(int fd, const struct stat *old) {
    int refused = fchown(fd, old->st_uid, old->st_gid);
    (void)refused;
    fchmod(fd, old->st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

/* ---- Giving it the name ---- */

static int rename_for_good(const char *from, const char *to, int fd) {
    return rename(from, to) == 0 ? disk_sync_folder_of(to, fd) : errno;
}

/* On FAT the name points to the old clusters until the file itself is synced, so the old file is
 * held open to keep them. The folder goes first, or two names would share the new clusters. */
static int rename_over(const char *temporary, const char *path, int fd) {
    int old = open_to_hold(path);
    int cause = rename(temporary, path) == 0 ? 0 : errno;
    if (!cause) {
        int folders = disk_sync_folder_of(path, fd), files = disk_sync(fd);
        cause = folders ? folders : files;
    }
    kif_close(old);
    return cause;
}

static int remove_if_there(const char *path) {
    int fd = open_to_hold(path);
    int cause = fd >= 0 ? disk_remove(path, fd) : errno == ENOENT ? 0 : errno;
    kif_close(fd);
    return cause;
}

/* On exFAT, renaming over a file changes two entries, and a cut between them leaves neither or
 * both. So the old one goes in a step of its own, while the new has a name that readers know. */
static int rename_in_steps(const char *temporary, const char *path, int fd) {
    char ready[DISK_PATH_BYTES];
    disk_name_beside(path, DISK_READY_ENDING, ready);
    bool was_cut_short = !kif_is_file(path) && kif_is_file(ready);
    int cause = was_cut_short ? rename_for_good(ready, path, fd) : remove_if_there(ready);
    if (!cause)
        cause = rename_for_good(temporary, ready, fd);
    if (!cause)
        cause = remove_if_there(path);
    if (!cause)
        cause = rename_for_good(ready, path, fd);
    return cause;
}

int disk_replace(const char *path, const struct stat *old, const void *bytes, size_t size,
                 int *fd) {
    char temporary[DISK_PATH_BYTES];
    *fd = -1;
    int cause = create_temporary(path, temporary, fd);
    if (cause)
        return cause;
    if (old)
        copy_permissions(*fd, old);

    disk_kind kind = disk_kind_of(path);
    cause = disk_write(*fd, bytes, size);
    if (!cause)
        cause = disk_sync_contents(path, *fd);
    /* With no journal, the steps of two writers must not mingle. */
    int lock = kind == DISK_OTHER ? -1 : disk_lock_folder_of(path);
    if (!cause)
        cause = (kind == DISK_EXFAT ? rename_in_steps : rename_over)(temporary, path, *fd);
    /* Frees the old clusters on the disk too, or each cut after a save would strand them. */
    if (!cause && kind == DISK_FAT)
        cause = disk_sync(*fd);
    kif_close(lock);
    if (!cause)
        return 0;

    if (has_name(*fd, temporary))
        disk_remove(temporary, *fd);
    close(*fd);
    *fd = -1;
    return cause;
}
