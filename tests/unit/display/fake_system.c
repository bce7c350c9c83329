/* Routes system calls to the scripted kernel. Our own come here through the linker's --wrap
 * (see tools/mk/test.mk); libdrm's come because this file defines ioctl. */
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/netlink.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "kernel_if/base/device.h"
#include "kernel_if/base/errand.h"
#include "tests/unit/display/fake_inside.h"
#include "tests/unit/support/testing.h"

#define WRAPPED(name) extern __typeof__(name) __real_##name, __wrap_##name
WRAPPED(bind);
WRAPPED(close);
WRAPPED(epoll_create1);
WRAPPED(epoll_ctl);
WRAPPED(glob64);
WRAPPED(kif_device_copy);
WRAPPED(kif_errand_wait);
WRAPPED(mmap64);
WRAPPED(open64);
WRAPPED(socket);
WRAPPED(timerfd_create);

fake_machine machine;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static char root[256]; /* stands for / */
static int uevent_ends[2] = {-1, -1}, wall_clock_timer = -1;

void fake_lock(void) {
    pthread_mutex_lock(&lock);
}

void fake_unlock(void) {
    pthread_mutex_unlock(&lock);
}

static bool must_fail(void) {
    fake_lock();
    bool fails = machine.calls_until_failure > 0 && --machine.calls_until_failure == 0;
    fake_unlock();
    if (fails)
        errno = machine.failure;
    return fails;
}

/* ---- Errands ---- */

static atomic_int card_copy = -1; /* the one through which an errand probes */

int __wrap_kif_device_copy(int fd) {
    int copy = __real_kif_device_copy(fd);
    fake_lock();
    if (fake_find_file(fd))
        card_copy = copy;
    fake_unlock();
    return copy;
}

bool __wrap_kif_errand_wait(kif_errand *errand, int64_t deadline) {
    return __real_kif_errand_wait(errand, machine.has_slow_drivers ? deadline : KIF_NEVER);
}

/* Asking for no modes is what makes Linux probe. */
static void stall_if_probing(int fd, unsigned long request, const void *argument) {
    if (fd != card_copy && (request != DRM_IOCTL_MODE_GETCONNECTOR ||
                            ((const struct drm_mode_get_connector *)argument)->count_modes != 0))
        return;
    machine.stalled_probes += machine.has_slow_drivers;
    for (int64_t deadline = kif_now() + PATIENCE; machine.has_slow_drivers;) {
        if (kif_now() > deadline)
            abort(); /* the test's own thread is held up */
        kif_sleep_until(kif_now() + KIF_MILLISECOND);
    }
}

/* ---- Cards ---- */

static bool gives_something_back(unsigned long request) {
    return request == DRM_IOCTL_DROP_MASTER || request == DRM_IOCTL_MODE_RMFB ||
           request == DRM_IOCTL_MODE_DESTROY_DUMB || request == DRM_IOCTL_MODE_DESTROYPROPBLOB;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    stall_if_probing(fd, request, argument);
    fake_lock();
    fake_file *file = fake_find_file(fd);
    int failure = 0;
    if (file)
        failure = !gives_something_back(request) && must_fail()
                      ? errno
                      : fake_ioctl(file, request, argument);
    fake_unlock();
    if (!file)
        return (int)syscall(SYS_ioctl, fd, request, argument);
    if (failure)
        errno = failure;
    return failure ? -1 : 0;
}

int __wrap_open64(const char *path, int flags, ...) {
    static const char card[] = "/dev/dri/card";
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    if (machine.has_read_only_sysfs && (flags & O_WRONLY) && strstr(path, "/sys/")) {
        errno = EACCES;
        return -1;
    }
    char inside[512];
    snprintf(inside, sizeof inside, "%s%s", root, path);
    if (strcmp(path, "/proc/cmdline") == 0 || strncmp(path, "/sys/class/graphics/", 20) == 0)
        return __real_open64(inside, flags, mode);
    if (strncmp(path, card, strlen(card)) != 0)
        return __real_open64(path, flags, mode);
    fake_lock();
    int fd = must_fail() ? -1 : fake_open_card((int)strtol(path + strlen(card), NULL, 10));
    fake_unlock();
    return fd;
}

int __wrap_close(int fd) {
    fake_lock();
    if (fd == card_copy)
        card_copy = -1;
    fake_file *file = fake_find_file(fd);
    if (file)
        fake_forget_file(file);
    if (fd >= 0 && fd == uevent_ends[0]) {
        __real_close(uevent_ends[1]);
        uevent_ends[0] = uevent_ends[1] = -1;
    }
    fake_unlock();
    return __real_close(fd);
}

