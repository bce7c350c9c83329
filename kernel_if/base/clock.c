#include "kernel_if/base/clock.h"

#include <errno.h>
#include <limits.h>

int64_t kif_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * KIF_SECOND + now.tv_nsec;
}

struct timespec kif_timespec(int64_t nanoseconds) {
    return (struct timespec){.tv_sec = nanoseconds / KIF_SECOND,
                             .tv_nsec = nanoseconds % KIF_SECOND};
}

void kif_sleep_until(int64_t deadline) {
    struct timespec until = kif_timespec(deadline);
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) {
    }
}

int kif_poll_timeout(int64_t deadline) {
    if (deadline == KIF_NEVER)
        return -1;
    int64_t left = (deadline - kif_now() + KIF_MILLISECOND - 1) / KIF_MILLISECOND;
    return left < 0 ? 0 : left > INT_MAX ? INT_MAX : (int)left;
}
