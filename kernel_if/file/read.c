/* Reading a whole file, whatever the path turns out to name. */
#include "kernel_if/file/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "kernel_if/base/thread.h"

enum { KIB = 1024, MIB = 1024 * KIB, FIRST_CAPACITY = 4 * KIB };

static bool is_dev_null(const struct stat *status) {
    return S_ISCHR(status->st_mode) && status->st_rdev == makedev(1, 3);
}

/* Returns 0 or an errno, as do the next two. Pipes and /proc do not know their size, so it is only
 * a hint. */
static int read_to_end(int fd, size_t size_hint, size_t limit, kif_file *file) {
    size_t capacity = 0;
    for (;;) {
        if (file->size == capacity) {
            capacity = capacity ? capacity * 2 : size_hint ? size_hint + 1 : FIRST_CAPACITY;
            if (capacity > limit)
                capacity = limit + 1;
            char *grown = realloc(file->bytes, capacity);
            if (!grown)
                return ENOMEM;
            file->bytes = grown;
        }
        ssize_t count = read(fd, file->bytes + file->size, capacity - file->size);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0) {
            file->bytes[file->size] = '\0';
            return count < 0 ? errno : 0;
        }
        file->size += (size_t)count;
        if (file->size > limit)
            return EFBIG;
    }
}

static int check_kind(const struct stat *status, size_t limit) {
    if (S_ISDIR(status->st_mode))
        return EISDIR;
    if (!S_ISREG(status->st_mode) && !S_ISFIFO(status->st_mode) && !is_dev_null(status))
        return ENODEV;
    return (uint64_t)status->st_size > limit ? EFBIG : 0;
}

static int read_path(const char *path, size_t limit, kif_file *file) {
    struct stat status;
    int cause = stat(path, &status) == 0 ? check_kind(&status, limit) : errno;
    if (cause)
        return cause;

    /* Opening a pipe that has no writer would wait for ever. */
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (fd < 0)
        return errno;
    fcntl(fd, F_SETFL, 0);
    cause = read_to_end(fd, (size_t)status.st_size, limit, file);
    close(fd);
    return !cause && S_ISFIFO(status.st_mode) && file->size == 0 ? ENODATA : cause;
}

/* On exFAT a file may be missing because it is being replaced, or was when the power went. */
static int read_successor(const char *path, size_t limit, kif_file *file) {
    char target[PATH_MAX], ready[DISK_PATH_BYTES];
    if (disk_follow_links(path, target) != 0 || disk_kind_of(target) != DISK_EXFAT)
        return ENOENT;
    disk_name_beside(target, DISK_READY_ENDING, ready);
    int lock = disk_lock_folder_of(target);
    int cause = read_path(kif_is_file(target) ? target : ready, limit, file);
    kif_close(lock);
    return cause;
}

bool kif_was_never_written(const char *path, const kif_file *file) {
    return file->size == 0 && disk_kind_of(path) == DISK_FAT;
}

static bool fail_too_large(sc_error *error, const char *path, size_t limit) {
    size_t unit = limit % MIB == 0 ? MIB : limit % KIB == 0 ? KIB : 1;
    const char *unit_name = unit == MIB ? "MiB" : unit == KIB ? "KiB" : "bytes";
    return fail_unsupported(
        error, "%s is larger than the limit of %zu %s; check that it is the right file", path,
        limit / unit, unit_name);
}

bool kif_read_file(const char *path, size_t limit, kif_file *file, sc_error *error) {
    *file = (kif_file){0};
    size_t most = limit < SIZE_MAX / 2 ? limit : SIZE_MAX / 2;
    int cause = read_path(path, most, file);
    if (cause == ENOENT)
        cause = read_successor(path, most, file);
    if (!cause)
        return true;

    free(file->bytes);
    *file = (kif_file){.cause = cause};
    switch (cause) {
    case EFBIG:
        return fail_too_large(error, path, limit);
    case ENODEV:
        return fail_unsupported(error, "%s is a device or a socket; name an ordinary file", path);
    case ENODATA:
        return sc_fail(error, "%s is a pipe with nothing in it; start its writer first", path);
    default:
        return kif_fail_on_file(error, "read", path, cause);
    }
}
