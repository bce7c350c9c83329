/* Paths, and the single steps that put bytes and names on a disk. */
#include "kernel_if/file/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/vfs.h>
#include <unistd.h>

/* As in linux/magic.h, whose older versions lack the second. */
enum { FAT_MAGIC = 0x4d44, EXFAT_MAGIC = 0x2011bab0 };
enum { MAX_LINKS = 40 };

const char *disk_split_path(const char *path, char folder[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    snprintf(folder, PATH_MAX, "%.*s.", (int)(name - path), path);
    return name;
}

int disk_follow_links(const char *path, char target[PATH_MAX]) {
    if (snprintf(target, PATH_MAX, "%s", path) >= PATH_MAX)
        return ENAMETOOLONG;
    for (int links = 0; links < MAX_LINKS; links++) {
        char next[PATH_MAX];
        ssize_t length = readlink(target, next, sizeof next);
        if (length <= 0)
            return 0;
        const char *slash = next[0] == '/' ? NULL : strrchr(target, '/');
        ptrdiff_t kept = slash ? slash + 1 - target : 0;
        if (kept + length >= PATH_MAX)
            return ENAMETOOLONG;
        memcpy(target + kept, next, (size_t)length);
        target[kept + length] = '\0';
    }
    return ELOOP;
}

void disk_name_beside(const char *path, const char *ending, char beside[DISK_PATH_BYTES]) {
    char folder[PATH_MAX];
    const char *name = disk_split_path(path, folder);
    snprintf(beside, DISK_PATH_BYTES, "%s/.%.230s.%.20s", folder, name, ending);
}

disk_kind disk_kind_of(const char *path) {
    char folder[PATH_MAX];
    disk_split_path(path, folder);
    struct statfs disk;
    if (statfs(folder, &disk) != 0)
        return DISK_OTHER;
    return disk.f_type == FAT_MAGIC     ? DISK_FAT
           : disk.f_type == EXFAT_MAGIC ? DISK_EXFAT
                                        : DISK_OTHER;
}

static int write_fully(int fd, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t count = write(fd, bytes, size);
        if (count < 0 && errno != EINTR)
            return errno;
        if (count > 0) {
            bytes += count;
            size -= (size_t)count;
        }
    }
    return 0;
}

/* A closed pipe and a file size limit also raise signals, which would end the program. */
int disk_write(int fd, const void *bytes, size_t size) {
    sigset_t fatal, before;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGPIPE);
    sigaddset(&fatal, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &fatal, &before);
    int cause = write_fully(fd, bytes, size);
    if (cause == EPIPE || cause == EFBIG)
        sigtimedwait(&fatal, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

int disk_sync(int fd) {
    return fsync(fd) == 0 || errno == EINVAL ? 0
                                             : errno; /* EINVAL: it cannot be asked, as a pipe */
}

static int open_folder_of(const char *path) {
    char folder[PATH_MAX];
    disk_split_path(path, folder);
    return open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

int disk_sync_folder_of(const char *path, int fd) {
    int folder = open_folder_of(path);
    if (folder < 0) /* it may not be read, or no descriptor is left */
        return syncfs(fd) == 0 ? 0 : errno;
    int cause = disk_sync(folder);
    close(folder);
    return cause;
}

/* On FAT and exFAT, syncing a folder writes the table of clusters. That goes first: an entry that
 * names free clusters would later share them with another file. */
int disk_sync_contents(const char *path, int fd) {
    int cause = disk_kind_of(path) == DISK_OTHER ? 0 : disk_sync_folder_of(path, fd);
    return cause ? cause : disk_sync(fd);
}

/* Likewise the clusters are freed only when `fd` is closed, after the entry has gone. */
int disk_remove(const char *path, int fd) {
    return unlink(path) == 0 ? disk_sync_folder_of(path, fd) : errno;
}

int disk_lock_folder_of(const char *path) {
    int folder = open_folder_of(path);
    while (folder >= 0 && flock(folder, LOCK_EX) != 0 && errno == EINTR) {
    }
    return folder;
}
