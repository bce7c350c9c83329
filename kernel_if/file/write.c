/* Writing files so that neither a full disk nor a power cut leaves half of one. */
#include "kernel_if/file/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "kernel_if/base/thread.h"

enum { PRIVATE_FOLDER_MODE = 0700, MAX_KEPT_ASIDE = 1000, MAX_COPIED_BYTES = 1 << 30 };

/* A static function that returns an int gives 0 or an errno. */

static int close_after(int cause, int fd) {
    return fd < 0 || close(fd) == 0 || cause ? cause : errno;
}

static bool is_written_in_place(const char *path, const struct stat *old) {
    /* The shell may have opened an ordinary file behind these; it must stay the same file. */
    static const char *const patterns[] = {"/dev/std*", "/dev/fd/*", "/proc/*/fd/*"};
    for (size_t i = 0; i < sizeof patterns / sizeof patterns[0]; i++)
        if (fnmatch(patterns[i], path, FNM_PATHNAME) == 0)
            return true;
    return !S_ISREG(old->st_mode);
}

/* Leaves `*fd` open, or -1. What is written in place is opened with `how`. */
static int write_path(const char *path, int how, const void *bytes, size_t size, int *fd) {
    struct stat old;
    *fd = -1;
    bool exists = stat(path, &old) == 0;
    if (!exists && (errno != ENOENT || !*path))
        return errno;
    if (exists && is_written_in_place(path, &old)) {
        /* Opened anew, a redirected output would not move on, and its next writer would cover us.
         */
        *fd = how == O_APPEND && strcmp(path, "/dev/stdout") == 0
                  ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                  : open(path, O_WRONLY | how | O_NOCTTY | O_CLOEXEC);
        int cause = *fd < 0 ? errno : disk_write(*fd, bytes, size);
        return cause ? cause : disk_sync(*fd);
    }
    if (exists && access(path, W_OK) != 0)
        return errno;
    char target[PATH_MAX];
    int cause = disk_follow_links(path, target);
    return cause ? cause : disk_replace(target, exists ? &old : NULL, bytes, size, fd);
}

static bool check_written(int cause, const char *path, sc_error *error) {
    return !cause || kif_fail_on_file(error, "write", path, cause);
}

bool kif_write_file(const char *path, const void *bytes, size_t size, sc_error *error) {
    int fd;
    int cause = write_path(path, O_APPEND, bytes, size, &fd);
    return check_written(close_after(cause, fd), path, error);
}

static int check_path(const char *path) {
    struct stat old;
    if (stat(path, &old) == 0) {
        if (S_ISDIR(old.st_mode))
            return EISDIR;
        if (access(path, W_OK) != 0)
            return errno;
        if (is_written_in_place(path, &old))
            return 0;
    } else if (errno != ENOENT || !*path) {
        return errno;
    }
    char target[PATH_MAX], folder[PATH_MAX];
    int cause = disk_follow_links(path, target);
    if (cause)
        return cause;
    disk_split_path(target, folder);
    return access(folder, W_OK | X_OK) == 0 ? 0 : errno;
}

bool kif_check_writable(const char *path, sc_error *error) {
    return check_written(check_path(path), path, error);
}

int kif_create_file(const char *path, const void *start, size_t size, sc_error *error) {
    int fd;
    if (check_written(write_path(path, O_TRUNC, start, size, &fd), path, error))
        return fd;
    kif_close(fd);
    return -1;
}

bool kif_append(int fd, const char *path, const void *bytes, size_t size, sc_error *error) {
    return check_written(disk_write(fd, bytes, size), path, error);
}

bool kif_rewrite_start(int fd, const char *path, const void *bytes, size_t size, sc_error *error) {
    return pwrite(fd, bytes, size, 0) >= 0 || errno == ESPIPE ||
           kif_fail_on_file(error, "write", path, errno);
}

bool kif_close_file(int fd, const char *path, sc_error *error) {
    return check_written(close_after(disk_sync_contents(path, fd), fd), path, error);
}

static int make_folder(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
    if (mkdir(path, PRIVATE_FOLDER_MODE) != 0 && errno != EEXIST)
        return errno;
    /* The folder itself goes first, as the contents of a file do. */
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int cause = fd < 0 ? errno : disk_sync(fd);
    cause = close_after(cause ? cause : disk_sync_folder_of(path, fd), fd);
    if (cause)
        rmdir(path); /* or the next try would take it for safe */
    return cause;
}

bool kif_make_folders(const char *path, sc_error *error) {
    char part[PATH_MAX];
    size_t length = strlen(path);
    int cause = length == 0 ? ENOENT : length >= sizeof part ? ENAMETOOLONG : 0;
    for (size_t end = 1; !cause && end <= length; end++) {
        if (path[end] == '/' || end == length) {
            snprintf(part, sizeof part, "%.*s", (int)end, path);
            cause = make_folder(part);
        }
    }
    return !cause || kif_fail_on_file(error, "make the folder", path, cause);
}

/* ---- Keeping a file aside ---- */

static bool holds(const char *path, const kif_file *wanted) {
    kif_file found = {0};
    bool is_same = kif_is_file(path) && kif_read_file(path, wanted->size, &found, IGNORE_ERROR) &&
                   found.size == wanted->size &&
                   memcmp(found.bytes, wanted->bytes, found.size) == 0;
    free(found.bytes);
    return is_same;
}

/* The first name that is free, or that has the same `contents`, which may be NULL. */
static int find_name_aside(const char *path, const char *ending, const kif_file *contents,
                           char aside[PATH_MAX]) {
    for (int number = 1; number <= MAX_KEPT_ASIDE; number++) {
        if ((number == 1 ? snprintf(aside, PATH_MAX, "%s%s", path, ending)
                         : snprintf(aside, PATH_MAX, "%s%s-%d", path, ending, number)) >= PATH_MAX)
            return ENAMETOOLONG;
        struct stat taken;
        if (lstat(aside, &taken) != 0 || (contents && holds(aside, contents)))
            return 0;
    }
    return EEXIST;
}

bool kif_copy_aside(const char *path, const char *ending, char aside[PATH_MAX], sc_error *error) {
    kif_file file;
    if (!kif_read_file(path, MAX_COPIED_BYTES, &file, error))
        return false;
    struct stat old;
    int fd = -1, cause = find_name_aside(path, ending, &file, aside);
    if (!cause)
        cause =
            disk_replace(aside, stat(path, &old) == 0 ? &old : NULL, file.bytes, file.size, &fd);
    free(file.bytes);
    cause = close_after(cause, fd);
    return !cause || kif_fail_on_file(error, "keep a copy of", path, cause);
}

bool kif_move_aside(const char *path, const char *ending, char aside[PATH_MAX], sc_error *error) {
    /* With no journal, a cut in the middle of a rename can lose the file. */
    bool is_copied = disk_kind_of(path) != DISK_OTHER;
    if (is_copied && !kif_copy_aside(path, ending, aside, error))
        return false;
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    int cause = is_copied ? disk_remove(path, fd) : find_name_aside(path, ending, NULL, aside);
    if (!is_copied && !cause)
        cause = rename(path, aside) == 0 ? disk_sync_folder_of(path, fd) : errno;
    kif_close(fd);
    return !cause || kif_fail_on_file(error, "rename", path, cause);
}
