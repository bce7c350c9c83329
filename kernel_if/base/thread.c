#include "kernel_if/base/thread.h"

#include <errno.h>
#include <link.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"

static int add_thread_locals(struct dl_phdr_info *module, size_t size, void *total) {
    (void)size;
    for (int i = 0; i < module->dlpi_phnum; i++)
        if (module->dlpi_phdr[i].p_type == PT_TLS)
            *(size_t *)total += module->dlpi_phdr[i].p_memsz;
    return 0;
}

/* A stack counts in full under mlockall, strict overcommit and `ulimit -v`. Threads that run the
 * game's jobs keep the usual size. glibc takes thread-local variables out of the stack. */
static void choose_stack(pthread_attr_t *attributes, const char *name) {
    static const char *const modest[] = {"sc-console", "sc-mixer", "sc-audio", "sc-network",
                                         "sc-trial"};
    size_t least = 1 << 20, usual = 0;
    dl_iterate_phdr(add_thread_locals, &least);
    pthread_attr_getstacksize(attributes, &usual);
    bool takes_least = usual < least; /* musl's is 128 KiB */
    for (size_t i = 0; i < sizeof modest / sizeof modest[0]; i++)
        takes_least |= strcmp(name, modest[i]) == 0;
    if (takes_least)
        pthread_attr_setstacksize(attributes, least);
}

bool kif_thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument,
                      sc_error *error) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++)
        sigdelset(&blocked, faults[i]);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    choose_stack(&attributes, name);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    int failure = pthread_create(thread, &attributes, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    if (failure)
        return fail_errno(error, failure,
                          "cannot start the thread %s: %s; raise the limit with `ulimit -u`", name,
                          strerror(failure));
    pthread_setname_np(*thread, name);
    return true;
}

int64_t kif_thread_time(pthread_t thread) {
    clockid_t clock;
    struct timespec used;
    if (pthread_getcpuclockid(thread, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return 0;
    return used.tv_sec * KIF_SECOND + used.tv_nsec;
}

int kif_niceness(void) {
    return getpriority(PRIO_PROCESS, 0);
}

void kif_set_niceness(int niceness) {
    setpriority(PRIO_PROCESS, 0, niceness);
}

int kif_process_id(void) {
    return getpid();
}

bool kif_is_main_thread(void) {
    return gettid() == getpid();
}

void kif_cond_init(pthread_cond_t *cond) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(cond, &attributes);
    pthread_condattr_destroy(&attributes);
}

bool kif_cond_wait_until(pthread_cond_t *cond, pthread_mutex_t *mutex, int64_t deadline) {
    if (deadline == KIF_NEVER)
        return pthread_cond_wait(cond, mutex) == 0;
    struct timespec until = kif_timespec(deadline);
    return pthread_cond_timedwait(cond, mutex, &until) == 0;
}

int kif_eventfd_open(sc_error *error) {
    int fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (fd < 0)
        sc_fail(error, "cannot make an eventfd: %s; raise the limit with `ulimit -n`",
                strerror(errno));
    return fd;
}

void kif_eventfd_signal(int fd) {
    eventfd_write(fd, 1);
}

bool kif_eventfd_clear(int fd) {
    eventfd_t count;
    return eventfd_read(fd, &count) == 0;
}

void kif_eventfd_wait(int fd, pthread_mutex_t *held, int64_t deadline) {
    pthread_mutex_unlock(held);
    if (kif_wait_readable(&fd, 1, deadline))
        kif_eventfd_clear(fd);
    pthread_mutex_lock(held);
}

void kif_close(int fd) {
    if (fd >= 0)
        close(fd);
}

unsigned kif_wait_readable(const int *fds, int count, int64_t deadline) {
    struct pollfd watched[KIF_MAX_WAITED];
    for (int i = 0; i < count; i++)
        watched[i] = (struct pollfd){.fd = fds[i], .events = POLLIN};

    int64_t now = kif_now();
    struct timespec left = kif_timespec(deadline > now ? deadline - now : 0);
    if (ppoll(watched, (nfds_t)count, deadline == KIF_NEVER ? NULL : &left, NULL) <= 0)
        return 0;

    unsigned ready = 0;
    for (int i = 0; i < count; i++)
        if (watched[i].revents)
            ready |= 1u << i;
    return ready;
}
