/* Real-time scheduling and locked memory. */
#include "kernel_if/audio/realtime.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "kernel_if/base/thread.h"

/* Below the kernel's interrupt threads, at 50, which the sound card needs. */
enum { WANTED_PRIORITY = 20, HIGHEST_PRIORITY = 99 };

static int set_priority(pthread_t thread, int priority) {
    struct sched_param parameters = {.sched_priority = priority};
    return pthread_setschedparam(thread, SCHED_FIFO | SCHED_RESET_ON_FORK, &parameters);
}

int kif_realtime_limit(void) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_RTPRIO, &limit);
    return limit.rlim_max < HIGHEST_PRIORITY ? (int)limit.rlim_max : HIGHEST_PRIORITY;
}

/* The kernel goes by the soft limit, and only at the moment of asking. */
static int set_priority_within_limit(pthread_t thread, int hard_limit) {
    struct rlimit before = {0};
    getrlimit(RLIMIT_RTPRIO, &before);
    setrlimit(RLIMIT_RTPRIO, &(struct rlimit){before.rlim_max, before.rlim_max});
    int failure = set_priority(thread, hard_limit < WANTED_PRIORITY ? hard_limit : WANTED_PRIORITY);
    setrlimit(RLIMIT_RTPRIO, &before);
    return failure;
}

bool kif_make_realtime(pthread_t thread, sc_error *error) {
    if (set_priority(thread, WANTED_PRIORITY) == 0)
        return true;
    int limit = kif_realtime_limit();
    if (limit == 0)
        return fail_forbidden(
            error,
            "real-time priority was refused, so sound may stutter under load; run "
            "`echo \"$USER - rtprio %d\" | sudo tee /etc/security/limits.d/scanout.conf`"
            " and log in again, or set LimitRTPRIO=%d in the systemd service",
            WANTED_PRIORITY, WANTED_PRIORITY);
    int failure = set_priority_within_limit(thread, limit);
    return failure == 0 ||
           sc_fail(error,
                   "real-time priority was refused (%s), so sound may stutter under load; turn "
                   "off RestrictRealtime, or give the control group some cpu.rt_runtime_us",
                   strerror(failure));
}

static void *try_realtime(void *error) {
    static const bool granted = true;
    return kif_make_realtime(pthread_self(), error) ? (void *)&granted : NULL;
}

bool kif_can_be_realtime(sc_error *error) {
    pthread_t thread;
    void *granted = NULL;
    if (kif_thread_start(&thread, "sc-trial", try_realtime, error, error))
        pthread_join(thread, &granted);
    return granted != NULL;
}

void kif_pin_memory(const void *memory, size_t size, bool pinned) {
    if (pinned)
        mlock(memory, size);
    else
        munlock(memory, size);
}