void *__wrap_mmap64(void *address, size_t size, int access, int flags, int fd, off64_t offset) {
    fake_lock();
    const fake_file *file = fake_find_file(fd);
    const fake_buffer *buffer = file ? fake_find_buffer(file->card, (uint64_t)offset >> 32) : NULL;
    void *mapping = MAP_FAILED;
    if (!buffer)
        mapping = __real_mmap64(address, size, access, flags, fd, offset);
    else if (!must_fail())
        mapping = __real_mmap64(address, size, access, flags, buffer->memory, 0);
    fake_unlock();
    return mapping;
}

static int open_device(kif_session *session, const char *path, int flags) {
    (void)session;
    return __wrap_open64(path, flags);
}

static void close_device(kif_session *session, int fd) {
    (void)session;
    __wrap_close(fd);
}

static void guard_backlight(kif_session *session, int fd, long level) {
    (void)session;
    machine.guarded_backlight = fd < 0 ? 0 : level;
}

/* ---- /dev and /sys ---- */

/* Cards keep their usual names. Files of sysfs are real ones, under `root`. */
int __wrap_glob64(const char *pattern, int flags, int (*on_error)(const char *, int),
                  glob64_t *found) {
    char inside[512];
    snprintf(inside, sizeof inside, "%s%s", root, pattern);
    int result = must_fail() ? GLOB_ABORTED : __real_glob64(inside, flags, on_error, found);
    for (size_t i = 0; strncmp(pattern, "/dev/", 5) == 0 && i < found->gl_pathc; i++) {
        char *path = found->gl_pathv[i];
        memmove(path, path + strlen(root), strlen(path) - strlen(root) + 1);
    }
    return result;
}

const char *fake_write_file(const char *path, const char *text) {
    char name[256], folder[512];
    snprintf(folder, sizeof folder, "%s%s", root, path);
    for (char *slash = folder + strlen(root); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(folder, 0700);
        *slash = '/';
    }
    snprintf(name, sizeof name, "%s%s", strrchr(root, '/') + 1, path);
    return scratch_file(name, text, strlen(text));
}

void fake_reset(void) {
    static const kif_session_ops ops = {.open_device = open_device,
                                        .close_device = close_device,
                                        .guard_backlight = guard_backlight};
    static int generation;
    char name[32];
    fake_remove_all_cards();
    snprintf(name, sizeof name, "root%d", generation++);
    snprintf(root, sizeof root, "%s", scratch_path(name));
    machine = (fake_machine){.session = {.ops = &ops, .fd = -1}};
}

/* ---- Uevents and timers ---- */

int __wrap_socket(int domain, int type, int protocol) {
    if (domain != AF_NETLINK)
        return __real_socket(domain, type, protocol);
    errno = EAFNOSUPPORT;
    if (machine.forbids_netlink || must_fail())
        return -1;
    return socketpair(AF_UNIX, type, 0, uevent_ends) == 0 ? uevent_ends[0] : -1;
}

int __wrap_bind(int fd, __CONST_SOCKADDR_ARG address, socklen_t size) {
    return fd != uevent_ends[0] ? __real_bind(fd, address, size) : must_fail() ? -1 : 0;
}

void fake_send_uevent(const char *subsystem) {
    char fields[128];
    int size = snprintf(fields, sizeof fields, "change@/devices/x%cSUBSYSTEM=%s%cSEQNUM=1", 0,
                        subsystem, 0);
    if (uevent_ends[1] >= 0)
        send(uevent_ends[1], fields, (size_t)size + 1, 0);
}

int __wrap_timerfd_create(clockid_t clock, int flags) {
    int timer = must_fail() ? -1 : __real_timerfd_create(clock, flags);
    if (clock == CLOCK_REALTIME)
        wall_clock_timer = timer;
    return timer;
}

void fake_set_wall_clock(void) {
    timerfd_settime(wall_clock_timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1}, NULL);
}

int __wrap_epoll_create1(int flags) {
    return must_fail() ? -1 : __real_epoll_create1(flags);
}

int __wrap_epoll_ctl(int set, int operation, int fd, struct epoll_event *event) {
    return operation == EPOLL_CTL_ADD && must_fail() ? -1
                                                     : __real_epoll_ctl(set, operation, fd, event);
}

/* ---- Leaks ---- */

int fake_count_descriptors(void) {
    glob64_t found = {0};
    __real_glob64("/proc/self/fd/*", GLOB_NOSORT, NULL, &found);
    int count = (int)found.gl_pathc;
    globfree64(&found);
    return count;
}

int fake_count_mappings(void) {
    FILE *maps = fopen("/proc/self/maps", "re");
    assert_non_null(maps);
    int count = 0;
    for (char line[512]; fgets(line, sizeof line, maps);)
        count += strstr(line, "fake-scan-out") != NULL;
    fclose(maps);
    return count;
}
