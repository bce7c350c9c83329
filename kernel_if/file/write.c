/* Writing files so that neither a full disk nor a power cut leaves half of one. */
#include "kernel_if/file/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"

#define TEMPORARY_PREFIX ".%.200s.unfinished-"

enum { NEW_FILE_MODE = 0666, PRIVATE_FOLDER_MODE = 0700, MAX_KEPT_ASIDE = 1000, MAX_LINKS = 40 };

/* A static function that returns an int gives 0 or an errno. */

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
static int write_without_signals(int fd, const void *bytes, size_t size) {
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

static int sync_and_close(int fd) {
    int cause = fsync(fd) == 0 || errno == EINVAL ? 0 : errno; /* EINVAL: a pipe or a device */
    return close(fd) == 0 || cause ? cause : errno;
}

static int write_and_close(int fd, const void *bytes, size_t size) {
    int cause = write_without_signals(fd, bytes, size);
    int closing = sync_and_close(fd);
    return cause ? cause : closing;
}

/* Returns the last part of `path`. */
static const char *split_path(const char *path, char folder[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    snprintf(folder, PATH_MAX, "%.*s.", (int)(name - path), path);
    return name;
}

/* Unlike realpath, this also finds the end of links that lead to no file yet. */
static int follow_links(const char *path, char target[PATH_MAX]) {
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

/* A new name lasts only once its folder is on the disk. Some file systems cannot be asked. */
static void sync_folder_of(const char *path) {
    char folder[PATH_MAX];
    split_path(path, folder);
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0)
        sync_and_close(fd);
}

/* As far as this user and this file system allow. A run under sudo must not take a file over. */
static void copy_permissions(int fd, const struct stat *old) {
    int refused = fchown(fd, old->st_uid, old->st_gid);
    (void)refused;
    fchmod(fd, old->st_mode & ACCESSPERMS);
}

/* `old` describes the file that is there now, if there is one. */
static int replace_file(const char *path, const struct stat *old, const void *bytes, size_t size) {
    if (old && access(path, W_OK) != 0)
        return errno;
    char folder[PATH_MAX], temporary[PATH_MAX + NAME_MAX];
    const char *name = split_path(path, folder);
    snprintf(temporary, sizeof temporary, "%s/" TEMPORARY_PREFIX "%x-%" PRIx64, folder, name,
             (unsigned)gettid(), (uint64_t)kif_now());
    int fd = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    if (fd < 0)
        return errno;
    if (old)
        copy_permissions(fd, old);

    int cause = write_and_close(fd, bytes, size);
    if (!cause && rename(temporary, path) != 0)
        cause = errno;
    if (cause)
        unlink(temporary);
    else
        sync_folder_of(path);
    return cause;
}

static bool is_written_in_place(const char *path, const struct stat *old) {
    /* The shell may have opened an ordinary file behind these; it must stay the same file. */
    static const char *const patterns[] = {"/dev/std*", "/dev/fd/*", "/proc/*/fd/*"};
    for (size_t i = 0; i < sizeof patterns / sizeof patterns[0]; i++)
        if (fnmatch(patterns[i], path, FNM_PATHNAME) == 0)
            return true;
    return !S_ISREG(old->st_mode);
}

static int write_path(const char *path, const void *bytes, size_t size) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists && (errno != ENOENT || !*path))
        return errno;
    if (exists && is_written_in_place(path, &old)) {
        /* Opened anew, a redirected output would not move on, and its next writer would cover us.
         */
        int fd = strcmp(path, "/dev/stdout") == 0
                     ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                     : open(path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
        return fd < 0 ? errno : write_and_close(fd, bytes, size);
    }
    char target[PATH_MAX];
    int cause = follow_links(path, target);
    return cause ? cause : replace_file(target, exists ? &old : NULL, bytes, size);
}

static bool check_written(int cause, const char *path, sc_error *error) {
    return !cause || kif_fail_on_file(error, "write", path, cause);
}

bool kif_write_file(const char *path, const void *bytes, size_t size, sc_error *error) {
    return check_written(write_path(path, bytes, size), path, error);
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
    int cause = follow_links(path, target);
    if (cause)
        return cause;
    split_path(target, folder);
    return access(folder, W_OK | X_OK) == 0 ? 0 : errno;
}

bool kif_check_writable(const char *path, sc_error *error) {
    return check_written(check_path(path), path, error);
}

/* Ids start again at each boot, so a file with this thread's own is from an earlier one. */
static bool may_be_writing(pid_t thread) {
    return thread != gettid() && (kill(thread, 0) == 0 || errno != ESRCH);
}

void kif_remove_leftovers(const char *path) {
    char target[PATH_MAX], folder[PATH_MAX], prefix[NAME_MAX];
    if (follow_links(path, target) != 0)
        return;
    int length = snprintf(prefix, sizeof prefix, TEMPORARY_PREFIX, split_path(target, folder));
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strncmp(entry->d_name, prefix, (size_t)length) != 0)
            continue;
        pid_t writer = (pid_t)strtol(entry->d_name + length, NULL, 16);
        if (writer > 0 && !may_be_writing(writer))
            unlinkat(dirfd(listing), entry->d_name, 0);
    }
    closedir(listing);
}

int kif_create_file(const char *path, sc_error *error) {
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOCTTY | O_CLOEXEC, NEW_FILE_MODE);
    if (fd < 0)
        check_written(errno, path, error);
    return fd;
}

bool kif_append(int fd, const char *path, const void *bytes, size_t size, sc_error *error) {
    return check_written(write_without_signals(fd, bytes, size), path, error);
}

bool kif_rewrite_start(int fd, const char *path, const void *bytes, size_t size, sc_error *error) {
    return pwrite(fd, bytes, size, 0) >= 0 || errno == ESPIPE ||
           kif_fail_on_file(error, "write", path, errno);
}

bool kif_close_file(int fd, const char *path, sc_error *error) {
    return check_written(sync_and_close(fd), path, error);
}

static int make_folder(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
    if (mkdir(path, PRIVATE_FOLDER_MODE) != 0 && errno != EEXIST)
        return errno;
    sync_folder_of(path);
    return 0;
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

char *kif_move_aside(const char *path, const char *ending, sc_error *error) {
    int cause = EEXIST;
    for (int number = 1; number <= MAX_KEPT_ASIDE && cause == EEXIST; number++) {
        char *aside;
        if ((number == 1 ? asprintf(&aside, "%s%s", path, ending)
                         : asprintf(&aside, "%s%s-%d", path, ending, number)) < 0) {
            cause = ENOMEM;
            break;
        }
        struct stat taken;
        cause = lstat(aside, &taken) == 0 ? EEXIST : rename(path, aside) == 0 ? 0 : errno;
        if (!cause) {
            sync_folder_of(path);
            return aside;
        }
        free(aside);
    }
    kif_fail_on_file(error, "rename", path, cause);
    return NULL;
}
