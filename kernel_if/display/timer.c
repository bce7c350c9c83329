#include "kernel_if/display/timer.h"

#include <sys/timerfd.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"

int kif_timer_open(void) {
    return timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
}

void kif_timer_set(int timer, int64_t deadline) {
    struct itimerspec setting = {.it_value = kif_timespec(deadline == KIF_NEVER ? 0 : deadline)};
    timerfd_settime(timer, TFD_TIMER_ABSTIME, &setting, NULL);
}

bool kif_timer_clear(int timer) {
    uint64_t expiries;
    return read(timer, &expiries, sizeof expiries) > 0;
}
