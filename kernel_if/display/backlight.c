#include "kernel_if/display/backlight.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/device.h"
#include "kernel_if/base/thread.h"

#define WRITE_PATIENCE (100 * KIF_MILLISECOND)

enum { VALUE_BYTES = 32, NO_LEVEL = -1, WRITER_HAS_LEFT = -2 };

static int open_attribute(const char *folder, const char *name, int flags) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return open(path, flags | O_CLOEXEC);
}

/* An attribute that cannot be read is empty. */
static const char *read_text(const char *folder, const char *name, char text[VALUE_BYTES]) {
    int fd = open_attribute(folder, name, O_RDONLY);
    ssize_t length = fd < 0 ? 0 : read(fd, text, VALUE_BYTES - 1);
    text[length > 0 ? length : 0] = '\0';
    kif_close(fd);
    return text;
}

static long read_number(const char *folder, const char *name) {
    char text[VALUE_BYTES];
    return strtol(read_text(folder, name, text), NULL, 10);
}

static int open_brightness(const kif_backlight *self, int flags) {
    kif_forks_hold();
    int fd = kif_device_mark(open_attribute(self->folder, "brightness", flags));
    kif_forks_allow();
    return fd;
}

/* A level may go through firmware or a monitor's cable, and take its time. */
typedef struct writer_errand {
    kif_errand errand;
    int fd, failure;
    atomic_long next_level;
} writer_errand;

static void run_writer(kif_errand *errand) {
    writer_errand *self = (writer_errand *)errand;
    long none;
    do {
        if (dprintf(self->fd, "%ld\n", atomic_exchange(&self->next_level, NO_LEVEL)) < 0)
            self->failure = errno;
        none = NO_LEVEL;
    } while (!atomic_compare_exchange_strong(&self->next_level, &none, WRITER_HAS_LEFT));
    kif_device_close(self->fd);
}

/* False if the writer has left. Otherwise this level replaces any that is waiting. */
static bool pass_to_writer(writer_errand *writer, long level) {
    for (long waiting = writer->next_level; waiting != WRITER_HAS_LEFT;)
        if (atomic_compare_exchange_weak(&writer->next_level, &waiting, level))
            return true;
    return false;
}

/* Returns 0 or an errno. A write that is slow counts as a success. */
static int write_brightness(kif_backlight *self, long level) {
    level = level > 0 ? level : 0;
    if (self->writer && pass_to_writer((writer_errand *)self->writer, level))
        return 0;
    int fd = open_brightness(self, O_WRONLY | O_TRUNC);
    if (fd < 0 && self->is_applied)
        fd = kif_device_copy(self->fd);
    if (fd < 0)
        return errno;
    writer_errand *writer = malloc(sizeof *writer);
    if (!writer) {
        kif_device_close(fd);
        return ENOMEM;
    }
    *writer = (writer_errand){
        .errand = {.run = run_writer, .done_fd = -1}, .fd = fd, .next_level = level};
    kif_errand_end(self->writer);
    self->writer = &writer->errand;
    kif_errand_start(self->writer);
    return kif_errand_wait(self->writer, kif_now() + WRITE_PATIENCE) ? writer->failure : 0;
}

/* The kernel's advice where there are several: firmware, then platform, then raw. */
static int rank_of(const char *folder) {
    char type[VALUE_BYTES];
    read_text(folder, "type", type);
    return strcmp(type, "firmware\n") == 0 ? 3 : strcmp(type, "platform\n") == 0 ? 2 : 1;
}

static bool take_best(kif_backlight *self, const char *pattern) {
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    int best_rank = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *folder = dirname(found.gl_pathv[i]);
        long maximum = read_number(folder, "max_brightness");
        int rank = rank_of(folder);
        if (maximum > 0 && rank > best_rank) {
            best_rank = rank;
            self->maximum = maximum;
            snprintf(self->folder, sizeof self->folder, "%s", folder);
        }
    }
    globfree(&found);
    return best_rank > 0;
}

bool kif_backlight_find(kif_backlight *backlight, const char *connector, sc_error *error) {
    char own[PATH_MAX];
    snprintf(own, sizeof own, "/sys/class/drm/card*-%s/*/max_brightness", connector);
    return take_best(backlight, own) ||
           take_best(backlight, "/sys/class/backlight/*/max_brightness") ||
           fail_missing(error, "this display has no backlight that Linux can set: "
                               "/sys/class/backlight is empty");
}

void kif_backlight_choose(kif_backlight *backlight, float level) {
    long steps = lround(fmin(level, 1) * (double)backlight->maximum);
    /* Many panels have few steps, and only 0 should mean dark. */
    backlight->wanted = level <= 0 ? 0 : steps < 1 ? 1 : steps;
}

static bool explain(const kif_backlight *self, int failure, sc_error *error) {
    if (failure != EACCES)
        return fail_errno(error, failure, "cannot set the backlight %s: %s", self->folder,
                          strerror(failure));
    return fail_forbidden(
        error,
        "no permission to set the backlight; run `sudo chgrp video %s/brightness && "
        "sudo chmod g+w %s/brightness`, or do that in a udev rule",
        self->folder, self->folder);
}

bool kif_backlight_check_access(const kif_backlight *backlight, sc_error *error) {
    int fd = open_attribute(backlight->folder, "brightness", O_WRONLY);
    if (fd < 0)
        return explain(backlight, errno, error);
    close(fd);
    return true;
}

static void remember_original(kif_backlight *self, kif_session *session) {
    self->original = read_number(self->folder, "brightness");
    self->fd = open_brightness(self, O_WRONLY);
    if (self->fd < 0)
        return;
    session->ops->guard_backlight(session, self->fd, self->original);
    self->is_applied = true;
}

bool kif_backlight_apply(kif_backlight *backlight, kif_session *session, sc_error *error) {
    if (!backlight->folder[0])
        return true;
    if (!backlight->is_applied)
        remember_original(backlight, session);
    int failure = write_brightness(backlight, backlight->wanted);
    return !failure || explain(backlight, failure, error);
}

void kif_backlight_restore(kif_backlight *backlight, kif_session *session) {
    if (!backlight->is_applied)
        return;
    write_brightness(backlight, backlight->original);
    session->ops->guard_backlight(session, -1, 0);
    kif_device_close(backlight->fd);
    backlight->is_applied = false;
}

/* The console is about to be given back, and the process may end before a slow write does. */
void kif_backlight_close(kif_backlight *backlight) {
    if (backlight->writer)
        kif_errand_wait(backlight->writer, kif_now() + KIF_SECOND);
    kif_errand_end(backlight->writer);
    backlight->writer = NULL;
}
