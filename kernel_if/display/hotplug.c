#include "kernel_if/display/hotplug.h"

#include <errno.h>
#include <linux/netlink.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/display/timer.h"

#define FIRST_WAIT (125 * KIF_MILLISECOND)
#define LAST_WAIT (4 * KIF_SECOND)
#define SHORTEST_SUSPEND (100 * KIF_MILLISECOND)
enum { KERNEL_UEVENT_GROUP = 1, UEVENT_BYTES = 4096 };

static int open_uevents(void) {
    int fd = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_KOBJECT_UEVENT);
    struct sockaddr_nl address = {.nl_family = AF_NETLINK, .nl_groups = KERNEL_UEVENT_GROUP};
    if (fd < 0 || bind(fd, (struct sockaddr *)&address, sizeof address) == 0)
        return fd;
    close(fd);
    return -1;
}

static int64_t time_suspended(void) {
    struct timespec since_boot;
    clock_gettime(CLOCK_BOOTTIME, &since_boot);
    return since_boot.tv_sec * KIF_SECOND + since_boot.tv_nsec - kif_now();
}

/* A timer that never expires, and is there only to be cancelled. */
static void await_clock_jump(int timer) {
    struct itimerspec never = {.it_value = kif_timespec(KIF_NEVER)};
    timerfd_settime(timer, TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET, &never, NULL);
}

bool kif_hotplug_open(kif_hotplug *hotplug) {
    *hotplug = (kif_hotplug){.time_suspended = time_suspended(), .next_wait = FIRST_WAIT};
    hotplug->uevents = open_uevents();
    hotplug->timer = kif_timer_open();
    hotplug->clock_jump = timerfd_create(CLOCK_REALTIME, TFD_CLOEXEC | TFD_NONBLOCK);
    if (hotplug->timer < 0 || hotplug->clock_jump < 0)
        return false;
    await_clock_jump(hotplug->clock_jump);
    return true;
}

void kif_hotplug_close(kif_hotplug *hotplug) {
    const int descriptors[] = {hotplug->uevents, hotplug->clock_jump, hotplug->timer};
    for (size_t i = 0; i < sizeof descriptors / sizeof descriptors[0]; i++)
        kif_close(descriptors[i]);
}

/* Any event of a DRM device counts: a forced connector's comes without HOTPLUG=1. */
static bool read_uevents(int fd) {
    static const char field[] = "\0SUBSYSTEM=drm";
    bool concerns_us = false;
    while (fd >= 0) {
        char fields[UEVENT_BYTES];
        ssize_t size = read(fd, fields, sizeof fields);
        bool overflowed = size < 0 && errno == ENOBUFS;
        if (size <= 0 && !overflowed)
            break;
        concerns_us |= overflowed || memmem(fields, (size_t)size, field, sizeof field);
    }
    return concerns_us;
}

static bool has_resumed(kif_hotplug *self) {
    uint64_t expiries;
    if (read(self->clock_jump, &expiries, sizeof expiries) >= 0 || errno == ECANCELED)
        await_clock_jump(self->clock_jump);
    int64_t total = time_suspended();
    if (total - self->time_suspended < SHORTEST_SUSPEND)
        return false;
    self->time_suspended = total;
    return true;
}

kif_hotplug_news kif_hotplug_read(kif_hotplug *hotplug) {
    bool rang = kif_timer_clear(hotplug->timer);
    bool has_event = read_uevents(hotplug->uevents);
    /* Some cards lose their memory in a suspend, so the picture must be drawn again. */
    bool restart = has_resumed(hotplug) || hotplug->is_forced;
    hotplug->is_forced = false;
    if (has_event || restart)
        hotplug->next_wait = FIRST_WAIT;
    if (restart)
        return KIF_HOTPLUG_RESTART;
    return rang || has_event ? KIF_HOTPLUG_LOOK : KIF_HOTPLUG_NOTHING;
}

void kif_hotplug_announce(kif_hotplug *hotplug, kif_hotplug_news news) {
    hotplug->is_forced |= news == KIF_HOTPLUG_RESTART;
    kif_timer_set(hotplug->timer, kif_now());
}

void kif_hotplug_look_again(kif_hotplug *hotplug) {
    if (hotplug->is_forced || hotplug->next_wait > LAST_WAIT)
        return;
    kif_timer_set(hotplug->timer, kif_now() + hotplug->next_wait);
    /* Without uevents, looking is all that we have, so it never ends. */
    if (hotplug->uevents >= 0 || hotplug->next_wait < LAST_WAIT)
        hotplug->next_wait *= 2;
}
